/* A simulated server's snapshots in Lua; scripts/meta/internal/native_assemblies.lua describes them. */
#pragma once

#include <lua.h>

/* Adds to the module table on top of the stack. */
void gait_open_snapshots(lua_State *L);
