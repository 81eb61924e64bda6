/* The string functions that take a pattern. Lua's own can run for years inside one instruction. */
#include <string.h>

#include "lua/pattern.h"
#include "lua/standard.h"

typedef struct span {
    const char *start, *end; /* `end` is NULL for no match */
} span;

/* From 0, and past the text's size when the argument is. */
static size_t start_offset(const gait_matcher *matcher, int argument) {
    const lua_Integer position = luaL_optinteger(matcher->L, argument, 1), size = matcher->text_end - matcher->text;
    return (size_t)(position > 0 ? position - 1 : position == 0 || position < -size ? 0 : size + position);
}

static bool take_anchor(gait_matcher *matcher) {
    const bool is_anchored = *matcher->pattern == '^';
    matcher->pattern += is_anchored;
    return is_anchored;
}

/* The first match from `offset` on, other than an empty one where the previous match ended. */
static span search(gait_matcher *matcher, size_t offset, bool is_anchored, const char *previous_end) {
    span found = {0};
    const size_t size = (size_t)(matcher->text_end - matcher->text), last = is_anchored ? offset : size;
    for (; !found.end && offset <= last && offset <= size; offset++) {
        found.start = matcher->text + offset;
        found.end = gait_match_at(matcher, found.start);
        found.end = found.end == previous_end ? NULL : found.end;
    }
    gait_end_matching(matcher);
    return found;
}

/* A pattern with no captures has the whole match as its first. */
static void push_capture(const gait_matcher *matcher, int index, span whole) {
    const gait_capture capture =
        matcher->capture_count == 0 ? (gait_capture){whole.start, whole.end, false} : matcher->captures[index];
    if (!capture.end) {
        gait_raise_text(matcher->L, "unfinished capture");
    } else if (capture.is_position) {
        lua_pushinteger(matcher->L, capture.start - matcher->text + 1);
    } else {
        lua_pushlstring(matcher->L, capture.start, (size_t)(capture.end - capture.start));
    }
}

static int push_captures(const gait_matcher *matcher, span whole) {
    const int count = matcher->capture_count > 0 ? matcher->capture_count : 1;
    luaL_checkstack(matcher->L, count, "too many captures");
    for (int i = 0; i < count; i++) {
        push_capture(matcher, i, whole);
    }
    return count;
}

