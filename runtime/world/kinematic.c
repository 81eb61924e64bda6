#include <string.h>

#include "gait/base.h"
#include "world/physics.h"

typedef struct kinematic {
    gait_physics physics;
    const gait_allocator *allocator;
    uint32_t count;
    gait_rigid_state states[];
} kinematic;

static bool step(gait_physics *physics, const gait_physics_tick *tick) {
    kinematic *self = (kinematic *)physics;
    const double dt = 1 / tick->rate;
    for (gait_rigid_state *state = self->states; state < self->states + self->count; state++) {
        state->is_asleep = v3_is_zero(state->velocity) && v3_is_zero(state->spin);
        if (!state->is_asleep) {
            state->transform = (gait_transform){v3_add_scaled(state->transform.position, state->velocity, dt),
                                                quat_spun(state->transform.rotation, v3_scale(state->spin, dt))};
        }
    }
    return true;
}

static gait_rigid_state get(const gait_physics *physics, uint32_t body) {
    return ((const kinematic *)physics)->states[body];
}

static void set(gait_physics *physics, uint32_t body, const gait_rigid_state *state) {
    ((kinematic *)physics)->states[body] = *state;
}

static void ignore_force(gait_physics *physics, uint32_t body, gait_vec3 force, gait_vec3 at) {
    (void)physics, (void)body, (void)force, (void)at;
}

static void ignore_motor(gait_physics *physics, uint32_t joint, double speed) {
    (void)physics, (void)joint, (void)speed;
}

static void load(gait_physics *physics, const void *block) {
    memcpy(physics->block, block, physics->block_size);
}

static void destroy(gait_physics *physics) {
    gait_free(((kinematic *)physics)->allocator, physics);
}

gait_physics *gait_kinematic_physics(const gait_allocator *allocator, const gait_level *level, gait_error *error) {
    kinematic *self = gait_allocate(allocator, 1, sizeof *self + level->bodies.count * sizeof(gait_rigid_state));
    if (!self) {
        gait_fail_memory(error);
        return NULL;
    }
    self->physics = (gait_physics){
        "kinematic",  false,        step, get,     set,          ignore_force,
        ignore_force, ignore_motor, load, destroy, self->states, level->bodies.count * sizeof(gait_rigid_state),
        NULL};
    self->allocator = allocator;
    self->count = level->bodies.count;
    for (uint32_t i = 0; i < self->count; i++) {
        self->states[i] = (gait_rigid_state){.transform = level->bodies.items[i].rest, .is_asleep = true};
    }
    return &self->physics;
}
