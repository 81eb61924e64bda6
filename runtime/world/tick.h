#pragma once

#include "movement/character.h"

/* One character's tick, with its `next_input`. It reads other characters only as they were published. */
void gait_tick_character(gait_character *character);
/* Ends any run of changes to a character, by moving what the collider noticed into the state. */
void gait_finish_character(gait_actor *actor);
