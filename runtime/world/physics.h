/* What simulates a level's rigid bodies. Units are the runtime's: cm, kg, seconds; spin is in radians a second. */
#pragma once

#include "collision/geometry.h"

typedef struct gait_rigid_state {
    gait_transform transform;
    gait_vec3 velocity, spin;
    bool is_asleep;
} gait_rigid_state;

typedef struct gait_physics gait_physics;

struct gait_physics {
    const char *name;
    bool has_dynamics;
    bool (*step)(gait_physics *physics, double dt); /* false without memory */
    gait_rigid_state (*get)(const gait_physics *physics, uint32_t body);
    void (*set)(gait_physics *physics, uint32_t body, const gait_rigid_state *state);
    /* For the next step. These two do nothing without dynamics. */
    void (*add_force)(gait_physics *physics, uint32_t body, gait_vec3 force, gait_vec3 at);
    void (*set_motor)(gait_physics *physics, uint32_t joint, double degrees_a_second);
    void (*destroy)(gait_physics *physics);
};

/* No forces, contacts or joints: a body goes where it is put, and on at the velocity that it is given. */
gait_physics *gait_kinematic_physics(const gait_allocator *allocator, const gait_level *level, gait_error *error);
