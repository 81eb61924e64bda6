#include "files/notes.h"

#include <lauxlib.h>

static int push_list(lua_State *L) {
    static const char *const KINDS[] = {"read", "left out", "warning"};
    const gait_notes *notes = lua_touserdata(L, 1);
    lua_newtable(L);
    for (uint32_t i = 0; i < notes->count; i++) {
        lua_newtable(L);
        lua_pushstring(L, KINDS[notes->items[i].kind]);
        lua_setfield(L, -2, "kind");
        lua_pushstring(L, notes->items[i].text.message);
        lua_setfield(L, -2, "text");
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

void gait_push_notes(lua_State *L, gait_notes *notes) {
    lua_pushcfunction(L, push_list);
    lua_pushlightuserdata(L, notes);
    const int status = lua_pcall(L, 1, 1, 0);
    gait_free(NULL, notes->items);
    *notes = (gait_notes){0};
    if (status != LUA_OK) {
        lua_error(L);
    }
}
