/* What a network adds to a character: its picture, its twin on the server, and where others see it. */
#include "lua/vec3.h"
#include "sim/character.h"
#include "sim/host.h"

static int drawn_position(lua_State *L) {
    const gait_subject subject = gait_resolve(L, gait_check_reference(L, 1));
    if (!subject.host) {
        gait_raise_text(L, "only a scenario can ask where a character is drawn, because that is not simulated");
    }
    const double share = lua_isnoneornil(L, 2) ? 1 : gait_check_finite(L, 2);
    luaL_argcheck(L, share >= 0 && share <= 1, 2, "the share of the last tick must be from 0 to 1");
    const gait_smoother *smoother = gait_find_host(L, subject.host)->smoother;
    gait_push_vec3(L, gait_smoother_position(smoother, gait_character_id_of(subject.character), share));
    return 1;
}

static int position_seen_by(lua_State *L) {
    const gait_subject other = gait_resolve(L, gait_check_reference(L, 1));
    const gait_character_id viewer = gait_character_id_of(gait_resolve(L, gait_check_reference(L, 2)).character);
    gait_vec3 seen = other.state->position;
    gait_world_position_seen(gait_world_of(L, other.host), viewer.number, gait_character_id_of(other.character).number,
                             &seen);
    gait_push_vec3(L, seen);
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
const luaL_Reg gait_net_methods[] = {
    {"drawn_position", drawn_position}, {"position_seen_by", position_seen_by}, {NULL, NULL}};
