#include "adapters/ode/ode_physics.h"

#include <string.h>

#include "adapters/ode/characters.h"
#include "adapters/ode/contacts.h"
#include "adapters/ode/forces.h"
#include "adapters/ode/islands.h"
#include "adapters/ode/ode_functions.h"
#include "adapters/ode/solver.h"
#include "adapters/ode/surroundings.h"
#include "gait/math.h"
#include "world/assemblies.h"

/* A tick is split into steps. Contacts foresee straight motion, so fast turning needs shorter ones. */
#define LEAST_STEP_RATE 120.0 /* Hz; stacks and wheels need short steps */
#define MOST_STEP_RATE 1000.0
#define LONGEST_TURN 0.25   /* radians in a step */
#define LONGEST_TRAVEL 50.0 /* cm in a step */
#define RUNAWAY_SPEED 1e6   /* cm/s; that of the fastest mover */

static double step_rate(const gait_dynamics *self) {
    double rate = LEAST_STEP_RATE;
    for (const gait_dynamic_body *body = self->bodies; body < self->bodies + self->level->bodies.count; body++) {
        const gait_rigid_state *now = &body->memory->now;
        if (!now->is_asleep) {
            const bool turning_matters = body->def->shape != GAIT_SHAPE_SPHERE;
            rate = gait_max(rate, v3_length(now->velocity) / LONGEST_TRAVEL);
            rate = gait_max(rate, turning_matters ? v3_length(now->spin) / LONGEST_TURN : 0);
        }
    }
    for (uint32_t i = 0; i < self->movers.count; i++) {
        const gait_motion *motion = self->movers.items[i].solid->motion;
        rate = gait_max(rate, fabs(motion ? motion->spin : 0) * GAIT_PI / 180 / LONGEST_TURN);
    }
    return gait_min(rate, MOST_STEP_RATE);
}

static gait_vec3 limited(gait_vec3 v, double most) {
    return v3_is_finite(v) ? v3_clamp_length(v, most) : GAIT_ZERO;
}

static void move_body(gait_dynamics *self, gait_dynamic_body *body, bool is_free) {
    gait_rigid_state *now = &body->memory->now;
    now->velocity = limited(now->velocity, RUNAWAY_SPEED);
    now->spin = limited(now->spin, GAIT_FASTEST_SPIN);
    /* The mean velocity makes a flight exact, and so the same at any tick rate. */
    gait_vec3 velocity = is_free ? v3_lerp(body->start_velocity, now->velocity, 0.5) : now->velocity;
    velocity = v3_add_scaled(velocity, v3_normalized(body->way_out), GAIT_FASTEST_RECOVERY);
    const double half_turn = v3_length(now->spin) * self->dt / 2;
    now->transform.rotation =
        quat_spun(now->transform.rotation, v3_scale(v3_normalized(now->spin), 2 * gait_tan(half_turn)));
    gait_move_within_level(self, body, v3_add_scaled(now->transform.position, velocity, self->dt));
}

static void move_bodies(gait_dynamics *self) {
    for (uint32_t i = 0; i < self->awake.count; i++) {
        gait_dynamic_body *body = &self->bodies[self->awake.items[i]];
        move_body(self, body, body->is_in_flight && !body->meets_character);
    }
}

static void wake(gait_dynamics *self, uint32_t index) {
    gait_body_memory *memory = self->bodies[index].memory;
    self->knows_sleepers &= !memory->now.is_asleep;
    memory->now.is_asleep = false;
    memory->calm[0].seconds = memory->calm[1].seconds = 0;
}

static void wake_driven_bodies(gait_dynamics *self) {
    for (uint32_t i = 0; i < self->level->bodies.count; i++) {
        self->bodies[i].is_driven = false;
    }
    for (uint32_t i = 0; i < self->level->joints.count; i++) {
        const gait_joint_def *joint = &self->level->joints.items[i];
        const bool runs = joint->kind == GAIT_JOINT_HINGE && joint->motor_torque > 0 && self->motor_speeds[i] != 0;
        for (uint32_t at = (uint32_t)joint->bodies[0]; runs && !self->bodies[at].is_driven;
             at = self->bodies[at].next_joined) {
            self->bodies[at].is_driven = true;
            if (self->bodies[at].memory->now.transform.position.z >= self->scene->kill_z) {
                wake(self, at);
            }
        }
    }
}

static void wake_bodies_in_currents(gait_dynamics *self) {
    for (uint32_t i = 0; i < self->level->bodies.count; i++) {
        if (self->bodies[i].memory->now.is_asleep && gait_is_in_moving_water(self, &self->bodies[i])) {
            wake(self, i);
        }
    }
}

