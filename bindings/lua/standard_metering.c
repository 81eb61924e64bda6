/* Standard functions that can do much work in one instruction. Each counts it, and most then leave it to Lua's own.
 * The VM itself counts the bytes of every long string that is made. */
#include <string.h>

#include "gait/memory.h"
#include "lua/standard.h"

enum { NUMBER_AS_TEXT_COST = 40 }; /* instructions */

/* Called directly, so that its errors name the script's line and the function as they always do. */
static int run_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

/* For going from `first` to `last`, which may be as far apart as integers can be. */
static void charge_range(lua_State *L, lua_Integer first, lua_Integer last) {
    const lua_Unsigned distance = last > first ? (lua_Unsigned)last - (lua_Unsigned)first : 0;
    gait_charge(L, distance > INT64_MAX ? INT64_MAX : (int64_t)distance);
}

static int64_t scanning_cost(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TSTRING ? (int64_t)(lua_rawlen(L, index) / GAIT_SCANNED_PER_INSTRUCTION) : 0;
}

static int by_arguments(lua_State *L) {
    int64_t cost = lua_gettop(L);
    for (int i = lua_gettop(L); i > 0; i--) {
        cost += scanning_cost(L, i);
    }
    gait_charge(L, cost);
    return run_original(L);
}

/* Without a base, vm_metering.c counts it. */
static int read_number(lua_State *L) {
    return lua_isnoneornil(L, 2) ? run_original(L) : by_arguments(L);
}

/* The size of Lua's stack bounds one call. */
static int by_results(lua_State *L) {
    const int count = run_original(L);
    gait_charge(L, 2 * (int64_t)count);
    return count;
}

static int by_format_and_results(lua_State *L) {
    gait_charge(L, GAIT_SCANNED_PER_INSTRUCTION * scanning_cost(L, 1));
    return by_results(L);
}

static int format_string(lua_State *L) {
    gait_charge(L, (int64_t)NUMBER_AS_TEXT_COST / 2 * (lua_gettop(L) - 1));
    const int count = by_arguments(L);
    gait_charge(L, (int64_t)lua_rawlen(L, -1));
    return count;
}

/* A format as short as "c999999999" pads its result byte by byte. */
static int pack_string(lua_State *L) {
    const int64_t largest = 10 * (int64_t)gait_vm_of(L)->memory_limit;
    int64_t padding = 0, size = 0;
    for (const char *letter = luaL_checkstring(L, 1); *letter && padding + size < largest; letter++) {
        const bool is_digit = *letter >= '0' && *letter <= '9';
        padding += is_digit ? 0 : size;
        size = is_digit ? 10 * size + (*letter - '0') : 0;
    }
    gait_charge(L, (padding + size) / GAIT_SCANNED_PER_INSTRUCTION);
    return by_arguments(L);
}

/* utf8.len gives a count, or nil and the position at which it stopped. */
static int count_characters(lua_State *L) {
    const lua_Integer start = luaL_optinteger(L, 2, 1);
    const int count = run_original(L);
    charge_range(L, count == 2 && start > 0 ? start / 2 : 0, lua_tointeger(L, -1) / 2);
    return count;
}

static int find_character(lua_State *L) {
    size_t size;
    luaL_checklstring(L, 1, &size);
    const lua_Integer end = (lua_Integer)size + 1, wanted = luaL_checkinteger(L, 2);
    const lua_Integer given = luaL_optinteger(L, 3, wanted < 0 ? end : 1), start = given < 0 ? end + given : given;
    const int count = run_original(L);
    const lua_Integer reached = lua_isinteger(L, -1) ? lua_tointeger(L, -1) : wanted < 0 ? 1 : end;
    gait_charge(L, (reached > start ? reached - start : start - reached) / 2);
    return count;
}

/* By doubling, since Lua's own takes a step for each copy, even of nothing. */
static int repeat_string(lua_State *L) {
    size_t length, separator_length;
    const char *text = luaL_checklstring(L, 1, &length);
    const lua_Integer count = luaL_checkinteger(L, 2);
    const char *separator = luaL_optlstring(L, 3, "", &separator_length);
    const size_t period = length + separator_length;
    if (count <= 0 || period == 0) {
        lua_pushliteral(L, "");
        return 1;
    }
    if ((double)count * (double)period > (double)gait_vm_of(L)->memory_limit) {
        return gait_raise_memory_limit(L);
    }
    const size_t size = (size_t)count * period - separator_length;
    luaL_Buffer result;
    char *bytes = luaL_buffinitsize(L, &result, size);
    memcpy(bytes, text, length);
    memcpy(bytes + length, separator, count > 1 ? separator_length : 0);
    for (size_t done = period; done < size; done *= 2) {
        memcpy(bytes + done, bytes, done < size - done ? done : size - done);
    }
    luaL_pushresultsize(&result, size);
    return 1;
}

