/* From a host's definition to what either end of the wire needs. */
#pragma once

#include "adapters/enet/wire.h"
#include "gait/memory.h"
#include "gait/udp.h"

/* What the endpoint and `params` point to is copied into the arena. */
bool gait_read_udp_def(const gait_world *world, const gait_udp_def *def, gait_arena *arena, gait_endpoint_def *endpoint,
                       const void **params, gait_error *error);
