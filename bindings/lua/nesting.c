/* How deep a script's brackets and blocks nest. Lua's own limit varies with the depth of the calls that load a file. */
#include <string.h>

#include "lua/standard.h"

/* These take zero-terminated text with any line ends, and give what follows a token. */

/* Gives `text` itself unless a long bracket such as "[==[" opens there. */
static const char *after_long_text(const char *text) {
    const size_t level = *text == '[' ? strspn(text + 1, "=") : 0;
    if (*text != '[' || text[level + 1] != '[') {
        return text;
    }
    const char *end = strchr(text, ']');
    while (end && !(strspn(end + 1, "=") == level && end[level + 1] == ']')) {
        end = strchr(end + 1, ']');
    }
    return end ? end + level + 2 : text + strlen(text);
}

static const char *after_quoted(const char *text) {
    const char quote = *text++;
    while (*text && *text != quote) {
        text += *text == '\\' && text[1] ? 2 : 1;
    }
    return text + (*text != '\0');
}

static bool is_in_word(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
           letter == '_';
}

static const char *after_token(const char *text) {
    if (text[0] == '-' && text[1] == '-') {
        const char *end = after_long_text(text + 2);
        return end == text + 2 ? text + strcspn(text, "\r\n") : end;
    }
    if (*text == '"' || *text == '\'') {
        return after_quoted(text);
    }
    const char *end = after_long_text(text);
    while (*text != '[' && is_in_word(*end)) {
        end++;
    }
    return end == text ? text + 1 : end;
}

static int block_change(const char *word, size_t length) {
    static const struct {
        const char *word;
        int change;
    } KEYWORDS[] = {{"do", 1}, {"if", 1}, {"function", 1}, {"repeat", 1}, {"end", -1}, {"until", -1}};
    for (size_t i = 0; i < sizeof KEYWORDS / sizeof KEYWORDS[0]; i++) {
        if (*word == *KEYWORDS[i].word && strlen(KEYWORDS[i].word) == length &&
            !memcmp(word, KEYWORDS[i].word, length)) {
            return KEYWORDS[i].change;
        }
    }
    return 0;
}

static lua_Integer line_at(const char *text, const char *place) {
    lua_Integer line = 1;
    for (; text < place; text++) {
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    }
    return line;
}

int gait_first_line_past(lua_State *L) {
    const char *text = luaL_checkstring(L, 1);
    const lua_Integer limit = luaL_checkinteger(L, 2);
    lua_Integer brackets = 0, blocks = 0;
    for (const char *token = text, *end; *token; token = end) {
        end = after_token(token);
        if (end == token + 1) {
            brackets += *token == '(' || *token == '{' || *token == '[';
            brackets -= *token == ')' || *token == '}' || *token == ']';
        } else {
            blocks += block_change(token, (size_t)(end - token));
        }
        if (brackets > limit || blocks > limit) {
            lua_pushinteger(L, line_at(text, token));
            return 1;
        }
    }
    return 0;
}
