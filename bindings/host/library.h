/* Sets of loaded scripts in Lua. */
#pragma once

#include <lua.h>

typedef void gait_script_printer(void *context, const char *text);

/* Adds to the module table on top of the stack. `print` gets what the scripts print, and may be NULL. */
void gait_open_library(lua_State *L, gait_script_printer *print);
