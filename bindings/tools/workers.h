/* Worker processes in Lua; scripts/meta/internal/native_system.lua describes them. */
#pragma once

#include <lua.h>

/* Adds its functions to the table on top of the stack. */
void gait_open_workers(lua_State *L);
