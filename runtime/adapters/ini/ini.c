#include "adapters/ini/ini.h"

#include <string.h>

#include "adapters/common/encoding.h"
#include "gait/base.h"
#include "gait/system.h"

/* Functions that return false have filled `error`; a value that is merely malformed sets `problem` and goes on. */
typedef struct parser {
    gait_ini *ini;
    const char *path;
    gait_error *error;
    char *at;
    uint32_t line;
    gait_ini_text section;
    const char *problem;
} parser;

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static bool is_one_of(char letter, const char *set) {
    return letter != '\0' && strchr(set, letter);
}

/* A comment ends the line too. "#" and "//" occur in colors and URLs, so they count only after a blank. */
static bool at_line_end(const parser *p) {
    const char *at = p->at;
    if (*at == '#' || (at[0] == '/' && at[1] == '/')) {
        return at == p->ini->text || is_blank(at[-1]) || at[-1] == '\n';
    }
    return *at == '\0' || *at == '\n' || *at == ';';
}

static void skip_blanks(parser *p) {
    p->at += strspn(p->at, " \t");
}

/* Inside parentheses, a backslash continues the line. Elsewhere it may be the end of a Windows path. */
static void skip_blanks_in_group(parser *p) {
    for (skip_blanks(p); *p->at == '\\'; skip_blanks(p)) {
        char *after = p->at + strspn(p->at, "\\ \t");
        if (*after != '\n') {
            return;
        }
        p->at = after + 1;
        p->line++;
    }
}

static bool take(parser *p, char letter) {
    bool is_there = *p->at == letter;
    p->at += is_there;
    return is_there;
}

/* The text up to one of `stops` or the end of the line, without blanks around it. */
static gait_ini_text take_until(parser *p, const char *stops) {
    skip_blanks(p);
    gait_ini_text text = {p->at, 0};
    for (; !at_line_end(p) && !is_one_of(*p->at, stops); p->at++) {
        if (!is_blank(*p->at)) {
            text.length = (size_t)(p->at - text.start) + 1;
        }
    }
    return text;
}

/* Removes the escapes in place. */
static gait_ini_text take_quoted(parser *p) {
    char quote = *p->at++;
    char *start = p->at, *out = p->at;
    while (!take(p, quote)) {
        if (*p->at == '\0' || *p->at == '\n') {
            p->problem = "the closing quote is missing";
            break;
        }
        p->at += p->at[0] == '\\' && (p->at[1] == quote || p->at[1] == '\\');
        *out++ = *p->at++;
    }
    return (gait_ini_text){start, (size_t)(out - start)};
}

/* An item may look like a call, as in NSLOCTEXT("a", "b"), whose commas and parentheses are its own. */
static gait_ini_text take_bare_item(parser *p) {
    gait_ini_text text = take_until(p, ",()");
    size_t open = 0;
    for (bool is_quoted = false; *p->at == '(' || (open > 0 && *p->at != '\0' && *p->at != '\n'); p->at++) {
        is_quoted ^= *p->at == '"' && p->at[-1] != '\\';
        open += !is_quoted && *p->at == '(';
        open -= !is_quoted && *p->at == ')';
        text.length = (size_t)(p->at - text.start) + 1;
    }
    return text;
}

static gait_ini_text take_item_name(parser *p) {
    char *start = p->at;
    gait_ini_text name = take_until(p, "=,()\"");
    if (!take(p, '=')) {
        p->at = start;
        name.length = 0;
    }
    return name;
}

static bool parse_value(parser *p, gait_ini_text name, int depth);

// NOLINTNEXTLINE(misc-no-recursion): GAIT_INI_MAX_DEPTH bounds it
static bool parse_items(parser *p, uint32_t group, int depth) {
    if (depth > GAIT_INI_MAX_DEPTH) {
        return gait_fail(p->error, "%s:%u: parentheses nest deeper than the limit of %d", p->path, p->line,
                         GAIT_INI_MAX_DEPTH);
    }
    uint32_t previous = 0;
    bool may_go_on = true;
    for (skip_blanks_in_group(p); !p->problem && !take(p, ')'); skip_blanks_in_group(p)) {
        if (at_line_end(p) || !may_go_on) {
            p->problem = at_line_end(p) ? "a closing ')' is missing" : "a ',' is missing between two items";
            break;
        }
        uint32_t item = p->ini->values.count;
        if (!parse_value(p, take_item_name(p), depth)) {
            return false;
        }
        gait_ini_value *values = p->ini->values.items;
        *(previous ? &values[previous].next_item : &values[group].first_item) = item;
        previous = item;
        skip_blanks_in_group(p);
        may_go_on = take(p, ',');
    }
    return true;
}

