/* A table's keys in the order of the sandbox's `pairs`. Sorting them in Lua would take a number of instructions that
 * depends on the hash order, and so on addresses. */
#include <stdlib.h>
#include <string.h>

#include "lua/standard.h"

typedef struct key {
    int rank;      /* numbers, strings, booleans, then the types that have no order */
    double number; /* with `whole`, which tells apart integers that round to one double */
    lua_Integer whole;
    const char *text;
    size_t length;
    lua_Integer position; /* in the unsorted list */
} key;

static key describe(lua_State *L, int index, lua_Integer position) {
    const int type = lua_type(L, index);
    key described = {.rank = type == LUA_TNUMBER ? -2 : type == LUA_TSTRING ? -1 : type, .position = position};
    if (type == LUA_TSTRING) {
        described.text = lua_tolstring(L, index, &described.length);
    } else if (type == LUA_TNUMBER) {
        described.number = lua_tonumber(L, index);
        described.whole = lua_isinteger(L, index) ? lua_tointeger(L, index) : LUA_MAXINTEGER;
        described.length = !lua_isinteger(L, index); /* 2^63 comes after the largest integer */
    } else {
        described.whole = lua_toboolean(L, index);
    }
    return described;
}

static int compare(const void *first, const void *second) {
    const key *a = first, *b = second;
    if (a->rank != b->rank) {
        return a->rank - b->rank;
    }
    if (a->number != b->number) {
        return a->number < b->number ? -1 : 1;
    }
    if (a->whole != b->whole) {
        return a->whole < b->whole ? -1 : 1;
    }
    const int order = a->text ? memcmp(a->text, b->text, a->length < b->length ? a->length : b->length) : 0;
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

int gait_sorted_keys(lua_State *L) {
    enum { TABLE = 1, UNSORTED, COST_PER_KEY = 16 };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, TABLE);
    lua_newtable(L);
    lua_Integer count = 0;
    size_t text_size = 0;
    bool is_list = true;
    for (lua_pushnil(L); lua_next(L, TABLE);) {
        count++;
        is_list = is_list && lua_isinteger(L, -2) && lua_tointeger(L, -2) == count;
        text_size += lua_type(L, -2) == LUA_TSTRING ? lua_rawlen(L, -2) : 0;
        lua_copy(L, -2, -1);
        lua_rawseti(L, UNSORTED, count);
    }
    gait_charge(L, COST_PER_KEY * count + (int64_t)(text_size / GAIT_SCANNED_PER_INSTRUCTION));
    if (is_list) {
        return 1;
    }
    key *keys = lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, UNSORTED, i + 1);
        keys[i] = describe(L, -1, i + 1);
        lua_pop(L, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, UNSORTED, keys[i].position);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}
