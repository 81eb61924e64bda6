/* The audit in Lua; scripts/meta/internal/native_soak.lua describes it. */
#pragma once

#include <lua.h>

/* Adds its functions to the table on top of the stack. */
void gait_open_soak(lua_State *L);
