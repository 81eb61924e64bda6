/* Worker processes and the file system in Lua; scripts/meta/internal/native_system.lua describes them. */
#pragma once

#include <lua.h>

/* Adds its functions to the table on top of the stack. */
void gait_open_system(lua_State *L);

/* Pushes and returns the folder of the running program, with links resolved: nil and NULL if the system does not tell.
 */
const char *gait_push_program_folder(lua_State *L);
