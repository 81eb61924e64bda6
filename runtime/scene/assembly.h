/* Assemblies in a level: groups of rigid bodies, joined or not. To a character each body is a mover whose poses are
 * recorded, not computed. */
#pragma once

#include "gait/vectors.h"
#include "scene/level.h"

enum { GAIT_MAX_BODIES = 16384 };

#define GAIT_BODY_CHANNEL "PhysicsBody"

typedef enum gait_joint_kind { GAIT_JOINT_FIXED, GAIT_JOINT_HINGE, GAIT_JOINT_BALL } gait_joint_kind;

typedef struct gait_rigid_def {
    gait_shape shape;
    gait_vec3 size; /* of its bounds, before rotation. Round shapes are `x` wide, and a capsule is `z` long */
    gait_transform rest;
    double mass; /* kg */
    double friction;
    int32_t owner; /* filled in by the level */
} gait_rigid_def;

typedef struct gait_joint_def {
    gait_joint_kind kind;
    int32_t bodies[2]; /* among the level's; -1 for the second is the world */
    gait_vec3 at, axis;
    double motor_speed;  /* degrees a second */
    double motor_torque; /* kg cm^2/s^2; 0 for no motor */
    double low, high;    /* a hinge's limits in degrees; both 0 for none */
} gait_joint_def;

typedef struct gait_assembly {
    char *name;
    gait_tier tier; /* at the start */
    uint32_t first_body, body_count;
} gait_assembly;

/* `labels` gives the name and tags of the solid that characters meet. */
bool gait_level_add_dynamic_body(gait_level *level, const gait_rigid_def *body, const gait_solid_def *labels,
                                 gait_error *error);
bool gait_level_add_joint(gait_level *level, const gait_joint_def *joint, gait_error *error);