/* Appends the value, and after it its items. */
// NOLINTNEXTLINE(misc-no-recursion): GAIT_INI_MAX_DEPTH bounds it
static bool parse_value(parser *p, gait_ini_text name, int depth) {
    skip_blanks(p);
    gait_ini_value value = {.name = name, .text = {p->at, 0}, .is_group = take(p, '(')};
    if (!value.is_group && is_one_of(*p->at, "\"'")) {
        value.text = take_quoted(p);
    } else if (!value.is_group) {
        value.text = depth > 0 ? take_bare_item(p) : take_until(p, "");
    }
    if (!GAIT_PUSH(p->ini->allocator, p->ini->values, value)) {
        return gait_fail_memory(p->error);
    }
    return !value.is_group || parse_items(p, p->ini->values.count - 1, depth + 1);
}

/* Unreal takes the quotes off a value before it looks inside, so Key="(X=1)" is a group too. */
static void unquote_group(parser *p) {
    skip_blanks(p);
    if (p->at[0] == '"' && p->at[1] == '(') {
        char *start = p->at + 1;
        char *end = start + take_quoted(p).length;
        memset(end, ' ', (size_t)(p->at - end));
        p->at = start;
    }
}

static bool parse_entry(parser *p) {
    gait_ini_entry entry = {.section = p->section, .operation = '=', .line = p->line, .value = p->ini->values.count};
    if (is_one_of(*p->at, "+-.!")) {
        entry.operation = *p->at++;
    }
    entry.key = take_until(p, "=");
    bool is_assignment = (take(p, '=') || entry.operation == '!') && entry.key.length > 0;
    p->problem = is_assignment ? NULL : "expected Key=Value";
    unquote_group(p);
    if (is_assignment && !parse_value(p, (gait_ini_text){p->at, 0}, 0)) {
        return false;
    }
    skip_blanks(p);
    entry.problem = p->problem || at_line_end(p) ? p->problem : "there is more text after the value";
    return GAIT_PUSH(p->ini->allocator, p->ini->entries, entry) || gait_fail_memory(p->error);
}

static bool parse_section_header(parser *p) {
    p->section = take_until(p, "]");
    return take(p, ']') || gait_fail(p->error, "%s:%u: the section's closing ']' is missing", p->path, p->line);
}

static bool parse_lines(parser *p) {
    do {
        p->line++;
        skip_blanks(p);
        if (!at_line_end(p) && !(take(p, '[') ? parse_section_header(p) : parse_entry(p))) {
            return false;
        }
        p->at += strcspn(p->at, "\n");
    } while (take(p, '\n'));
    return true;
}

bool gait_ini_parse(gait_ini *ini, const gait_allocator *allocator, const char *path, const char *bytes, size_t size,
                    gait_error *error) {
    *ini = (gait_ini){.allocator = allocator};
    if (size > GAIT_MAX_SCRIPT_BYTES) {
        return gait_fail(error, "%s: the file is over the limit of %zu MiB", path, GAIT_MAX_SCRIPT_BYTES >> 20);
    }
    ini->text = gait_decode_text(allocator, path, bytes, size, error);
    parser p = {.ini = ini, .path = path, .error = error, .at = ini->text, .section = {ini->text, 0}};
    if (!ini->text || !parse_lines(&p)) {
        gait_ini_free(ini);
        return false;
    }
    return true;
}

bool gait_ini_read(gait_ini *ini, const gait_allocator *allocator, const char *path, gait_error *error) {
    *ini = (gait_ini){.allocator = allocator};
    size_t size = 0;
    char *bytes = gait_read_file(allocator, path, GAIT_MAX_SCRIPT_BYTES, &size, error);
    bool is_read = bytes && gait_ini_parse(ini, allocator, path, bytes, size, error);
    gait_free(allocator, bytes);
    return is_read;
}

void gait_ini_free(gait_ini *ini) {
    gait_free(ini->allocator, ini->text);
    gait_free(ini->allocator, ini->entries.items);
    gait_free(ini->allocator, ini->values.items);
    *ini = (gait_ini){.allocator = ini->allocator};
}