static int move_items(lua_State *L) {
    charge_range(L, luaL_checkinteger(L, 2), luaL_checkinteger(L, 3));
    return run_original(L);
}

/* A list's length is asked for only once below, because __len may give another the second time. */
static lua_Integer list_length(lua_State *L) {
    luaL_argexpected(L, lua_istable(L, 1) || lua_isuserdata(L, 1), 1, "table");
    return luaL_len(L, 1);
}

static int join_items(lua_State *L) {
    size_t separator_length;
    const lua_Integer length = list_length(L), first = luaL_optinteger(L, 3, 1), last = luaL_optinteger(L, 4, length);
    const char *separator = luaL_optlstring(L, 2, "", &separator_length);
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    for (lua_Integer i = first; i <= last; i++) {
        const int type = lua_geti(L, 1, i);
        if (type != LUA_TSTRING && type != LUA_TNUMBER) {
            return luaL_error(L, "invalid value (%s) at index %I in table for 'concat'", lua_typename(L, type), i);
        }
        gait_charge(L, type == LUA_TNUMBER ? NUMBER_AS_TEXT_COST : 4 + scanning_cost(L, -1));
        luaL_addvalue(&result);
        if (i == last) {
            break; /* which may be the largest integer */
        }
        gait_charge(L, (int64_t)(separator_length / GAIT_SCANNED_PER_INSTRUCTION));
        luaL_addlstring(&result, separator, separator_length);
    }
    luaL_pushresult(&result);
    return 1;
}

static void copy_item(lua_State *L, lua_Integer from, lua_Integer to) {
    lua_geti(L, 1, from);
    lua_seti(L, 1, to);
}

static int insert_item(lua_State *L) {
    if (lua_gettop(L) != 3) {
        return run_original(L);
    }
    const lua_Integer length = list_length(L), position = luaL_checkinteger(L, 2);
    luaL_argcheck(L, position >= 1 && position - 1 <= length && length < LUA_MAXINTEGER, 2, "position out of bounds");
    charge_range(L, position, length);
    for (lua_Integer i = length; i >= position; i--) {
        copy_item(L, i, i + 1);
    }
    lua_seti(L, 1, position);
    return 0;
}

static int remove_item(lua_State *L) {
    const lua_Integer length = list_length(L);
    lua_Integer position = luaL_optinteger(L, 2, length);
    luaL_argcheck(L, position == length || (position >= 1 && position - 1 <= length), 2, "position out of bounds");
    charge_range(L, position, length);
    lua_geti(L, 1, position);
    for (; position < length; position++) {
        copy_item(L, position + 1, position);
    }
    lua_pushnil(L);
    lua_seti(L, 1, position);
    return 1;
}

void gait_open_metering(lua_State *L) {
    static const struct {
        const char *library, *name;
        lua_CFunction metered;
    } FUNCTIONS[] = {
        {"_G", "tonumber", read_number},      {"string", "byte", by_results},
        {"string", "char", by_arguments},     {"string", "format", format_string},
        {"string", "lower", by_arguments},    {"string", "pack", pack_string},
        {"string", "packsize", by_arguments}, {"string", "rep", repeat_string},
        {"string", "reverse", by_arguments},  {"string", "unpack", by_format_and_results},
        {"string", "upper", by_arguments},    {"table", "concat", join_items},
        {"table", "insert", insert_item},     {"table", "move", move_items},
        {"table", "remove", remove_item},     {"table", "unpack", by_results},
        {"utf8", "char", by_arguments},       {"utf8", "codepoint", by_results},
        {"utf8", "codes", by_arguments},      {"utf8", "len", count_characters},
        {"utf8", "offset", find_character},
    };
    for (size_t i = 0; i < GAIT_COUNT_OF(FUNCTIONS); i++) {
        lua_getglobal(L, FUNCTIONS[i].library);
        lua_getfield(L, -1, FUNCTIONS[i].name);
        lua_pushcclosure(L, FUNCTIONS[i].metered, 1);
        lua_setfield(L, -2, FUNCTIONS[i].name);
        lua_pop(L, 1);
    }
}
