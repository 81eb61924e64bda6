/* Snapshots in Lua; scripts/meta/internal/native_assemblies.lua describes them. */
#pragma once

#include <lua.h>

#include "net/snapshots/policy.h"

/* Adds to the module table on top of the stack. */
void gait_open_snapshots(lua_State *L);
/* From the field `snapshots` of a table; the defaults if it has none. */
gait_snapshot_settings gait_get_snapshot_settings(lua_State *L, int table);
