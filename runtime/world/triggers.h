#pragma once

#include "movement/character.h"

/* Emits trigger_entered and trigger_left for the way since the last call. The way is swept, so nothing fast skips one.
 * Only for a level that has volumes. */
void gait_sense_triggers(gait_character *character);
