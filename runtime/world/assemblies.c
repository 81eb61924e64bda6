#include "world/assemblies.h"

#include <string.h>

#include "core/error.h"

#define PUSH_REACH 5.0 /* cm; keeps a push steady while the body gives way */
#define PUSH_GAIN 0.25 /* the most of the character's speed that one tick gives a light body */

enum { MOST_PUSHED = 8 };

static gait_transform *recorded_at(const gait_world *world, int64_t tick) {
    const gait_pose_record *poses = &world->scene.body_poses;
    return poses->transforms + tick % poses->capacity * world->def.level->bodies.count;
}

static void record(gait_world *world) {
    gait_pose_record *poses = &world->scene.body_poses;
    gait_transform *transforms = recorded_at(world, poses->newest);
    for (uint32_t i = 0; i < world->def.level->bodies.count; i++) {
        transforms[i] = world->physics->get(world->physics, i).transform;
    }
    poses->oldest += poses->newest - poses->oldest == poses->capacity;
    world->scene.tick = -2; /* it may have been asked for this tick before */
}

gait_rigid_state gait_body_state(const gait_world *world, uint32_t body) {
    if (!world->physics) {
        return (gait_rigid_state){.transform = world->def.level->bodies.items[body].rest, .is_asleep = true};
    }
    const gait_pose_record *poses = &world->scene.body_poses;
    gait_rigid_state state = world->physics->get(world->physics, body);
    if (world->tick >= poses->oldest && world->tick <= poses->newest) {
        state.transform = recorded_at(world, world->tick)[body];
    }
    return state;
}

void gait_place_body(gait_world *world, uint32_t body, const gait_rigid_state *state) {
    gait_physics *physics = world->physics;
    const gait_rigid_def *defs = world->def.level->bodies.items;
    const gait_vec3 left = physics->get(physics, body).transform.position;
    for (uint32_t i = 0; i < world->def.level->bodies.count; i++) {
        gait_rigid_state other = physics->get(physics, i);
        const double reach = (v3_length(defs[i].size) + v3_length(defs[body].size)) / 2;
        if (other.is_asleep && v3_length(v3_sub(other.transform.position, left)) <= reach) {
            other.is_asleep = false;
            physics->set(physics, i, &other);
        }
    }
    physics->set(physics, body, state);
    record(world);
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
    record(world);
    return true;
}

/* The record is a ring. It is doubled just before it would drop a tick. */
bool gait_keep_poses(gait_world *world, int64_t ticks) {
    gait_pose_record *poses = &world->scene.body_poses;
    if (!world->physics || poses->newest - poses->oldest + 1 < poses->capacity || poses->capacity > ticks) {
        return true;
    }
    const uint32_t bodies = world->def.level->bodies.count;
    const int64_t capacity = 2 * poses->capacity;
    gait_transform *transforms = gait_allocate(&world->allocator, (size_t)capacity * bodies, sizeof *transforms);
    if (!transforms) {
        return false;
    }
    for (int64_t tick = poses->oldest; tick <= poses->newest; tick++) {
        memcpy(transforms + tick % capacity * bodies, recorded_at(world, tick), bodies * sizeof *transforms);
    }
    gait_free(&world->allocator, poses->transforms);
    poses->transforms = transforms;
    poses->capacity = capacity;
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
    record(world);
}

void gait_free_assemblies(gait_world *world) {
    if (world->physics) {
        world->physics->destroy(world->physics);
        gait_free(&world->allocator, world->scene.body_poses.transforms);
    }
    world->physics = NULL;
    world->scene.body_poses = (gait_pose_record){0};
}

/* The nearest contact with each body that the character is steering into. */
typedef struct pushing {
    const gait_character *character;
    struct {
        uint32_t body;
        gait_contact contact;
    } touched[MOST_PUSHED];
    int count;
} pushing;

static uint32_t body_number(const gait_character *character, gait_owner owner) {
    return owner > 0 ? gait_solid_of(character->scene->level, owner)->body : 0;
}

static void note_touch(void *context, const gait_triangle *triangle, const gait_contact *contact) {
    pushing *job = context;
    const uint32_t number = body_number(job->character, triangle->owner);
    const gait_state *state = job->character->state;
    if (!number || triangle->owner == state->base || v3_dot(contact->normal, state->move_input) > -0.1) {
        return;
    }
    int at = 0;
    while (at < job->count && job->touched[at].body != number - 1) {
        at++;
    }
    if (at < MOST_PUSHED && (at == job->count || contact->distance < job->touched[at].contact.distance)) {
        job->touched[at].body = number - 1;
        job->touched[at].contact = *contact;
        job->count += at == job->count;
    }
}

static void act_on_bodies(gait_physics *physics, gait_character *character) {
    const gait_state *state = character->state;
    const gait_params *params = character->params;
    const uint32_t floor = state->grounded ? body_number(character, state->floor_owner) : 0;
    if (floor) {
        physics->add_force(physics, floor - 1, v3(0, 0, params->mass * params->gravity_z), state->floor_point);
    }
    pushing job = {.character = character};
    if (!v3_is_zero(state->move_input)) {
        gait_world_focus(character);
        gait_visit_contacts(&character->collider, state->position, PUSH_REACH, note_touch, &job);
    }
    for (int i = 0; i < job.count; i++) {
        const uint32_t body = job.touched[i].body;
        const gait_vec3 inward = v3_negate(v3_normalized(v3_flat(job.touched[i].contact.normal)));
        const double effort = v3_dot(state->move_input, inward);
        const double lacking = params->max_walk_speed * effort - v3_dot(physics->get(physics, body).velocity, inward);
        const double most =
            character->scene->level->bodies.items[body].mass * gait_max(lacking, 0) * PUSH_GAIN / character->dt;
        physics->add_force(physics, body, v3_scale(inward, gait_min(params->push_force * effort, most)),
                           job.touched[i].contact.point);
    }
}

void gait_advance_assemblies(gait_world *world) {
    gait_pose_record *poses = &world->scene.body_poses;
    while (poses->newest < world->tick) {
        for (uint32_t i = 0; i < world->characters.count; i++) {
            act_on_bodies(world->physics, world->characters.items[i]);
        }
        if (!world->physics->step(world->physics, 1.0 / world->def.tick_rate) && !world->fault.raised) {
            world->fault.raised = !gait_fail_memory(&world->fault.error);
        }
        poses->newest++;
        record(world);
    }
}
