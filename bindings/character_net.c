/* What a scenario's hero has beyond the simulation: its picture, and its twin on the server. */
#include "character.h"
#include "host.h"
#include "vec3.h"

static int drawn_position(lua_State *L) {
    const gait_subject subject = gait_resolve(L, gait_check_reference(L, 1));
    if (!subject.host) {
        gait_raise_text(L, "only a scenario can ask where a character is drawn, because that is not simulated");
    }
    const double share = lua_isnoneornil(L, 2) ? 1 : gait_check_finite(L, 2);
    luaL_argcheck(L, share >= 0 && share <= 1, 2, "the share of the last tick must be from 0 to 1");
    const gait_display *display = &gait_find_host(L, subject.host)->displays.items[subject.character->id - 1];
    gait_push_vec3(L, gait_display_position(display, subject.character, share));
    return 1;
}

static void get_server(lua_State *L, const gait_subject *subject) {
    if (subject->host && lua_getiuservalue(L, 1, 1) == LUA_TTABLE) {
        lua_getfield(L, -1, "server");
    } else {
        lua_pushnil(L);
    }
}

const gait_property gait_net_properties[] = {{"server", get_server, NULL}, {NULL, NULL, NULL}};
const luaL_Reg gait_net_methods[] = {{"drawn_position", drawn_position}, {NULL, NULL}};
