#pragma once

#include "actor/actor.h"
#include "lua/vm.h"

/* Adds `profiler` to the module table on top of the stack. */
void gait_open_profile(lua_State *L);
/* NULL for nil. */
gait_call_observer *gait_opt_profiler(lua_State *L, int index);
