#pragma once

#include <lua.h>

#include "gait/program.h"

/* Adds `open_draft` to the table on top of the stack. */
void gait_open_drafts(lua_State *L);
/* The first argument. */
gait_draft *gait_check_open_draft(lua_State *L);
