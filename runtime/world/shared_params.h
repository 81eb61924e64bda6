/* Characters that are spawned one after another with the same native parameters share one copy of them, which a large
 * crowd then finds in the cache. */
#pragma once

#include "world/world.h"

/* The native part of a parameter block; NULL without memory. */
const gait_params *gait_share_params(gait_world *world, const void *block);
/* Takes NULL too. */
void gait_release_params(gait_world *world, const gait_params *params);
