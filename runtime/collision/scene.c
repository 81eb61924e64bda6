#include "collision/scene.h"

bool gait_scene_init(gait_scene *scene, const gait_allocator *allocator, const gait_level *level, double tick_rate) {
    *scene = (gait_scene){.allocator = allocator, .level = level, .tick_rate = tick_rate, .tick = -2};
    scene->movers = gait_allocate(allocator, level->movers.count, sizeof *scene->movers);
    if (scene->movers) {
        gait_scene_seek(scene, 0);
    }
    return scene->movers != NULL;
}

void gait_scene_free(gait_scene *scene) {
    gait_free(scene->allocator, scene->movers);
    gait_crowd_free(scene->allocator, &scene->crowd);
}

static gait_pose pose_at(const gait_scene *scene, const gait_solid *solid, int64_t tick) {
    const gait_pose_record *record = &scene->body_poses;
    if (!solid->body || !record->transforms) {
        return gait_pose_at(&solid->motion, (double)tick / scene->tick_rate);
    }
    const int64_t kept = tick < record->oldest ? record->oldest : tick > record->newest ? record->newest : tick;
    return gait_pose_of_body(
        &scene->level->bodies.items[solid->body - 1],
        record->transforms[kept % record->capacity * scene->level->bodies.count + solid->body - 1]);
}

void gait_scene_seek(gait_scene *scene, int64_t tick) {
    if (tick == scene->tick) {
        return;
    }
    for (uint32_t i = 0; i < scene->level->movers.count; i++) {
        const gait_solid *solid = gait_solid_of(scene->level, scene->level->movers.items[i]);
        gait_mover *mover = &scene->movers[i];
        double started = tick > 0 ? (double)(tick - 1) / scene->tick_rate : 0;
        mover->before = tick == scene->tick + 1 ? mover->now : pose_at(scene, solid, tick > 0 ? tick - 1 : 0);
        mover->now = pose_at(scene, solid, tick);
        if (gait_path_jumps(&solid->motion, started, (double)tick / scene->tick_rate)) {
            mover->before = mover->now; /* it must not fling its riders, or sweep the level on its way */
        }
        mover->bounds = box_union(gait_pose_apply_box(&mover->before, solid->bounds),
                                  gait_pose_apply_box(&mover->now, solid->bounds));
    }
    scene->tick = tick;
    scene->version++;
}

const gait_mover *gait_mover_of(const gait_scene *scene, gait_owner owner) {
    return gait_is_mover(scene->level, owner) ? &scene->movers[gait_solid_of(scene->level, owner)->mover] : NULL;
}

gait_vec3 gait_mover_carry(const gait_mover *mover, gait_vec3 point) {
    return gait_pose_apply(&mover->now, gait_pose_undo(&mover->before, point));
}

gait_vec3 gait_surface_velocity(const gait_scene *scene, gait_owner owner, gait_vec3 point) {
    const gait_mover *mover = gait_mover_of(scene, owner);
    if (!mover) {
        return GAIT_ZERO;
    }
    gait_vec3 earlier = gait_pose_apply(&mover->before, gait_pose_undo(&mover->now, point));
    return v3_scale(v3_sub(point, earlier), scene->tick_rate);
}

static gait_vec3 body_origin(const gait_scene *scene, gait_owner owner) {
    bool is_body = owner < 0 && (uint32_t)-owner <= scene->crowd.bodies.count;
    return is_body ? scene->crowd.bodies.items[-owner - 1].position : GAIT_ZERO;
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
