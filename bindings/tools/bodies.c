#include "tools/bodies.h"

#include <string.h>

#include "files/level_tables.h"
#include "gait/math.h"
#include "lua/tables.h"
#include "lua/vec3.h"

#define RADIANS (GAIT_PI / 180)

bool gait_choose_physics(gait_world *world, const char *name, double gravity_z, gait_error *error) {
    return name && strcmp(name, "kinematic") == 0 ? gait_world_make_bodies_kinematic(world, error)
                                                  : gait_world_simulate_bodies(world, gravity_z, error);
}

uint32_t gait_check_ordinal(lua_State *L, int index, uint32_t count) {
    const lua_Integer ordinal = luaL_checkinteger(L, index);
    luaL_argcheck(L, ordinal >= 1 && ordinal <= count, index, "out of range");
    return (uint32_t)ordinal - 1;
}

void gait_set_transform(lua_State *L, gait_transform transform) {
    gait_set_vec3(L, "position", transform.position);
    lua_createtable(L, 0, 4);
    gait_set_number(L, "x", transform.rotation.x);
    gait_set_number(L, "y", transform.rotation.y);
    gait_set_number(L, "z", transform.rotation.z);
    gait_set_number(L, "w", transform.rotation.w);
    lua_setfield(L, -2, "rotation");
}

static void push_body(lua_State *L, const gait_world *world, uint32_t index) {
    const gait_body_def def = gait_level_body(gait_world_level(world), index);
    gait_rigid_state state = {0};
    gait_world_body_state(world, index, &state);
    lua_createtable(L, 0, 8);
    gait_set_text(L, "name", def.name);
    gait_set_text(L, "shape", GAIT_SHAPE_NAMES[def.shape]);
    gait_set_vec3(L, "size", def.size);
    gait_set_transform(L, state.transform);
    gait_set_vec3(L, "velocity", state.velocity);
    gait_set_vec3(L, "spin", v3_scale(state.spin, 1 / RADIANS));
    gait_set_flag(L, "asleep", state.is_asleep);
}

int gait_list_bodies(lua_State *L) {
    const gait_world *world = gait_check_host(L, 1)->world;
    lua_createtable(L, (int)gait_level_status(gait_world_level(world)).body_count, 0);
    for (uint32_t i = 0; i < gait_level_status(gait_world_level(world)).body_count; i++) {
        push_body(L, world, i);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static uint32_t check_body(lua_State *L, const gait_world *world) {
    return gait_check_ordinal(L, 2, gait_level_status(gait_world_level(world)).body_count);
}

static int read_body(lua_State *L) {
    const gait_world *world = gait_check_host(L, 1)->world;
    push_body(L, world, check_body(L, world));
    return 1;
}

static int raise_unless(lua_State *L, bool ok, const gait_error *error) {
    if (!ok) {
        gait_raise(L, error);
    }
    return 0;
}

static int place_body(lua_State *L) {
    gait_world *world = gait_check_host(L, 1)->world;
    const gait_rigid_state state = {gait_check_transform(L, 3), gait_get_vec3(L, 3, "velocity"),
                                    v3_scale(gait_get_vec3(L, 3, "spin"), RADIANS), false};
    gait_error error;
    return raise_unless(L, gait_world_place_body(world, check_body(L, world), &state, &error), &error);
}

static int add_body_impulse(lua_State *L) {
    gait_world *world = gait_check_host(L, 1)->world;
    const gait_vec3 impulse = gait_check_vec3(L, 3), at = gait_check_vec3(L, 4);
    gait_error error;
    return raise_unless(L, gait_world_add_body_impulse(world, check_body(L, world), impulse, at, &error), &error);
}

static int set_motor(lua_State *L) {
    gait_world *world = gait_check_host(L, 1)->world;
    const uint32_t joint = gait_check_ordinal(L, 2, UINT32_MAX);
    gait_error error;
    return raise_unless(L, gait_world_set_motor(world, joint, gait_check_finite(L, 3), &error), &error);
}

void gait_open_bodies(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"read_body", read_body},
                                         {"place_body", place_body},
                                         {"add_body_impulse", add_body_impulse},
                                         {"set_motor", set_motor},
                                         {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
