/* Loading a simulation's scripts into a library. */
#pragma once

#include "sim/scripts.h"

/* Makes sure that this many threads can run the scripts at once. */
bool gait_scripts_allow_threads(gait_scripts *scripts, uint32_t threads, gait_error *error);
/* Calls a function of the loader that reports on the library, and pushes the string that it returns onto `L`. */
int gait_ask_loader(lua_State *L, const gait_scripts *scripts, const char *question, const char *argument);
