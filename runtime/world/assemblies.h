/* A world's rigid bodies. Their poses are recorded, so that a predicted character which runs a tick again, or late,
 * meets them where they were. */
#pragma once

#include "world/physics.h"
#include "world/world.h"

/* The world takes over the physics, also on failure. Without this call the bodies stay at rest. */
bool gait_world_set_physics(gait_world *world, gait_physics *physics, gait_error *error);
/* Gives it the kinematic backend, unless it has one. */
bool gait_world_need_physics(gait_world *world, gait_error *error);
/* Steps the bodies to the world's tick, which has just begun. The characters' weight and pushing act on them. */
void gait_advance_assemblies(gait_world *world);
/* Takes the poses of the world's tick from the physics. */
void gait_record_poses(gait_world *world);
/* By body, for a tick that the record holds. */
gait_transform *gait_poses_at(const gait_world *world, int64_t tick);
/* The pose is that of the world's tick, though a host may have set the next one. */
gait_rigid_state gait_body_state(const gait_world *world, uint32_t body);
void gait_wake_bodies_near(gait_world *world, gait_vec3 center, double radius);
/* Puts a body somewhere without sweeping it there, and wakes whatever it may have held up. */
void gait_place_body(gait_world *world, uint32_t body, const gait_rigid_state *state);
/* For a client that learns its server's tick: moves the world's clock there, and leaves the bodies where they are. */
void gait_skip_assemblies_to(gait_world *world, int64_t tick);
void gait_free_assemblies(gait_world *world);

/* The bodies' part of a saved world. Its size is 0 in a level without any, and the other three are then not called. */
size_t gait_saved_bodies_size(const gait_world *world);
void gait_save_bodies(const gait_world *world, void *memory);
/* False if the world has been given another backend since. */
bool gait_can_restore_bodies(const gait_world *world, const void *memory);
/* The world's tick must be the saved one already. */
void gait_restore_bodies(gait_world *world, const void *memory);
