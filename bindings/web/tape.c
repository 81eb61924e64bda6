#include "web/tape.h"

#include <string.h>

#include "lua/vec3.h"

#define BYTES_TYPE "gait.bytes"

enum { NOTHING, NO, YES, NUMBER, TEXT, BYTES, VECTOR, LIST, RECORD, END };
enum { DEEPEST = 100 }; /* tables within tables; it ends a table that holds itself */

/* From JavaScript ---------------------------------------------------------------------------------------------------*/

static const uint8_t *take(const uint8_t *at, void *value, size_t size) {
    memcpy(value, at, size);
    return at + size;
}

/* JavaScript has one kind of number, and a whole one is an integer to Lua. */
static void push_number(lua_State *L, double number) {
    const bool is_whole = fabs(number) <= 0x1p53 && number == floor(number) && !(number == 0 && signbit(number));
    if (is_whole) {
        lua_pushinteger(L, (lua_Integer)number);
    } else {
        lua_pushnumber(L, number);
    }
}

static const uint8_t *push_table(lua_State *L, const uint8_t *at, bool has_keys) { // NOLINT(misc-no-recursion)
    lua_newtable(L);
    for (lua_Integer index = 1; *at != END; index++) {
        if (has_keys) {
            at = gait_push_from_tape(L, at);
        } else {
            lua_pushinteger(L, index);
        }
        at = gait_push_from_tape(L, at);
        lua_rawset(L, -3);
    }
    return at + 1;
}

const uint8_t *gait_push_from_tape(lua_State *L, const uint8_t *at) { // NOLINT(misc-no-recursion)
    luaL_checkstack(L, 3, NULL);
    const uint8_t mark = *at++;
    double number;
    uint32_t size;
    switch (mark) {
    case NO:
    case YES:
        lua_pushboolean(L, mark == YES);
        return at;
    case NUMBER:
        at = take(at, &number, sizeof number);
        push_number(L, number);
        return at;
    case TEXT:
    case BYTES:
        at = take(at, &size, sizeof size);
        lua_pushlstring(L, (const char *)at, size);
        return at + size;
    case LIST:
    case RECORD:
        return push_table(L, at, mark == RECORD);
    default:
        lua_pushnil(L);
        return at;
    }
}

/* To JavaScript -----------------------------------------------------------------------------------------------------*/

static void put(lua_State *L, gait_tape *tape, const void *bytes, size_t size) {
    if (!GAIT_RESERVE(NULL, *tape, tape->count + size)) {
        gait_raise_text(L, "out of memory");
    }
    memcpy(tape->items + tape->count, bytes, size);
    tape->count += (uint32_t)size;
}

static void put_mark(lua_State *L, gait_tape *tape, uint8_t mark) {
    put(L, tape, &mark, 1);
}

static void put_string(lua_State *L, gait_tape *tape, uint8_t mark) {
    size_t length;
    const char *text = lua_tolstring(L, -1, &length);
    const uint32_t size = (uint32_t)length;
    put_mark(L, tape, mark);
    put(L, tape, &size, sizeof size);
    put(L, tape, text, size);
}

static void put_userdata(lua_State *L, gait_tape *tape) {
    if (luaL_testudata(L, -1, BYTES_TYPE)) {
        lua_getiuservalue(L, -1, 1);
        put_string(L, tape, BYTES);
        lua_pop(L, 1);
    } else if (gait_test_object(L, -1, GAIT_LUA_VEC3)) {
        gait_vec3 vector;
        (void)gait_read_vec3(L, -1, &vector, &(gait_error){0}); /* which gives it even when it is not finite */
        put_mark(L, tape, VECTOR);
        put(L, tape, &vector, sizeof vector);
    } else {
        gait_raise_text(L, "JavaScript cannot be given %s", gait_describe_value(L, -1));
    }
}

static void put_value(lua_State *L, gait_tape *tape, int depth);

/* A table is a list if it has a first item, or nothing at all. */
static void put_table(lua_State *L, gait_tape *tape, int depth) { // NOLINT(misc-no-recursion)
    if (depth > DEEPEST) {
        gait_raise_text(L, "JavaScript cannot be given a table that is over %d deep, or holds itself", DEEPEST);
    }
    luaL_checkstack(L, 4, NULL);
    const int table = lua_gettop(L);
    const lua_Integer length = (lua_Integer)lua_rawlen(L, table);
    lua_pushnil(L);
    const bool is_list = length > 0 || !lua_next(L, table);
    lua_settop(L, table);
    put_mark(L, tape, is_list ? LIST : RECORD);
    for (lua_Integer index = 1; index <= length; index++) {
        lua_rawgeti(L, table, index);
        put_value(L, tape, depth + 1);
    }
    for (lua_pushnil(L); !is_list && lua_next(L, table);) {
        lua_pushvalue(L, -2);
        put_value(L, tape, depth + 1);
        put_value(L, tape, depth + 1);
    }
    lua_settop(L, table);
    put_mark(L, tape, END);
}

static void put_value(lua_State *L, gait_tape *tape, int depth) { // NOLINT(misc-no-recursion)
    switch (lua_type(L, -1)) {
    case LUA_TNIL:
        put_mark(L, tape, NOTHING);
        break;
    case LUA_TBOOLEAN:
        put_mark(L, tape, lua_toboolean(L, -1) ? YES : NO);
        break;
    case LUA_TNUMBER:
        put_mark(L, tape, NUMBER);
        put(L, tape, &(double){lua_tonumber(L, -1)}, sizeof(double));
        break;
    case LUA_TSTRING:
        put_string(L, tape, TEXT);
        break;
    case LUA_TTABLE:
        put_table(L, tape, depth);
        break;
    default:
        put_userdata(L, tape);
    }
    lua_pop(L, 1);
}

void gait_pop_to_tape(lua_State *L, gait_tape *tape) {
    put_value(L, tape, 0);
}

static int wrap_bytes(lua_State *L) {
    luaL_checktype(L, 1, LUA_TSTRING);
    lua_newuserdatauv(L, sizeof(gait_lua_tag), 1);
    *(gait_lua_tag *)lua_touserdata(L, -1) = 0;
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    luaL_setmetatable(L, BYTES_TYPE);
    return 1;
}

void gait_open_tape(lua_State *L) {
    luaL_newmetatable(L, BYTES_TYPE);
    lua_pop(L, 1);
    lua_pushcfunction(L, wrap_bytes);
    lua_setfield(L, -2, "bytes");
}
