/* A level's solids, for a game in JavaScript to draw and to aim at. */
#pragma once

#include "lua/vm.h"

/* Adds its functions to the module table on top of the stack. */
void gait_open_solids(lua_State *L);
