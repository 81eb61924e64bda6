/* What movers do to a character at the start of a tick: carry, turn, push and crush it. */
#pragma once

#include "movement/character.h"

void gait_follow_movers(gait_character *character);
