#pragma once

#include <lua.h>

/* Adds `read_ini` to the table on top of the stack. */
void gait_open_ini(lua_State *L);
