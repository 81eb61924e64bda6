#include "lua/internals.h"

#include <string.h>

static int do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

static bool knows_values(lua_State *L) {
    static const uint8_t TYPES[] = {GAIT_SLOT_NIL,        GAIT_SLOT_FALSE,   GAIT_SLOT_TRUE,
                                    GAIT_SLOT_POINTER,    GAIT_SLOT_INTEGER, GAIT_SLOT_FLOAT,
                                    GAIT_SLOT_C_FUNCTION, GAIT_SLOT_NAME,    GAIT_SLOT_USERDATA};
    lua_pushnil(L);
    lua_pushboolean(L, false);
    lua_pushboolean(L, true);
    lua_pushlightuserdata(L, L);
    lua_pushinteger(L, 7);
    lua_pushnumber(L, 0.5);
    lua_pushcfunction(L, do_nothing);
    const char *text = lua_pushstring(L, "name");
    const void *memory = lua_newuserdatauv(L, 1, 0);
    bool knows = gait_slot_at(L, lua_gettop(L)) == gait_slot_at(L, -1);
    for (int i = 0; i < (int)sizeof TYPES; i++) {
        knows = knows && gait_slot_at(L, i - (int)sizeof TYPES)->type == TYPES[i];
    }
    const gait_lua_string *name = gait_slot_at(L, -2)->object;
    knows = knows && gait_slot_at(L, -5)->integer == 7 && gait_slot_at(L, -4)->number == 0.5 && name->text == text &&
            name->short_length == strlen(text) && gait_slot_memory(gait_slot_at(L, -1)) == memory;
    lua_pop(L, (int)sizeof TYPES);
    return knows;
}

static bool knows_metatables(lua_State *L) {
    lua_newuserdatauv(L, 1, 0);
    lua_newtable(L);
    const void *metatable = lua_topointer(L, -1);
    lua_setmetatable(L, -2);
    const bool knows = ((const gait_lua_userdata *)gait_slot_at(L, -1)->object)->metatable == metatable;
    lua_pop(L, 1);
    return knows;
}

static bool knows_debt(lua_State *L) {
    const ptrdiff_t counted = 1024 * (ptrdiff_t)lua_gc(L, LUA_GCCOUNT) + lua_gc(L, LUA_GCCOUNTB);
    return gait_thread_of(L)->shared->bytes + gait_thread_of(L)->shared->debt == counted;
}

bool gait_knows_internals(lua_State *L) {
    return knows_values(L) && knows_metatables(L) && knows_debt(L);
}
