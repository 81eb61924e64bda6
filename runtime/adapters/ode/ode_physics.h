#pragma once

#include "world/physics.h"

/* Rigid bodies with joints, sleep and buoyancy, which collide with each other and the scene. ODE solves
 * their contacts and joints; it allocates for itself, and its results may differ between machines. `gravity_z` is in
 * cm/s^2. */
gait_physics *gait_ode_physics(const gait_allocator *allocator, const gait_scene *scene, double gravity_z,
                               gait_error *error);
