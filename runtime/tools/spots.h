/* Random places to stand, spread over a level's floors. */
#pragma once

#include "tools/survey.h"

typedef struct gait_floor_triangle {
    const gait_stored_triangle *triangle;
    double area_so_far; /* its own and that of those before it */
} gait_floor_triangle;

typedef struct gait_spots {
    const gait_survey *survey;
    GAIT_ARRAY(gait_floor_triangle) floors;
} gait_spots;

bool gait_spots_init(gait_spots *spots, const gait_survey *survey, gait_error *error);
void gait_spots_free(gait_spots *spots);
/* A place for the feet, on or just above a floor, where the capsule is clear of all that stands still. On a level with
 * no floor it is in the air. Returns false when many tries find no room. */
bool gait_pick_spot(const gait_spots *spots, double radius, double half_height, uint64_t *random, gait_vec3 *feet);
