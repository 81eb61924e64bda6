/* The hashes that a handshake compares. They cover what was loaded, so paths and line ends play no part. */
#pragma once

#include "adapters/enet/handshake.h"
#include "world/world.h"

/* `sources` is the text of the scripts, and `other_settings` whatever else of the host's changes movement. */
gait_terms gait_terms_of(const gait_world_def *world, const void *params, gait_bytes sources,
                         gait_bytes other_settings);
