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
/* Where the viewer's client shows another character; without a receiver or a snapshot, where it is. */
gait_vec3 gait_position_shown(const gait_receiver *receiver, const gait_character *viewer, int32_t other_id);
/* gait_drive_remote_bodies for a client that joined late: poses are kept by its character's tick, the server's. */
void gait_follow_server_bodies(const gait_receiver *receiver, const gait_character *character);
