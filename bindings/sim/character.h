/* The character as a Lua type. */
#pragma once

#include "lua/vm.h"

void gait_open_character(lua_State *L);
