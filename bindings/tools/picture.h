/* Pictures of levels in Lua; scripts/meta/internal/native_picture.lua describes them. */
#pragma once

#include <lua.h>

/* Adds its functions to the table on top of the stack. */
void gait_open_picture(lua_State *L);
