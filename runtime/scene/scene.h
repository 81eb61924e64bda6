/* Everything that a capsule can meet at one tick: the level, its movers in their poses, and the crowd. */
#pragma once

#include <stdatomic.h>

#include "core/fields.h"
#include "geometry/pose.h"
#include "scene/crowd.h"

#define GAIT_MAX_SPEED 1e6 /* cm/s */

typedef struct gait_mover {
    gait_owner owner;
    gait_pose before, now; /* at the start and the end of the tick */
    gait_box bounds;       /* covers both */
} gait_mover;

/* The rigid bodies' poses by tick, in a ring. With none, the bodies are at rest. */
typedef struct gait_pose_record {
    gait_transform *transforms;
    int64_t capacity, oldest, newest;
} gait_pose_record;

/* A tree over where each mover can be in a window of ticks. Its shape is chosen once, and its boxes are refitted. */
typedef struct gait_mover_tree {
    gait_bvh nodes;
    gait_bvh_item *items;          /* in the order of its leaves */
    int64_t first_tick, last_tick; /* of the window */
    uint64_t version;              /* rises with each refit, from 1 */
} gait_mover_tree;

typedef struct gait_scene {
    const gait_allocator *allocator;
    const gait_level *level;
    double tick_rate;
    int64_t tick;
    gait_mover *movers;           /* the level's movers, then its moving volumes; read them through gait_mover_at */
    _Atomic int64_t *posed_ticks; /* by mover: the tick that its poses are for */
    gait_mover_tree mover_tree;
    uint32_t mover_count;
    gait_pose_record body_poses;
    gait_crowd crowd;
    uint64_t version; /* changes whenever a mover or the crowd does */
} gait_scene;

bool gait_scene_init(gait_scene *scene, const gait_allocator *allocator, const gait_level *level, double tick_rate);
void gait_scene_free(gait_scene *scene);
/* Makes the scene show the movers as they are once `tick` ticks are done. */
void gait_scene_seek(gait_scene *scene, int64_t tick);
/* NULL unless the owner is a solid that moves. */
const gait_mover *gait_mover_of(const gait_scene *scene, gait_owner owner);
/* Where this tick takes a point that is fixed to the mover. */
gait_vec3 gait_mover_carry(const gait_mover *mover, gait_vec3 point);
/* Of a solid or a volume, at the end of the tick. */
gait_box gait_bounds_now(const gait_scene *scene, gait_owner owner);
/* Degrees that it turns in this tick. */
double gait_mover_turn(const gait_mover *mover);
/* The lowest character of the stack that this one is in. */
const gait_body *gait_bottom_of_stack(const gait_scene *scene, const gait_body *body);
/* The velocity of the owner's surface at a point, as of the end of the tick. A character's is that of its frame, and
 * a mover that outruns any character has none: it was put there. */
gait_vec3 gait_surface_velocity(const gait_scene *scene, gait_owner owner, gait_vec3 point);
/* The default kill_z goes down with a mover, for whatever that carries. */
double gait_kill_z_with(const gait_scene *scene, gait_owner carrier);

gait_anchor gait_anchor_at(const gait_scene *scene, gait_owner owner, gait_vec3 point);
gait_vec3 gait_anchor_point(const gait_scene *scene, gait_anchor anchor);
