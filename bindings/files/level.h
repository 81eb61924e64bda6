/* The level builder in Lua; scripts/meta/internal/native_level.lua describes it. */
#pragma once

#include <lua.h>

#include "gait.h"

/* Adds its functions to the table on top of the stack. */
void gait_open_level(lua_State *L);

/* Raises an error unless the value is a finished level. The level lives as long as the value. */
gait_level *gait_check_level(lua_State *L, int index);
/* The same, but the level becomes the caller's, and the value holds none. */
gait_level *gait_take_level(lua_State *L, int index);
