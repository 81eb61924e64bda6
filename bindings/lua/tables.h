/* Reading and filling tables. Reading is for those that Gait's own Lua passes to C. They are already checked, so a
 * missing value is a default. */
#pragma once

#include "lua/vec3.h"
#include "lua/vm.h"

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

static inline gait_vec3 gait_get_vec3(lua_State *L, int table, const char *key) {
    gait_vec3 vector = lua_getfield(L, table, key) == LUA_TNIL ? (gait_vec3){0} : gait_check_vec3(L, lua_gettop(L));
    lua_pop(L, 1);
    return vector;
}

/* The index among `choices`, which end with NULL; the first is the default. */
static inline int gait_get_choice(lua_State *L, int table, const char *key, const char *const *choices) {
    lua_getfield(L, table, key);
    int choice = luaL_checkoption(L, -1, choices[0], choices);
    lua_pop(L, 1);
    return choice;
}

/* These set a field of the table on top of the stack. */
static inline void gait_set_text(lua_State *L, const char *key, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, key);
}

static inline void gait_set_number(lua_State *L, const char *key, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

static inline void gait_set_integer(lua_State *L, const char *key, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, key);
}

static inline void gait_set_flag(lua_State *L, const char *key, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, key);
}

static inline void gait_set_vec3(lua_State *L, const char *key, gait_vec3 value) {
    gait_push_vec3(L, value);
    lua_setfield(L, -2, key);
}

static inline void gait_push_names(lua_State *L, const char *const *names, size_t count) {
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(L, names[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

/* Registers a type for luaL_checkudata, whose methods and metamethods are in one list. It is for the commands: a script
 * could call those metamethods. */
static inline void gait_register_userdata(lua_State *L, const char *type, const luaL_Reg *methods) {
    luaL_newmetatable(L, type);
    luaL_setfuncs(L, methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}
