/* Rigid bodies whose poses come from the host. */
#include "api/values.h"
#include "gait/base.h"
#include "world/assemblies.h"

static bool check_pose(gait_transform pose, gait_error *error) {
    const double length_squared = quat_dot(pose.rotation, pose.rotation);
    return gait_check_length(pose.position, GAIT_FARTHEST_PLACE, "a body's position", error) &&
           ((length_squared > 0.5 && length_squared < 2) || gait_fail(error, "a body's rotation must be of length 1"));
}

bool gait_level_add_body(gait_level *level, const gait_body_def *def, gait_error *error) {
    if ((uint32_t)def->shape > GAIT_SHAPE_CAPSULE) {
        return gait_fail(error, "a body is a box, a sphere or a capsule");
    }
    const gait_rigid_def body = {.shape = def->shape, .size = def->size, .rest = def->rest, .mass = 1};
    return check_pose(def->rest, error) &&
           gait_level_add_dynamic_body(level, &body, &(gait_solid_def){.name = def->name}, error);
}

bool gait_world_move_body(gait_world *world, uint32_t body, gait_transform to, gait_error *error) {
    const uint32_t count = world->def.level->bodies.count;
    if (body >= count) {
        return gait_fail(error, "there is no body %u; the level has %u, numbered from 0", body, count);
    }
    if (!check_pose(to, error) || !gait_world_need_physics(world, error)) {
        return false;
    }
    to.rotation = quat_normalized(to.rotation);
    world->physics->set(world->physics, body, &(gait_rigid_state){.transform = to});
    return true;
}

bool gait_world_body(const gait_world *world, uint32_t body, gait_transform *pose) {
    if (body < world->def.level->bodies.count) {
        *pose = gait_body_state(world, body).transform;
    }
    return body < world->def.level->bodies.count;
}
