/* Animation clips in Lua; scripts/meta/internal/native_clip.lua describes them. */
#pragma once

#include <lua.h>

/* Adds `read_clips` to the table on top of the stack. */
void gait_open_clip(lua_State *L);
