/* Rigid bodies in Lua; scripts/meta/internal/native_assemblies.lua describes them. */
#pragma once

#include "sim/host.h"

/* Adds to the module table on top of the stack. */
void gait_open_bodies(lua_State *L);
/* world:bodies() */
int gait_list_bodies(lua_State *L);

/* Gives a world with bodies the backend of this name, "ode" if NULL. */
bool gait_choose_physics(gait_world *world, const char *name, double gravity_z, gait_error *error);
/* Sets `position` and `rotation` in the table on top of the stack. */
void gait_set_transform(lua_State *L, gait_transform transform);
/* The index from 0 of an argument that counts from 1 to `count`. */
uint32_t gait_check_ordinal(lua_State *L, int index, uint32_t count);
