/* What the window needs of the bindings. Each adds to the module table on top of the stack. */
#pragma once

#include "lua/vm.h"

/* A character's state by field name, which outlives a change of scripts or level. */
void gait_open_named_state(lua_State *L);
/* In gait-play and gait-web. */
void gait_open_inspection(lua_State *L);
/* Only in gait-web. */
void gait_open_level_drawing(lua_State *L);
/* Only in gait-play. */
void gait_open_panels(lua_State *L);
void gait_open_skins(lua_State *L); /* to the window's table */
