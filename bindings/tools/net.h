/* A scenario's connection in Lua; scripts/meta/internal/native_net.lua and native_assemblies.lua describe it. */
#pragma once

#include <lua.h>

#include "gait/net.h"

/* Adds to the module table on top of the stack. */
void gait_open_net(lua_State *L);
/* From the field `snapshots` of a table; the defaults if it has none. */
gait_net_def gait_get_net_def(lua_State *L, int table);
/* Adds what a server dropped, clamped and forced to the numbers in the table on top of the stack. */
void gait_add_server_counts(lua_State *L, gait_peer_counts counts);
