/* Rigid bodies that Gait simulates, with ODE. This call is in the library gait-adapters. */
#ifndef GAIT_DYNAMICS_H
#define GAIT_DYNAMICS_H

#include "gait/bodies.h"

#ifdef __cplusplus
extern "C" {
#endif

/* From now on the bodies have joints, sleep and buoyancy, and collide with each other, the scene and the characters.
 * Call it before the first step. `gravity_z` is in cm/s^2. ODE allocates for itself, and its results may differ between
 * machines. */
bool gait_world_simulate_bodies(gait_world *world, double gravity_z, gait_error *error);

#ifdef __cplusplus
}
#endif

#endif