static int push_nil(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

static bool is_plain(const gait_matcher *matcher) {
    const char *letter = matcher->pattern;
    while (letter < matcher->pattern_end && !(*letter && strchr("^$*+?.([%-", *letter))) {
        letter++;
    }
    gait_charge(matcher->L, letter - matcher->pattern);
    return letter == matcher->pattern_end;
}

static int find(lua_State *L) {
    gait_matcher matcher;
    gait_begin_matching(&matcher, L, 1, 2);
    const size_t offset = start_offset(&matcher, 3);
    span found;
    if (offset <= lua_rawlen(L, 1) && (lua_toboolean(L, 4) || is_plain(&matcher))) {
        found.start = gait_find_plain(&matcher, matcher.text + offset);
        found.end = found.start ? found.start + lua_rawlen(L, 2) : NULL;
        gait_end_matching(&matcher);
    } else {
        found = search(&matcher, offset, take_anchor(&matcher), NULL);
    }
    if (!found.end) {
        return push_nil(L);
    }
    lua_pushinteger(L, found.start - matcher.text + 1);
    lua_pushinteger(L, found.end - matcher.text);
    return 2 + (matcher.capture_count > 0 ? push_captures(&matcher, found) : 0);
}

static int match(lua_State *L) {
    gait_matcher matcher;
    gait_begin_matching(&matcher, L, 1, 2);
    const size_t offset = start_offset(&matcher, 3);
    const span found = search(&matcher, offset, take_anchor(&matcher), NULL);
    return found.end ? push_captures(&matcher, found) : push_nil(L);
}

enum { TEXT = 1, PATTERN, OFFSET, HAS_MATCHED }; /* the upvalues of gmatch's iterator */

static int next_match(lua_State *L) {
    gait_matcher matcher;
    gait_begin_matching(&matcher, L, lua_upvalueindex(TEXT), lua_upvalueindex(PATTERN));
    const size_t offset = (size_t)lua_tointeger(L, lua_upvalueindex(OFFSET));
    const char *previous_end = lua_toboolean(L, lua_upvalueindex(HAS_MATCHED)) ? matcher.text + offset : NULL;
    const span found = search(&matcher, offset, false, previous_end);
    if (!found.end) {
        return 0;
    }
    lua_pushinteger(L, found.end - matcher.text);
    lua_replace(L, lua_upvalueindex(OFFSET));
    lua_pushboolean(L, true);
    lua_replace(L, lua_upvalueindex(HAS_MATCHED));
    return push_captures(&matcher, found);
}

static int each_match(lua_State *L) {
    gait_matcher matcher;
    gait_begin_matching(&matcher, L, 1, 2);
    const size_t offset = start_offset(&matcher, 3);
    lua_settop(L, PATTERN);
    lua_pushinteger(L, (lua_Integer)offset);
    lua_pushboolean(L, false);
    lua_pushcclosure(L, next_match, HAS_MATCHED);
    return 1;
}

enum { REPLACEMENT = 3 }; /* gsub's argument */

static void add_span(luaL_Buffer *result, const char *start, const char *end) {
    luaL_addlstring(result, start, (size_t)(end - start));
}

static void add_template(luaL_Buffer *result, const gait_matcher *matcher, span found) {
    size_t size;
    const char *template = lua_tolstring(matcher->L, REPLACEMENT, &size), *end = template + size;
    for (const char *mark; (mark = memchr(template, '%', (size_t)(end - template))); template = mark + 2) {
        add_span(result, template, mark);
        gait_charge(matcher->L, 2);
        const int number = mark[1] - '0';
        if (mark[1] == '%') {
            luaL_addchar(result, '%');
        } else if (number < 0 || number > 9) {
            gait_raise_text(matcher->L, "invalid use of '%%' in replacement string");
        } else if (number == 0) {
            add_span(result, found.start, found.end);
        } else if (number > 1 && number > matcher->capture_count) {
            gait_raise_text(matcher->L, "invalid capture index %%%d in replacement string", number);
        } else {
            push_capture(matcher, number - 1, found);
            luaL_addvalue(result);
        }
    }
    add_span(result, template, end);
}

static void add_looked_up(luaL_Buffer *result, const gait_matcher *matcher, span found) {
    lua_State *L = matcher->L;
    if (lua_istable(L, REPLACEMENT)) {
        push_capture(matcher, 0, found);
        lua_gettable(L, REPLACEMENT);
    } else {
        lua_pushvalue(L, REPLACEMENT);
        lua_call(L, push_captures(matcher, found), 1);
    }
    if (lua_isstring(L, -1)) {
        luaL_addvalue(result);
    } else if (lua_toboolean(L, -1)) {
        gait_raise_text(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    } else {
        lua_pop(L, 1);
        add_span(result, found.start, found.end);
    }
}

static int substitute(lua_State *L) {
    gait_matcher matcher;
    gait_begin_matching(&matcher, L, 1, 2);
    const lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER);
    const bool is_template = lua_isstring(L, REPLACEMENT), is_anchored = take_anchor(&matcher);
    luaL_argexpected(L, is_template || lua_istable(L, REPLACEMENT) || lua_isfunction(L, REPLACEMENT), REPLACEMENT,
                     "string/function/table");
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    const char *rest = matcher.text;
    lua_Integer count = 0;
    for (; count < most && !(is_anchored && count > 0); count++) {
        const span found = search(&matcher, (size_t)(rest - matcher.text), is_anchored, count > 0 ? rest : NULL);
        if (!found.end) {
            break;
        }
        const size_t size_before = luaL_bufflen(&result);
        add_span(&result, rest, found.start);
        (is_template ? add_template : add_looked_up)(&result, &matcher, found);
        gait_charge(L, 2 + (int64_t)((luaL_bufflen(&result) - size_before) / GAIT_SCANNED_PER_INSTRUCTION));
        rest = found.end;
    }
    if (count == 0) {
        lua_pushvalue(L, 1);
    } else {
        add_span(&result, rest, matcher.text_end);
        luaL_pushresult(&result);
    }
    lua_pushinteger(L, count);
    return 2;
}

void gait_open_searching(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"find", find}, {"match", match}, {"gmatch", each_match}, {"gsub", substitute}, {NULL, NULL}};
    lua_getglobal(L, "string");
    luaL_setfuncs(L, FUNCTIONS, 0);
    lua_pop(L, 1);
}
