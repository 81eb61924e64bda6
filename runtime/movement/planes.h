/* The surfaces that a move is touching at once, and the motion that they leave free. */
#pragma once

#include "movement/character.h"

enum { GAIT_MAX_PLANES = 6 };

typedef struct gait_planes {
    gait_vec3 normals[GAIT_MAX_PLANES];
    int count;
} gait_planes;

void gait_planes_add(gait_planes *planes, const gait_character *character, gait_vec3 normal);
/* The motion nearest to `wanted` that enters no plane: along one, along the crease of two, or none. */
gait_vec3 gait_planes_clip(const gait_planes *planes, gait_vec3 wanted);