static bool step(gait_physics *physics, const gait_physics_tick *tick) {
    gait_dynamics *self = (gait_dynamics *)physics;
    const double tick_dt = 1 / tick->rate, start = (double)tick->number / tick->rate;
    self->ran_out_of_memory = false;
    gait_list_movers(self);
    wake_driven_bodies(self);
    for (uint32_t i = 0; i < self->level->bodies.count; i++) {
        gait_spend_impulses(&self->bodies[i]);
    }
    gait_begin_figures(self, tick);
    uint32_t seed = (uint32_t)tick->number * 2654435761U;
    for (double left = tick_dt; left > 0 && !self->ran_out_of_memory; seed++) {
        self->dt = left / gait_max(ceil(left * step_rate(self) - 1e-6), 1);
        self->seconds = start + (tick_dt - left);
        if (self->scene->traits.has_posed_water) {
            wake_bodies_in_currents(self);
        }
        gait_gather_awake(self, gait_pose_movers(self, self->seconds));
        if (self->awake.count > 0 && !self->ran_out_of_memory) {
            gait_find_contacts(self);
            gait_touch_figures(self);
            gait_solve(self, seed);
            move_bodies(self);
            gait_sleep_calm_islands(self);
        }
        gait_move_figures(self);
        left -= self->dt;
    }
    gait_remember_shoves(self);
    for (uint32_t i = 0; i < self->level->bodies.count; i++) {
        self->bodies[i].memory->force = self->bodies[i].memory->torque = GAIT_ZERO;
    }
    return !self->ran_out_of_memory;
}

static gait_rigid_state get(const gait_physics *physics, uint32_t index) {
    return ((const gait_dynamics *)physics)->bodies[index].memory->now;
}

static void set(gait_physics *physics, uint32_t index, const gait_rigid_state *state) {
    gait_dynamics *self = (gait_dynamics *)physics;
    gait_body_memory *memory = self->bodies[index].memory;
    const double moves = !state->is_asleep;
    self->knows_sleepers &= !memory->now.is_asleep && !state->is_asleep;
    memory->now = (gait_rigid_state){{state->transform.position, quat_normalized(state->transform.rotation)},
                                     limited(v3_scale(state->velocity, moves), GAIT_FASTEST_BODY),
                                     limited(v3_scale(state->spin, moves), GAIT_FASTEST_SPIN),
                                     state->is_asleep};
    memory->calm[0] = memory->calm[1] = (gait_calm){memory->now.transform, 0};
}

static void add_force(gait_physics *physics, uint32_t index, gait_vec3 force, gait_vec3 at) {
    gait_body_memory *memory = ((gait_dynamics *)physics)->bodies[index].memory;
    memory->force = v3_add(memory->force, force);
    memory->torque = v3_add(memory->torque, v3_cross(v3_sub(at, memory->now.transform.position), force));
    wake((gait_dynamics *)physics, index);
}

static void add_impulse(gait_physics *physics, uint32_t index, gait_vec3 impulse, gait_vec3 at) {
    gait_body_memory *memory = ((gait_dynamics *)physics)->bodies[index].memory;
    const gait_vec3 arm = v3_sub(at, memory->now.transform.position);
    memory->impulse = v3_add(memory->impulse, impulse);
    memory->angular_impulse = v3_add(memory->angular_impulse, v3_cross(arm, impulse));
    wake((gait_dynamics *)physics, index);
}

static void set_motor(gait_physics *physics, uint32_t joint, double speed) {
    gait_dynamics *self = (gait_dynamics *)physics;
    self->motor_speeds[joint] = speed;
    wake(self, (uint32_t)self->level->joints.items[joint].bodies[0]);
}

static void load(gait_physics *physics, const void *block) {
    memcpy(physics->block, block, physics->block_size);
    ((gait_dynamics *)physics)->knows_sleepers = false;
}

static void destroy(gait_physics *physics) {
    gait_dynamics *self = (gait_dynamics *)physics;
    const gait_allocator *allocator = self->allocator;
    gait_destroy_solver(allocator, self->solver);
    void *blocks[] = {physics->block,
                      self->bodies,
                      self->movers.items,
                      self->figures.items,
                      self->sleepers.items,
                      self->awake_tree.items,
                      self->sleepers.tree.items,
                      self->awake_tree.tree.items,
                      self->awake.items,
                      self->contacts.items,
                      self->triangles.items,
                      self->touches.items,
                      self};
    for (size_t i = 0; i < GAIT_COUNT_OF(blocks); i++) {
        gait_free(allocator, blocks[i]);
    }
}

