#pragma once

#include "lua/vm.h"

void gait_open_vec3(lua_State *L);
void gait_push_vec3(lua_State *L, gait_vec3 vector);
/* For shortcuts, so these give false where they decline. `operation` is one such as LUA_OPADD. */
bool gait_set_slot_vec3(lua_State *L, gait_slot *slot, gait_vec3 vector);
bool gait_vec3_arithmetic(lua_State *L, int operation, const gait_slot *left, const gait_slot *right,
                          gait_slot *result);
/* Takes a vec3 or a list of three numbers, all finite. The problem reads "must be ...". */
bool gait_read_vec3(lua_State *L, int index, gait_vec3 *vector, gait_error *problem);
gait_vec3 gait_check_vec3(lua_State *L, int index);
/* The same, and no longer than `limit`. `unit` is for the message. */
gait_vec3 gait_check_bounded_vec3(lua_State *L, int index, double limit, const char *unit);

static inline gait_vec3 gait_check_position(lua_State *L, int index) {
    return gait_check_bounded_vec3(L, index, GAIT_FARTHEST_PLACE, "cm");
}

static inline gait_vec3 gait_check_velocity(lua_State *L, int index) {
    return gait_check_bounded_vec3(L, index, GAIT_MAX_SPEED, "cm/s");
}
