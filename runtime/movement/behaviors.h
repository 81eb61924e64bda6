#pragma once

#include "movement/character.h"

/* Calls `tick` or `after_move` of each behavior whose gates are open. */
void gait_call_behaviors(gait_character *character, gait_call_kind kind, bool has_new_steering);
