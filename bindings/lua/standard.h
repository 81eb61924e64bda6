/* The parts of gait_open_standard. */
#pragma once

#include "lua/vm.h"

enum { GAIT_SCANNED_PER_INSTRUCTION = 8 }; /* bytes that a function goes through one by one */

/* Replaces string.find, match, gmatch and gsub. */
void gait_open_searching(lua_State *L);
/* Makes the other functions whose work grows with their arguments count it. */
void gait_open_metering(lua_State *L);

/* The functions of the module "gait.standard", which scripts/meta/internal/standard.lua describes. */
int gait_first_line_past(lua_State *L);
int gait_sorted_keys(lua_State *L);
