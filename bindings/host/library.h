/* Sets of loaded scripts in Lua. */
#pragma once

#include "sim/scripts.h"

typedef void gait_script_printer(void *context, const char *text);

/* Adds to the module table on top of the stack. `print` gets what the scripts print, and may be NULL. */
void gait_open_library(lua_State *L, gait_script_printer *print);
gait_scripts *gait_check_library(lua_State *L, int index);
/* Pushes a userdata that holds a parameter block: the defaults, changed by the table at `index`. */
const void *gait_read_params(lua_State *L, int index, const gait_scripts *scripts, gait_error *error);
