/* Showing what snapshots say: other players, and assemblies either played back or simulated and steered. */
#pragma once

#include "net/snapshots/receiver.h"
#include "world/world.h"

/* The mode that will be used. Without dynamics, Remote Dynamic falls back to playback, and `notice` says so. */
gait_remote_mode gait_usable_remote_mode(gait_remote_mode wanted, const gait_physics *physics, gait_error *notice);
/* Call before each step of the client's world, which must have physics: a backend without dynamics for playback. */
void gait_drive_remote_bodies(const gait_receiver *receiver, gait_world *world);

/* As of the newest snapshot, or smoothed as playback shows it. False before the first has come. */
bool gait_remote_body(const gait_receiver *receiver, uint32_t body, bool is_smoothed, gait_body_replica *replica,
                      int64_t *tick);
bool gait_remote_character(const gait_receiver *receiver, int32_t id, bool is_smoothed, gait_character_replica *replica,
                           int64_t *tick);
