/* The client's side of prediction, for any transport. Each tick: step the world, then record, send and receive.
 *
 * The character's event log stays the host's one source. A replay adds only the events that are new, an
 * `event_retracted` (event, predicted_tick) for each that it undoes, and a `corrected` that explains it. */
#pragma once

#include "gait/connection.h"
#include "net/changes.h"
#include "net/protocol.h"
#include "world/world.h"

typedef struct gait_client gait_client;

typedef struct gait_client_def {
    gait_character *character;
    const gait_changes *changes; /* or NULL */
    bool needs_state;            /* it is joining: it must not tick until gait_client_is_ready */
} gait_client_def;

gait_client *gait_client_create(const gait_client_def *def, gait_error *error);
void gait_client_destroy(gait_client *client);
bool gait_client_is_ready(const gait_client *client);
gait_client_counts gait_client_counts_of(const gait_client *client);

/* These two go right before and right after the world's step. */
void gait_client_prepare(gait_client *client);
void gait_client_record(gait_client *client);
/* The state as the last tick left it, before anything that the host has done since. */
const gait_state *gait_client_recorded_state(const gait_client *client);
int64_t gait_client_acknowledged_tick(const gait_client *client);
/* Empty when there is nothing to send; valid until the next call. */
gait_bytes gait_client_send(gait_client *client);
/* For snapshots and their acknowledgements, which share the counts and the budget of the moves. */
void gait_client_count_other_traffic(gait_client *client, uint32_t bytes_up, uint32_t bytes_down);
/* Fails only when a script does, during a replay. A bad packet is counted and dropped. */
bool gait_client_receive(gait_client *client, gait_bytes packet, gait_error *error);

/* How far corrections have moved the character since the last call; for smoothing. */
gait_vec3 gait_client_take_shift(gait_client *client);
/* How fast to tick, around 1, so as to keep in step with the server's clock. */
double gait_client_time_scale(const gait_client *client);
