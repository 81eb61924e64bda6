/* Userdata types, argument checks and error messages. Declared in vm.h. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lua/standard.h"

enum { LONGEST_FREE_TEXT = 1024 }; /* bytes */

void gait_define_type(lua_State *L, gait_lua_type type, const char *name, const luaL_Reg *metamethods,
                      int upvalue_count) {
    gait_lua_class *class = &gait_vm_of(L)->classes[type];
    class->members = upvalue_count > 0 ? gait_slot_at(L, -upvalue_count)->object : NULL;
    lua_newtable(L);
    class->metatable = gait_slot_at(L, -1)->object;
    lua_insert(L, -1 - upvalue_count);
    luaL_setfuncs(L, metamethods, upvalue_count);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    class->reference = luaL_ref(L, LUA_REGISTRYINDEX);
}

void gait_define_class(lua_State *L, gait_lua_type type, const char *name, const luaL_Reg *methods) {
    gait_define_type(L, type, name, methods, 0);
    lua_rawgeti(L, LUA_REGISTRYINDEX, gait_vm_of(L)->classes[type].reference);
    lua_newtable(L);
    luaL_setfuncs(L, methods, 0);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}

void gait_raise_wrong_type(lua_State *L, int index, gait_lua_type type) {
    const char *given = gait_describe_value(L, index);
    lua_rawgeti(L, LUA_REGISTRYINDEX, gait_vm_of(L)->classes[type].reference);
    lua_getfield(L, -1, "__name");
    gait_raise_text(L, "expected a %s, not %s%s", lua_tostring(L, -1), given,
                    index == 1 ? "; call a method with ':' in place of '.'" : "");
}

const char *gait_describe_value(lua_State *L, int index) {
    if (lua_isnoneornil(L, index)) {
        return "nil";
    }
    if (lua_type(L, index) == LUA_TNUMBER) {
        double number = lua_tonumber(L, index);
        return isnan(number) ? "NaN" : isinf(number) ? "infinity" : luaL_tolstring(L, index, NULL);
    }
    if (lua_type(L, index) == LUA_TSTRING) {
        return lua_pushfstring(L, lua_rawlen(L, index) < 40 ? "the string \"%s\"" : "a string", lua_tostring(L, index));
    }
    bool is_named = lua_isuserdata(L, index) && luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
    const char *kind = is_named ? lua_tostring(L, -1) : luaL_typename(L, index);
    return lua_pushfstring(L, kind[0] == 'a' ? "an %s" : "a %s", kind);
}

const char *gait_to_text(lua_State *L, int index) {
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    if (length > LONGEST_FREE_TEXT) {
        gait_charge(L, (int64_t)(length / GAIT_SCANNED_PER_INSTRUCTION));
    }
    return text;
}

const char *gait_check_text(lua_State *L, int index) {
    const char *text = gait_to_text(L, index);
    return text ? text : luaL_checkstring(L, index);
}

void gait_raise_not_finite(lua_State *L, int index) {
    luaL_argerror(L, index, lua_pushfstring(L, "must be a finite number, not %s", gait_describe_value(L, index)));
    abort();
}

void gait_raise(lua_State *L, const gait_error *error) {
    luaL_error(L, "%s", error->message);
    abort(); /* luaL_error never returns, but does not say so */
}

void gait_raise_text(lua_State *L, const char *format, ...) {
    gait_error error;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    gait_raise(L, &error);
}

static bool precedes(lua_State *L, int a, int b) {
    return lua_type(L, b) == LUA_TSTRING &&
           (lua_type(L, a) != LUA_TSTRING || strcmp(lua_tostring(L, a), lua_tostring(L, b)) < 0);
}

bool gait_next_name(lua_State *L, int table) {
    const int previous = lua_gettop(L), least = previous + 1, key = previous + 2;
    lua_pushnil(L);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if ((lua_isnil(L, previous) || precedes(L, previous, key)) &&
            (lua_isnil(L, least) || precedes(L, key, least))) {
            lua_copy(L, key, least);
        }
    }
    if (lua_isnil(L, least)) {
        lua_pop(L, 2);
        return false;
    }
    lua_copy(L, least, previous);
    lua_rawget(L, table);
    return true;
}

void gait_raise_no_field(lua_State *L, int key, int table, const char *where) {
    gait_suggestion suggestion = {.wrong = lua_isstring(L, key) ? gait_to_text(L, key) : luaL_typename(L, key)};
    for (lua_pushnil(L); gait_next_name(L, table); lua_pop(L, 1)) {
        gait_suggestion_offer(&suggestion, lua_tostring(L, -2));
    }
    gait_error error;
    gait_fail(&error, "no field '%s' in %s", suggestion.wrong, where);
    if (suggestion.nearest || suggestion.offered < 16) {
        gait_suggestion_append(&suggestion, &error);
    }
    gait_raise(L, &error);
}

int gait_return_error(lua_State *L, const gait_error *error) {
    lua_pushnil(L);
    lua_pushstring(L, error->message);
    return 2;
}
