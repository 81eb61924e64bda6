/* Rigid bodies. Characters stand on them, and snapshots carry them. */
#ifndef GAIT_BODIES_H
#define GAIT_BODIES_H

#include "gait/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gait_tier { GAIT_TIER_CRITICAL, GAIT_TIER_NORMAL, GAIT_TIER_LOW, GAIT_TIERS } gait_tier;
typedef enum gait_shape { GAIT_SHAPE_BOX, GAIT_SHAPE_SPHERE, GAIT_SHAPE_CAPSULE } gait_shape;

typedef struct gait_body_def {
    const char *name; /* or NULL */
    gait_shape shape;
    gait_vec3 size; /* of its bounds, before rotation. Round shapes are `x` wide, and a capsule is `z` long */
    gait_transform rest;
    gait_reserved reserved;
} gait_body_def;

/* An unturned box, a meter each way. */
gait_body_def gait_default_body_def(void);
/* Begins an assembly; the bodies added next belong to it. Each kind is numbered from 0, in the order of adding. */
bool gait_level_add_assembly(gait_level *level, const char *name, gait_tier tier, gait_error *error);
bool gait_level_add_body(gait_level *level, const gait_body_def *def, gait_error *error);
/* Sets the pose that the next step takes the body to, carrying its riders. */
bool gait_world_move_body(gait_world *world, uint32_t body, gait_transform to, gait_error *error);
/* On a client, as snapshots play it back. False if there is no such body. */
bool gait_world_body(const gait_world *world, uint32_t body, gait_transform *pose);

#ifdef __cplusplus
}
#endif

#endif
