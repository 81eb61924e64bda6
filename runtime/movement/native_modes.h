#pragma once

#include "movement/character.h"

typedef struct gait_native_mode {
    gait_mode mode;
    gait_handler handler;
} gait_native_mode;

extern const gait_native_mode gait_walking, gait_falling, gait_swimming, gait_flying, gait_wall_run, gait_climbing;

/* One tick of each, for a mode that finds out within its tick that the other applies. */
void gait_tick_walking(gait_character *character);
void gait_tick_falling(gait_character *character);
