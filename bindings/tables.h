/* Reading the tables that Gait's own Lua passes to C. They are already checked, so a missing value is a default. */
#pragma once

#include "vm.h"

/* The string stays valid while the table holds it. */
static inline const char *gait_get_text(lua_State *L, int table, const char *key) {
    const char *text = lua_getfield(L, table, key) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
    lua_pop(L, 1);
    return text;
}

static inline double gait_get_number(lua_State *L, int table, const char *key, double fallback) {
    double number = lua_getfield(L, table, key) == LUA_TNUMBER ? lua_tonumber(L, -1) : fallback;
    lua_pop(L, 1);
    return number;
}

static inline lua_Integer gait_get_integer(lua_State *L, int table, const char *key, lua_Integer fallback) {
    lua_Integer integer = lua_getfield(L, table, key) == LUA_TNUMBER ? lua_tointeger(L, -1) : fallback;
    lua_pop(L, 1);
    return integer;
}

static inline bool gait_get_flag(lua_State *L, int table, const char *key, bool fallback) {
    bool flag = lua_getfield(L, table, key) == LUA_TNIL ? fallback : lua_toboolean(L, -1);
    lua_pop(L, 1);
    return flag;
}

static inline void gait_push_names(lua_State *L, const char *const *names, size_t count) {
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(L, names[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}
