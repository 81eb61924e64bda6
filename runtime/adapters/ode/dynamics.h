/* What the parts of the ODE backend share. All that lasts from step to step is in one block of Gait's, and ODE only
 * solves for velocities; so a copy of that block is a complete save. */
#pragma once

#include "adapters/ode/body_tree.h"
#include "adapters/ode/manifold.h"
#include "scene/scene.h"
#include "world/physics.h"

#define GAIT_NO_BODY UINT32_MAX
#define GAIT_FASTEST_RECOVERY 200.0 /* cm/s at which an overlap is undone */

enum { GAIT_CALMS = 2, GAIT_MOST_SHOVES = 32 };

/* A body has stayed near this pose for so long. */
typedef struct gait_calm {
    gait_transform pose;
    double seconds;
} gait_calm;

typedef struct gait_body_memory {
    gait_rigid_state now;
    gait_vec3 force, torque, impulse, angular_impulse; /* for the next tick */
    gait_calm calm[GAIT_CALMS];                        /* nearly still, and swaying on the spot */
} gait_body_memory;

typedef struct gait_dynamic_body {
    const gait_rigid_def *def;
    gait_body_memory *memory;
    gait_vec3 inertia;                 /* kg cm^2, about its own axes */
    double inner_radius, outer_radius; /* of the balls that fit in it and around it */
    uint32_t next_joined;              /* in a ring of the bodies that joints connect */
    bool is_tied_to_world;             /* by a joint of its own */
    bool is_driven;                    /* some motor of its ring is running */

    /* For one step. */
    gait_convex shape;
    gait_box bounds;          /* of all that it may reach */
    gait_vec3 start_velocity; /* before the forces */
    double mass_scale;        /* the solver takes it to be so many times heavier, in water or under a load */
    gait_vec3 way_out;        /* of a jam of bodies that are inside each other; zero if it is in none */
    uint32_t first_level_contact, level_contact_count;
    bool is_wet, meets_character;
    bool is_in_flight; /* dry, unjoined, and touching nothing but characters */
    uint32_t island;   /* a body that it touches or is joined to; the one that names itself stands for the island */
    bool is_held;      /* for an island: something bears its weight */
    bool is_on_mover;  /* likewise: it touches one that is in motion */
    int broken_calms, unfinished_calms; /* likewise: a bit for each kind */
} gait_dynamic_body;

/* An instance, during one step. */
typedef struct gait_moving_solid {
    const gait_solid *solid;
    gait_instance poses;
    bool moves;
} gait_moving_solid;

/* A character that bodies were pushing as the last tick ended. */
typedef struct gait_shove_memory {
    uint64_t character; /* its id, or 0 past the last; this wide so that the block has no padding */
    gait_vec3 velocity, normal;
} gait_shove_memory;

/* A character, during one tick. */
typedef struct gait_figure {
    const gait_obstacle *character;
    gait_vec3 feet, velocity;
    bool is_touched;  /* in this step, by a body that it gives way to */
    gait_vec3 normal; /* of that touch */
    void *solver_body;
} gait_figure;

typedef struct gait_body_contact {
    gait_touch touch;
    uint32_t body, other; /* the other may be GAIT_NO_BODY */
    double friction;
    gait_vec3 surface_velocity;     /* of what is not a body */
    const gait_moving_solid *mover; /* or NULL */
    bool rests_on_character;
    gait_figure *figure; /* a character that gives way, or NULL */
} gait_body_contact;

typedef struct gait_near_triangle {
    gait_triangle triangle; /* its normal is on the body's side */
    double distance;        /* from the body's center */
} gait_near_triangle;

typedef struct gait_dynamics {
    gait_physics physics;
    const gait_allocator *allocator;
    const gait_scene *scene;
    const gait_level *level;
    double gravity_z;
    struct gait_solver *solver;
    gait_dynamic_body *bodies;
    double *motor_speeds;      /* by joint, in degrees a second; part of the block */
    gait_shove_memory *shoves; /* likewise */
    GAIT_ARRAY(gait_figure) figures;
    GAIT_ARRAY(gait_moving_solid) movers; /* all but the bodies, by their owners */
    uint64_t layout;                      /* the scene's, when they were listed */
    gait_body_tree sleepers;
    bool knows_sleepers; /* the tree is up to date */

    /* For one step. */
    double seconds, dt; /* when it starts, and its length */
    GAIT_ARRAY(uint32_t) awake;
    gait_body_tree awake_tree;
    GAIT_ARRAY(gait_body_contact) contacts;
    GAIT_ARRAY(gait_near_triangle) triangles;
    GAIT_ARRAY(gait_touch) touches;
    bool ran_out_of_memory;
} gait_dynamics;

#define GAIT_KEEP(self, array, ...)                                                                                    \
    ((self)->ran_out_of_memory |= !GAIT_PUSH((self)->allocator, (self)->array, __VA_ARGS__))

static inline bool gait_has_joints(const gait_dynamics *self, uint32_t body) {
    return self->bodies[body].is_tied_to_world || self->bodies[body].next_joined != body;
}

static inline gait_vec3 gait_velocity_at(const gait_dynamic_body *body, gait_vec3 point) {
    return gait_point_velocity(&body->memory->now, point);
}

/* How far turning may take a point of the body's surface beyond where its center takes it. */
static inline double gait_turning_reach(const gait_dynamic_body *body, double radians) {
    return gait_min(radians, 1) * (body->outer_radius - body->shape.radius);
}

static inline gait_approach gait_approach_of(const gait_dynamic_body *body, double dt) {
    const gait_rigid_state *now = &body->memory->now;
    return (gait_approach){v3_scale(now->velocity, dt),
                           GAIT_TOUCH_MARGIN + gait_turning_reach(body, v3_length(now->spin) * dt)};
}
