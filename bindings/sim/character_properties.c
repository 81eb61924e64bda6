#include "lua/tables.h"
#include "sim/hit.h"
#include "sim/members.h"
#include "sim/values.h"
#include "sim/view.h"

static bool set_velocity(lua_State *L, gait_character *character, gait_error *error) {
    gait_vec3 velocity;
    if (!gait_read_vec3(L, 3, &velocity, error)) {
        gait_raise_text(L, "velocity %s", error->message);
    }
    velocity = v3_length_squared(velocity) < GAIT_MAX_SPEED * GAIT_MAX_SPEED ? velocity : gait_check_velocity(L, 3);
    return gait_character_set_velocity(character, velocity, error);
}

static bool set_yaw(lua_State *L, gait_character *character, gait_error *error) {
    if (lua_type(L, 3) != LUA_TNUMBER || !isfinite(lua_tonumber(L, 3))) {
        gait_raise_text(L, "yaw must be a finite number, not %s", gait_describe_value(L, 3));
    }
    return gait_character_set_yaw(character, lua_tonumber(L, 3), error);
}

static bool set_vertical_speed(lua_State *L, gait_character *character, gait_error *error) {
    if (lua_type(L, 3) != LUA_TNUMBER) {
        gait_raise_text(L, "vertical_speed must be a number, not %s", gait_describe_value(L, 3));
    }
    return gait_character_set_vertical_speed(character, lua_tonumber(L, 3), error);
}

static void get_floor(lua_State *L, const gait_subject *subject) {
    const gait_surface_hit floor = gait_sight_floor(&subject->sight);
    gait_push_hit(L, subject->host, &floor);
}

static void get_tags(lua_State *L, const gait_subject *subject) {
    const char *names[GAIT_MAX_TAG_NODES + 1];
    gait_push_names(L, names, gait_sight_tags(&subject->sight, names));
}

static void get_active_states(lua_State *L, const gait_subject *subject) {
    const char *names[GAIT_DEEPEST_TREE];
    gait_push_names(L, names, gait_sight_active_states(&subject->sight, names));
}

static void get_server(lua_State *L, const gait_subject *subject) {
    if (subject->host && lua_getiuservalue(L, 1, 1) == LUA_TTABLE) {
        lua_getfield(L, -1, "server");
    } else {
        lua_pushnil(L);
    }
}

static void get_kind(lua_State *L, const gait_subject *subject) {
    (void)subject;
    lua_pushliteral(L, "character");
}

#define LIST_PROPERTY(NAME, lua_name) {.name = #lua_name, .property = GAIT_PROPERTY_##NAME},

/* A later entry replaces an earlier one. */
const gait_accessor gait_character_accessors[] = {
    GAIT_PROPERTIES(LIST_PROPERTY) //
    {"velocity", GAIT_PROPERTY_VELOCITY, .set = set_velocity},
    {"yaw", GAIT_PROPERTY_YAW, .set = set_yaw},
    {"vertical_speed", GAIT_PROPERTY_VERTICAL_SPEED, .set = set_vertical_speed},
    {"crouched", GAIT_PROPERTY_CROUCHED, .set = gait_set_crouched},
    {"plane", GAIT_PROPERTY_PLANE, .set = gait_set_plane},
    {"kind", .get = get_kind},
    {"floor", .get = get_floor},
    {"params", .view = GAIT_VIEW_PARAMS},
    {"state", .view = GAIT_VIEW_STATE},
    {"tags", .get = get_tags},
    {"active_states", .get = get_active_states},
    {"server", .get = get_server},
    {0},
};
