/* One direction of a simulated network. It is seeded, so a run repeats exactly. */
#pragma once

#include "core/payload.h"
#include "gait/memory.h"

typedef struct gait_link_conditions {
    double rtt_ms;    /* each direction takes half */
    double jitter_ms; /* a packet is up to this much early or late, which also reorders */
    double loss;      /* the share of packets */
    double burst;     /* the mean length of a run of lost packets; up to 1 for independent losses */
    double duplicate; /* the share that arrives twice */
    double reorder;   /* the share that is held back behind later ones */
} gait_link_conditions;

typedef struct gait_packet_in_flight {
    double due; /* seconds */
    uint8_t *data;
    uint32_t size;
} gait_packet_in_flight;

typedef struct gait_link {
    const gait_allocator *allocator;
    uint64_t random;
    bool is_in_burst;
    GAIT_ARRAY(gait_packet_in_flight) flying; /* the latest first */
    uint8_t *delivered;
} gait_link;

/* An empty packet is not sent. False without memory. */
bool gait_link_send(gait_link *link, const gait_link_conditions *conditions, double now, gait_bytes packet);
/* The next packet that is due, or an empty one. Valid until the next call. */
gait_bytes gait_link_receive(gait_link *link, double now);
void gait_link_free(gait_link *link);
