/* A server's snapshots to one client. Each chunk has a baseline of its own, so a lost packet spoils no other.
 *
 * A client has a *place* for each assembly, and a fixed number of them for characters. Those go to the ones that matter
 * most to it, so its bytes and its share of the server's memory do not grow with the world. */
#pragma once

#include "gait/connection.h"
#include "net/snapshots/outbox.h"
#include "net/snapshots/source.h"

typedef struct gait_snapshot_counts {
    uint64_t fulls, deltas;
    uint64_t reasons[GAIT_FULL_REASONS]; /* of the full ones */
    uint64_t items;                      /* bodies and characters written */
    uint64_t bits;                       /* without the packets' own headers */
} gait_snapshot_counts;

typedef struct gait_sender gait_sender;

/* `own_id` is the client's character, which it predicts and is not sent; or 0. */
gait_sender *gait_sender_create(const gait_source *source, int32_t own_id, gait_error *error);
void gait_sender_destroy(gait_sender *sender);

/* Call once after each capture. Gives the sink the packets that are due. False if it fails, or without memory. */
bool gait_sender_send(gait_sender *sender, gait_packet_sink *sink, void *context);
/* Returns whether the packet was a sound acknowledgement of snapshots. */
bool gait_sender_receive(gait_sender *sender, gait_bytes packet);

gait_snapshot_counts gait_sender_counts(const gait_sender *sender, uint32_t group);
/* Lag compensation: where the client showed another character while it simulated this tick of its own. */
gait_vec3 gait_position_seen_by(const gait_sender *sender, int64_t client_tick, int32_t other_id);
