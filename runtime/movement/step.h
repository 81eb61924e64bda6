#pragma once

#include "movement/floor.h"

/* Tries to climb what `hit` met: up, on by the horizontal `remaining`, and down. A step is judged by the height of its
 * contact above `floor->point`. On success `floor` is the new floor, and `share_left` the part of `remaining` that is
 * still to go. */
bool gait_step_up(gait_character *character, gait_floor *floor, const gait_hit *hit, gait_vec3 remaining,
                  double *share_left);
