/* Fills one client's packets with chunks, numbers them, and notes which have arrived. */
#pragma once

#include "net/snapshots/encoder.h"

enum { GAIT_PACKETS_REMEMBERED = 1024 };

typedef bool gait_packet_sink(void *context, gait_bytes packet);

/* Zero it, and set the encoder and a sequence of at least 65536. Set the sink before each use. */
typedef struct gait_outbox {
    uint64_t sequence;       /* of the packet that is being filled */
    uint64_t newest_arrival; /* a sequence, or 0 */
    uint64_t flushed_bytes;
    gait_chunk_encoder *put_chunk;
    gait_packet_sink *sink;
    void *context;
    gait_bits bits;                                                     /* without data between packets */
    gait_packet_context so_far;                                         /* in this packet */
    uint8_t packet[GAIT_LARGEST_SNAPSHOT_PACKET + GAIT_ROOM_FOR_CHUNK]; /* a chunk may spill */
    uint64_t arrivals[GAIT_PACKETS_REMEMBERED];                         /* sequences, in a ring */
} gait_outbox;

/* Returns the bits that the chunk takes in the packet whose number is now `sequence`, or 0 if the sink fails. */
uint64_t gait_outbox_add(gait_outbox *outbox, int64_t tick, const gait_items *items);
bool gait_outbox_flush(gait_outbox *outbox);
/* `received` has a bit for the packet whose sequence ends in `newest`, and for each before it. */
void gait_outbox_acknowledge(gait_outbox *outbox, uint16_t newest, uint32_t received);

static inline bool gait_has_arrived(const gait_outbox *outbox, uint64_t sequence) {
    return outbox->arrivals[sequence % GAIT_PACKETS_REMEMBERED] == sequence;
}
