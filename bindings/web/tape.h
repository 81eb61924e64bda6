/* Values on their way between Lua and JavaScript, as a run of bytes. tape.js is the other end, and lists the marks. */
#pragma once

#include "gait/memory.h"
#include "lua/vm.h"

typedef GAIT_ARRAY(uint8_t) gait_tape;

/* Pushes the value that starts at `at`, and gives the place after it. */
const uint8_t *gait_push_from_tape(lua_State *L, const uint8_t *at);
/* Adds the value on top of the stack, and pops it. Raises for what JavaScript cannot be given. */
void gait_pop_to_tape(lua_State *L, gait_tape *tape);
/* Adds `bytes` to the module table on top of the stack. */
void gait_open_tape(lua_State *L);
