#pragma once

#include <lua.h>

/* level:entities(class), as scripts/meta/internal/native_level.lua describes it. */
int gait_get_entities(lua_State *L);
