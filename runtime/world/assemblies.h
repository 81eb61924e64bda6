/* A world's rigid bodies. They are the one thing that is not a pure function of the tick, so their poses are recorded:
 * a tick that is run again meets them where they were, and does not push them twice. */
#pragma once

#include "world/physics.h"
#include "world/world.h"

#define GAIT_POSES_KEPT 4.0 /* seconds; a world cannot be restored to before that */

/* The world takes over the physics, also on failure. Without this call the bodies stay at rest. */
bool gait_world_set_physics(gait_world *world, gait_physics *physics, gait_error *error);
/* Call after every tick, and the record grows until it reaches this many ticks back. False without memory. */
bool gait_keep_poses(gait_world *world, int64_t ticks);
/* Gives it the kinematic backend, unless it has one. */
bool gait_world_need_physics(gait_world *world, gait_error *error);
/* Brings the bodies up to the world's tick, unless it is a replay. The characters' weight and pushing act on them. */
void gait_advance_assemblies(gait_world *world);
/* The pose is that of the world's tick, which after a restore is a recorded one; the rest is the backend's newest. */
gait_rigid_state gait_body_state(const gait_world *world, uint32_t body);
/* Puts a body somewhere without sweeping it there, and wakes whatever it may have held up. */
void gait_place_body(gait_world *world, uint32_t body, const gait_rigid_state *state);
/* For a client that learns its server's tick: moves the world's clock there, and leaves the bodies where they are. */
void gait_skip_assemblies_to(gait_world *world, int64_t tick);
void gait_free_assemblies(gait_world *world);
