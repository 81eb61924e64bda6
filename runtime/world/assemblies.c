#include "world/assemblies.h"

#include <string.h>

#include "gait/base.h"

gait_transform *gait_poses_at(const gait_world *world, int64_t tick) {
    const gait_pose_record *poses = &world->scene.body_poses;
    return poses->transforms + tick % poses->capacity * world->def.level->bodies.count;
}

void gait_record_poses(gait_world *world) {
    gait_transform *transforms = gait_poses_at(world, world->tick);
    for (uint32_t i = 0; i < world->def.level->bodies.count; i++) {
        transforms[i] = world->physics->get(world->physics, i).transform;
    }
    gait_scene_forget_poses(&world->scene); /* it may have been asked for this tick before */
}

gait_rigid_state gait_body_state(const gait_world *world, uint32_t body) {
    if (!world->physics) {
        return (gait_rigid_state){.transform = world->def.level->bodies.items[body].rest, .is_asleep = true};
    }
    gait_rigid_state state = world->physics->get(world->physics, body);
    state.transform = gait_poses_at(world, world->tick)[body];
    return state;
}

void gait_wake_bodies_near(gait_world *world, gait_vec3 center, double radius) {
    gait_physics *physics = world->physics;
    for (uint32_t i = 0; physics && i < world->def.level->bodies.count; i++) {
        gait_rigid_state body = physics->get(physics, i);
        const double reach = v3_length(world->def.level->bodies.items[i].size) / 2 + radius;
        if (body.is_asleep && v3_distance(body.transform.position, center) <= reach) {
            body.is_asleep = false;
            physics->set(physics, i, &body);
        }
    }
}

void gait_place_body(gait_world *world, uint32_t body, const gait_rigid_state *state) {
    gait_physics *physics = world->physics;
    gait_wake_bodies_near(world, physics->get(physics, body).transform.position,
                          v3_length(world->def.level->bodies.items[body].size) / 2);
    physics->set(physics, body, state);
    gait_record_poses(world);
}

bool gait_world_set_physics(gait_world *world, gait_physics *physics, gait_error *error) {
    gait_free_assemblies(world);
    const int64_t capacity = (int64_t)(GAIT_POSES_KEPT * world->def.tick_rate) + 2;
    gait_transform *transforms =
        gait_allocate(&world->allocator, (size_t)capacity * world->def.level->bodies.count, sizeof *transforms);
    if (!transforms) {
        physics->destroy(physics);
        return gait_fail_memory(error);
    }
    world->physics = physics;
    world->scene.body_poses = (gait_pose_record){transforms, capacity, world->tick, world->tick};
    gait_record_poses(world);
    return true;
}

bool gait_world_need_physics(gait_world *world, gait_error *error) {
    if (world->physics) {
        return true;
    }
    gait_physics *physics = gait_kinematic_physics(&world->allocator, world->def.level, error);
    return physics && gait_world_set_physics(world, physics, error);
}

void gait_skip_assemblies_to(gait_world *world, int64_t tick) {
    world->tick = world->scene.body_poses.oldest = world->scene.body_poses.newest = tick;
    gait_record_poses(world);
}

void gait_free_assemblies(gait_world *world) {
    if (world->physics) {
        world->physics->destroy(world->physics);
        gait_free(&world->allocator, world->scene.body_poses.transforms);
    }
    world->physics = NULL;
    world->scene.body_poses = (gait_pose_record){0};
}

/* What follows is the bodies' poses a tick ago and now, and then the physics' block. */
typedef struct saved_bodies {
    size_t block_size;
    gait_transform poses[];
} saved_bodies;

/* A world without physics is saved as if it had the kinematic backend, which it gets when a host first moves a body. */
static size_t block_size_of(const gait_world *world) {
    return world->physics ? world->physics->block_size : world->def.level->bodies.count * sizeof(gait_rigid_state);
}

size_t gait_saved_bodies_size(const gait_world *world) {
    const size_t count = world->def.level->bodies.count;
    return count ? sizeof(saved_bodies) + 2 * count * sizeof(gait_transform) + block_size_of(world) : 0;
}

void gait_save_bodies(const gait_world *world, void *memory) {
    const size_t count = world->def.level->bodies.count;
    saved_bodies *saved = memory;
    gait_rigid_state *block = (void *)(saved->poses + 2 * count);
    saved->block_size = block_size_of(world);
    if (!world->physics) {
        for (uint32_t i = 0; i < count; i++) {
            block[i] = gait_body_state(world, i);
            saved->poses[i] = saved->poses[count + i] = block[i].transform;
        }
        return;
    }
    const int64_t earlier = world->tick - (world->tick > world->scene.body_poses.oldest);
    memcpy(saved->poses, gait_poses_at(world, earlier), count * sizeof(gait_transform));
    memcpy(saved->poses + count, gait_poses_at(world, world->tick), count * sizeof(gait_transform));
    memcpy(block, world->physics->block, saved->block_size);
}

bool gait_can_restore_bodies(const gait_world *world, const void *memory) {
    return ((const saved_bodies *)memory)->block_size == block_size_of(world);
}

void gait_restore_bodies(gait_world *world, const void *memory) {
    const size_t count = world->def.level->bodies.count;
    const saved_bodies *saved = memory;
    if (world->physics) {
        gait_pose_record *poses = &world->scene.body_poses;
        /* If these are the poses on record, what led to them is still true, and a correction may replay that. */
        const bool is_on_record =
            world->tick > poses->oldest && world->tick <= poses->newest &&
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): the very same bits
            memcmp(gait_poses_at(world, world->tick), saved->poses + count, count * sizeof(gait_transform)) == 0;
        const int64_t earlier = world->tick - (world->tick > 0);
        poses->oldest = is_on_record ? poses->oldest : earlier;
        poses->newest = world->tick;
        memcpy(gait_poses_at(world, earlier), saved->poses, count * sizeof(gait_transform));
        memcpy(gait_poses_at(world, poses->newest), saved->poses + count, count * sizeof(gait_transform));
        world->physics->load(world->physics, saved->poses + 2 * count);
        gait_scene_forget_poses(&world->scene);
    }
}
