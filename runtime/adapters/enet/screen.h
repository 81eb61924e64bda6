/* Looks at a datagram before ENet does. ENet's limit on waiting data counts only payload, so empty reliable commands
 * that arrive out of order, and the maps of fragments, would let a client grow a server's memory. */
#pragma once

#include "core/payload.h"

enum { GAIT_NEW_PEER = 0xFFF };

/* Whether it is whole and has only the commands that Gait sends that way. `peer` gets the index that it is addressed
 * to, or GAIT_NEW_PEER. */
bool gait_screen_datagram(gait_bytes datagram, bool is_for_server, uint32_t *peer);
