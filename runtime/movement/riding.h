/* What movers do to a character at the start of a tick: carry, turn, push and crush it. */
#pragma once

#include "movement/character.h"

void gait_ride_and_meet_movers(gait_character *character);

static inline void gait_follow_movers(gait_character *character) {
    if (character->state->base < 0 || character->scene->traits.has_motion) {
        gait_ride_and_meet_movers(character);
    }
}
