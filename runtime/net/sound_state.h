/* A state block from the wire is only bytes. The runtime trusts its counts and indices, so they are checked first. */
#pragma once

#include "movement/character.h"

/* Whether the character can safely take on this state, as it stands between two ticks. */
bool gait_is_state_sound(const gait_character *character, const gait_state *state);
