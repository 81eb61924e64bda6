#pragma once

#include "lua/vm.h"

/* Adds `profiler` to the module table on top of the stack. */
void gait_open_profile(lua_State *L);
/* All zeros for nil. */
gait_observer gait_opt_profiler(lua_State *L, int index);
