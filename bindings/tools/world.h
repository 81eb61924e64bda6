#pragma once

#include "sim/host.h"

/* Adds `world` to the module table on top of the stack. */
void gait_open_world(lua_State *L);
/* Samples the controllers and runs one tick. */
bool gait_host_step(gait_host *host, gait_error *error);
