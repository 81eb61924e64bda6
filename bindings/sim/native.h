#pragma once

#include "lua/vm.h"

/* Sets up `require`, `vec3`, the portable `math` and the character's types, and pushes the module "gait.native" with
 * the functions that every VM has. */
void gait_open_native(lua_State *L);
/* Pushes the module; raises if it fails to load. */
void gait_require(lua_State *L, const char *module);
