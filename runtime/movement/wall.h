#pragma once

#include "movement/character.h"

#define GAIT_STEEPEST_WALL_Z 0.2 /* |normal.z| */

typedef struct gait_wall_search {
    double reach;            /* cm from the capsule */
    const char *refused_tag; /* or NULL */
    gait_vec3 facing;        /* with `least_facing` and `most_facing`: bounds on normal . facing */
    double least_facing, most_facing;
} gait_wall_search;

/* The nearest near-vertical face beside the capsule. `distance` is the gap to it. A wall that has ended is not found,
 * although its last edge may be in reach. */
bool gait_find_wall(gait_character *character, const gait_wall_search *search, gait_hit *wall, double *distance);
