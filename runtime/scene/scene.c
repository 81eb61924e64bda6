#include "scene/scene.h"

#include "gait/math.h"
#include "scene/movers.h"

enum { TALLEST_STACK = 16 }; /* of characters; it also ends a ring of two that each name the other */

bool gait_scene_init(gait_scene *scene, const gait_allocator *allocator, const gait_level *level, double tick_rate) {
    *scene = (gait_scene){.allocator = allocator, .level = level, .tick_rate = tick_rate, .tick = -2};
    if (!gait_movers_init(scene)) {
        return false;
    }
    gait_scene_seek(scene, 0);
    return true;
}

void gait_scene_free(gait_scene *scene) {
    gait_movers_free(scene);
    gait_crowd_free(scene->allocator, &scene->crowd);
}

void gait_scene_seek(gait_scene *scene, int64_t tick) {
    if (tick == scene->tick) {
        return;
    }
    gait_movers_seek(scene, tick);
    scene->tick = tick;
    scene->version++;
}

const gait_mover *gait_mover_of(const gait_scene *scene, gait_owner owner) {
    return gait_is_mover(scene->level, owner)
               ? gait_mover_at(scene, (uint32_t)gait_solid_of(scene->level, owner)->mover)
               : NULL;
}

gait_vec3 gait_mover_carry(const gait_mover *mover, gait_vec3 point) {
    return gait_pose_apply(&mover->now, gait_pose_undo(&mover->before, point));
}

gait_box gait_bounds_now(const gait_scene *scene, gait_owner owner) {
    const gait_mover *mover = gait_mover_of(scene, owner);
    const gait_box built = gait_solid_of(scene->level, owner)->bounds;
    return mover ? gait_pose_apply_box(&mover->now, built) : built;
}

double gait_mover_turn(const gait_mover *mover) {
    return gait_wrap_degrees(mover->now.yaw - mover->before.yaw);
}

/* NULL unless the owner is a character of this scene. */
static const gait_body *body_of(const gait_scene *scene, gait_owner owner) {
    return owner < 0 && (uint32_t)-owner <= scene->crowd.bodies.count ? &scene->crowd.bodies.items[-owner - 1] : NULL;
}

const gait_body *gait_bottom_of_stack(const gait_scene *scene, const gait_body *body) {
    for (int height = 0; body_of(scene, body->base) && height < TALLEST_STACK; height++) {
        body = body_of(scene, body->base);
    }
    return body;
}

gait_vec3 gait_surface_velocity(const gait_scene *scene, gait_owner owner, gait_vec3 point) {
    const gait_body *body = body_of(scene, owner);
    const gait_body *bottom = body ? gait_bottom_of_stack(scene, body) : NULL;
    const gait_mover *mover = gait_mover_of(scene, bottom ? bottom->base : owner);
    if (!mover) {
        return bottom ? bottom->drift : GAIT_ZERO;
    }
    const gait_vec3 earlier = gait_pose_apply(&mover->before, gait_pose_undo(&mover->now, point));
    const gait_vec3 velocity = v3_scale(v3_sub(point, earlier), scene->tick_rate);
    return v3_length_squared(velocity) <= GAIT_MAX_SPEED * GAIT_MAX_SPEED ? velocity : GAIT_ZERO;
}

double gait_kill_z_with(const gait_scene *scene, gait_owner carrier) {
    const gait_level *level = scene->level;
    const gait_mover *mover = gait_mover_of(scene, carrier);
    const bool sinks = mover && !level->has_kill_z && !gait_solid_of(level, carrier)->body;
    return sinks ? gait_min(level->kill_z, mover->bounds.min.z - GAIT_KILL_DEPTH) : level->kill_z;
}

static gait_vec3 body_origin(const gait_scene *scene, gait_owner owner) {
    return body_of(scene, owner) ? body_of(scene, owner)->position : GAIT_ZERO;
}

gait_anchor gait_anchor_at(const gait_scene *scene, gait_owner owner, gait_vec3 point) {
    const gait_mover *mover = gait_mover_of(scene, owner);
    return (gait_anchor){mover ? gait_pose_undo(&mover->now, point) : v3_sub(point, body_origin(scene, owner)), owner,
                         1};
}

gait_vec3 gait_anchor_point(const gait_scene *scene, gait_anchor anchor) {
    const gait_mover *mover = gait_mover_of(scene, anchor.owner);
    return mover ? gait_pose_apply(&mover->now, anchor.local) : v3_add(anchor.local, body_origin(scene, anchor.owner));
}