static void add_body(gait_dynamics *self, uint32_t index) {
    const gait_rigid_def *def = &self->level->bodies.items[index];
    const gait_convex shape = gait_convex_of_body(def, def->rest);
    self->bodies[index] = (gait_dynamic_body){
        .def = def,
        .memory = (gait_body_memory *)self->physics.block + index,
        .inner_radius = shape.radius + gait_min(shape.half[0], gait_min(shape.half[1], shape.half[2])),
        .outer_radius = shape.radius + v3_length(v3(shape.half[0], shape.half[1], shape.half[2])),
        .next_joined = index};
    set(&self->physics, index, &(gait_rigid_state){.transform = def->rest});
}

static void add_joint(gait_dynamics *self, uint32_t index) {
    const gait_joint_def *def = &self->level->joints.items[index];
    gait_dynamic_body *first = &self->bodies[def->bodies[0]];
    self->motor_speeds[index] = def->motor_speed;
    if (def->bodies[1] < 0) {
        first->is_tied_to_world = true;
        return;
    }
    /* Swapping two links makes one ring of two. Both are walked at once, so that the shorter ends the search. */
    gait_dynamic_body *second = &self->bodies[def->bodies[1]], *a = first, *b = second;
    do {
        a = &self->bodies[a->next_joined];
        b = &self->bodies[b->next_joined];
    } while (a != first && a != second && b != first && b != second);
    if (a != second && b != first) {
        const uint32_t next = first->next_joined;
        first->next_joined = second->next_joined;
        second->next_joined = next;
    }
}

static bool populate(gait_dynamics *self) {
    const gait_level *level = self->level;
    const uint32_t count = level->bodies.count;
    self->physics.block_size = count * sizeof(gait_body_memory) + level->joints.count * sizeof(double) +
                               GAIT_MOST_SHOVES * sizeof(gait_shove_memory);
    self->physics.block = gait_allocate(self->allocator, 1, self->physics.block_size);
    self->bodies = gait_allocate(self->allocator, count, sizeof *self->bodies);
    self->sleepers.items = gait_allocate(self->allocator, count, sizeof(gait_bvh_item));
    self->awake_tree.items = gait_allocate(self->allocator, count, sizeof(gait_bvh_item));
    if (!self->physics.block || !self->bodies || !self->sleepers.items || !self->awake_tree.items ||
        !GAIT_RESERVE(self->allocator, self->movers, 1)) {
        return false;
    }
    self->motor_speeds = (double *)((gait_body_memory *)self->physics.block + count);
    self->shoves = (gait_shove_memory *)(self->motor_speeds + level->joints.count);
    for (uint32_t i = 0; i < count; i++) {
        add_body(self, i);
    }
    for (uint32_t i = 0; i < level->joints.count; i++) {
        add_joint(self, i);
    }
    gait_list_movers(self);
    self->solver = gait_create_solver(self);
    if (self->solver) {
        gait_board_movers(self);
    }
    return self->solver && !self->ran_out_of_memory;
}

static gait_physics *create_like(const gait_physics *physics, const gait_allocator *allocator, const gait_scene *scene,
                                 gait_error *error) {
    return gait_ode_physics(allocator, scene, ((const gait_dynamics *)physics)->gravity_z, error);
}

gait_physics *gait_ode_physics(const gait_allocator *allocator, const gait_scene *scene, double gravity_z,
                               gait_error *error) {
    if (!gait_load_ode(error)) {
        return NULL;
    }
    gait_dynamics *self = gait_allocate(allocator, 1, sizeof *self);
    if (self) {
        *self = (gait_dynamics){.physics = {"ode", true, step, get, set, add_force, add_impulse, set_motor, load,
                                            destroy, .create_like = create_like},
                                .allocator = allocator,
                                .scene = scene,
                                .level = scene->level,
                                .gravity_z = gravity_z,
                                .dt = 1 / LEAST_STEP_RATE};
        if (populate(self)) {
            return &self->physics;
        }
        destroy(&self->physics);
    }
    gait_fail_memory(error);
    return NULL;
}

bool gait_world_simulate_bodies(gait_world *world, double gravity_z, gait_error *error) {
    if (!world || !(fabs(gravity_z) <= 1e6)) {
        return gait_fail(error, "simulated bodies need a world, and a gravity of at most 1,000,000 cm/s^2");
    }
    if (world->def.level->bodies.count == 0) {
        return true;
    }
    gait_physics *physics = gait_ode_physics(&world->allocator, &world->scene, gravity_z, error);
    return physics && gait_world_set_physics(world, physics, error);
}
