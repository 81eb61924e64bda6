/* Assemblies in a level: groups of rigid bodies, joined or not. To a character each body is a mover whose poses are
 * recorded, not computed. */
#pragma once

#include "gait.h"
#include "gait/vectors.h"

typedef struct gait_rigid_def {
    gait_shape shape;
    gait_vec3 size; /* of its bounds, before rotation. Round shapes are `x` wide, and a capsule is `z` long */
    gait_transform rest;
    double mass; /* kg */
    double friction;
    int32_t owner; /* filled in by the level */
} gait_rigid_def;

typedef struct gait_assembly {
    char *name;
    gait_tier tier; /* at the start */
    uint32_t first_body, body_count;
} gait_assembly;
