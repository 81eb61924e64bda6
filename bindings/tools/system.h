/* The operating system in Lua; the files in scripts/meta/internal describe it. */
#pragma once

#include <lua.h>

/* Adds its functions to the table on top of the stack. */
void gait_open_system(lua_State *L);
