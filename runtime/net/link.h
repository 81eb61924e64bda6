/* One direction of a simulated network. It is seeded, so a run repeats exactly. */
#pragma once

#include "core/payload.h"
#include "gait/connection.h"
#include "gait/memory.h"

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

bool gait_check_link_conditions(const gait_link_conditions *conditions, gait_error *error);
/* An empty packet is not sent. False without memory. */
bool gait_link_send(gait_link *link, const gait_link_conditions *conditions, double now, gait_bytes packet);
/* The next packet that is due, or an empty one. Valid until the next call. */
gait_bytes gait_link_receive(gait_link *link, double now);
void gait_link_free(gait_link *link);
