#pragma once

#include "world/physics.h"

/* Rigid bodies on ODE, with joints, sleeping, and collision against each other and the level's still geometry. ODE
 * allocates for itself, and its results may differ between machines. `gravity_z` is in cm/s^2. */
gait_physics *gait_ode_physics(const gait_allocator *allocator, const gait_level *level, double gravity_z,
                               gait_error *error);
