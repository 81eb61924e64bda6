/* A world's rigid bodies, for a host. */
#include "api/character.h"
#include "world/assemblies.h"

static bool check_pose(const gait_transform *pose, gait_error *error) {
    const double length_squared = quat_dot(pose->rotation, pose->rotation);
    return gait_check_length(pose->position, GAIT_FARTHEST_PLACE, "a body's position", error) &&
           ((length_squared > 0.5 && length_squared < 2) || gait_fail(error, "a body's rotation must be of length 1"));
}

static bool check_index(const gait_world *world, uint32_t index, bool is_joint, gait_error *error) {
    if (!world) {
        return gait_fail(error, "there is no world");
    }
    const uint32_t count = is_joint ? world->def.level->joints.count : world->def.level->bodies.count;
    return index < count || gait_fail(error, "there is no %s %u; the level has %u, numbered from 0",
                                      is_joint ? "joint" : "body", index, count);
}

static bool check_finite(gait_vec3 a, gait_vec3 b, const char *what, gait_error *error) {
    return (v3_is_finite(a) && v3_is_finite(b)) || gait_fail(error, "%s must be finite", what);
}

bool gait_world_move_body(gait_world *world, uint32_t body, gait_transform to, gait_error *error) {
    if (!check_index(world, body, false, error) || !check_pose(&to, error) || !gait_world_need_physics(world, error)) {
        return false;
    }
    to.rotation = quat_normalized(to.rotation);
    world->scenery_edits++;
    world->physics->set(world->physics, body, &(gait_rigid_state){.transform = to});
    return true;
}

bool gait_world_place_body(gait_world *world, uint32_t body, const gait_rigid_state *state, gait_error *error) {
    gait_rigid_state placed = state ? *state : (gait_rigid_state){0};
    if (!check_index(world, body, false, error) || !check_pose(&placed.transform, error) ||
        !check_finite(placed.velocity, placed.spin, "a body's velocity and spin", error) ||
        !gait_world_need_physics(world, error)) {
        return false;
    }
    gait_place_body(world, body, &placed);
    world->scenery_edits++;
    return true;
}

bool gait_world_add_body_impulse(gait_world *world, uint32_t body, gait_vec3 impulse, gait_vec3 at, gait_error *error) {
    if (!check_index(world, body, false, error) || !check_finite(impulse, at, "an impulse and its place", error)) {
        return false;
    }
    if (world->physics) {
        world->physics->add_impulse(world->physics, body, impulse, at);
        world->scenery_edits++;
    }
    return true;
}

bool gait_world_set_motor(gait_world *world, uint32_t joint, double degrees_a_second, gait_error *error) {
    if (!check_index(world, joint, true, error) ||
        !(isfinite(degrees_a_second) || gait_fail(error, "a motor's speed must be finite"))) {
        return false;
    }
    if (world->physics) {
        world->physics->set_motor(world->physics, joint, degrees_a_second);
        world->scenery_edits++;
    }
    return true;
}

bool gait_world_make_bodies_kinematic(gait_world *world, gait_error *error) {
    if (!world || world->def.level->bodies.count == 0) {
        return world || gait_fail(error, "there is no world");
    }
    gait_physics *physics = gait_kinematic_physics(&world->allocator, world->def.level, error);
    return physics && gait_world_set_physics(world, physics, error);
}

bool gait_world_body_state(const gait_world *world, uint32_t body, gait_rigid_state *state) {
    if (!state || !check_index(world, body, false, NULL)) {
        return false;
    }
    *state = gait_body_state(world, body);
    return true;
}

bool gait_world_body(const gait_world *world, uint32_t body, gait_transform *pose) {
    gait_rigid_state state;
    if (!pose || !gait_world_body_state(world, body, &state)) {
        return false;
    }
    *pose = state.transform;
    return true;
}
