#pragma once

#include <lua.h>

/* Adds `movers`, `mover_poses` and `mover_shape` to the table on top of the stack. */
void gait_open_mover_tracks(lua_State *L);
