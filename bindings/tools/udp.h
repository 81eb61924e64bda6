/* Real UDP for the tools: a world as a server, or its characters as clients. */
#pragma once

#include <lua.h>

/* Adds to the module table on top of the stack. */
void gait_open_udp(lua_State *L);
