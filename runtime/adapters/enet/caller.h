/* A client's end of UDP: one connection, on a socket of its own. Nothing here waits past its deadline. */
#pragma once

#include "adapters/enet/wire.h"

/* It must not move once open. */
typedef struct gait_caller {
    gait_wire wire;
    uint32_t start;
    bool is_admitted, has_ended;
    gait_error ending; /* why */
} gait_caller;

/* Begins the handshake. `start` is an index among the level's. Close the caller even if this fails. */
bool gait_caller_open(gait_caller *caller, const gait_endpoint_def *def, uint32_t start, gait_error *error);
/* Says goodbye. */
void gait_caller_close(gait_caller *caller);
/* Carries the handshake on, and waits until the deadline (by gait_clock_seconds) for a packet. That is empty if none
 * came, and valid until the caller is next used. Fails once the connection is refused, closed or silent. */
bool gait_caller_receive(gait_caller *caller, double deadline, gait_bytes *packet, gait_error *error);
/* An empty packet is not sent. */
void gait_caller_send(gait_caller *caller, gait_bytes packet);
