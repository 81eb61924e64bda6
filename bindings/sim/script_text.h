/* The text of a designer's Lua file: from the disk, from the host's storage, or as a simulation first read it. */
#pragma once

#include "gait/system.h"
#include "lua/vm.h"

/* Pushes it without a BOM or a `#` line and returns 1; or pushes nil and a message and returns 2. */
int gait_push_script_text(lua_State *L, const char *path);
gait_file_kind gait_kind_of_script(lua_State *L, const char *path);
