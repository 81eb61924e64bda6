/* What a game in JavaScript draws of each character. */
#pragma once

#include "lua/vm.h"

/* Adds its functions to the module table on top of the stack. */
void gait_open_statuses(lua_State *L);
