/* Moving freely, and sliding along whatever is in the way. */
#pragma once

#include "movement/ground.h"

enum {
    GAIT_SLIDE_NO_LIFT = 1, /* a slope too steep to walk never turns forward speed into height */
    GAIT_SLIDE_LANDS = 2,   /* stop on reaching a floor, and stand on it */
};

typedef struct gait_air_result {
    gait_move_result first;
    double share_left;      /* of the move, after a landing */
    gait_vec3 slope_normal; /* of the last surface met that faces upward, or zero */
} gait_air_result;

/* Moves by `delta`, and clips `velocity` against what it touches. */
gait_air_result gait_move_in_air(gait_character *character, gait_vec3 delta, gait_vec3 *velocity, unsigned options);
/* The same for a push from outside, which leaves the velocity alone. Returns whether anything was hit. */
bool gait_shove(gait_character *character, gait_vec3 delta);
