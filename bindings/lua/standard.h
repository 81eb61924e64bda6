/* The parts of Lua's standard library that are replaced in C. */
#pragma once

#include "lua/vm.h"

enum { GAIT_SCANNED_PER_INSTRUCTION = 8 }; /* bytes that a function goes through one by one */

/* Replaces what differs between machines in `math`, and bounds the functions that could run for ever. `draw` gives
 * math.random a number from 0 to below 1. The rest of this file is its parts. */
void gait_open_standard(lua_State *L, double (*draw)(lua_State *L));

/* Replaces string.find, match, gmatch and gsub. */
void gait_open_searching(lua_State *L);
/* Makes the other functions whose work grows with their arguments count it. */
void gait_open_metering(lua_State *L);

/* The functions of the module "gait.standard", which scripts/meta/internal/standard.lua describes. */
int gait_first_line_past(lua_State *L);
int gait_sorted_keys(lua_State *L);
