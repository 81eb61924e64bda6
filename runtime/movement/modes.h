/* Entering, ticking and leaving modes, native and scripted alike. */
#pragma once

#include "movement/character.h"

/* Skips the gates, and runs exit and enter at once. Does nothing for the current mode. */
void gait_set_mode(gait_character *character, int32_t mode);
/* Whether nothing forbids the mode: its tags and can_enter pass, and no hook vetoes it. Ignores `from` and `button`. */
bool gait_can_enter(gait_character *character, int32_t mode);
/* Adds the modes that a scene with this solid may let a character enter; for NULL, those that need nothing near. */
void gait_allow_modes_near(gait_mode_set *possible, const gait_library *library, const gait_solid *solid);
/* Leaves a mode that tags forbid, then enters the best mode whose gates pass, if there is one. */
void gait_enter_modes(gait_character *character);
void gait_tick_mode(gait_character *character);
/* Walking without a floor becomes falling, and falling with one becomes walking. */
void gait_match_mode_to_ground(gait_character *character);
