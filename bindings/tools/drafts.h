#pragma once

#include <lua.h>

/* Adds `open_draft` to the table on top of the stack. */
void gait_open_drafts(lua_State *L);
