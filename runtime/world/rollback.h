/* Saving, restoring and hashing a world, which gait.h declares, and the check that they are complete. */
#pragma once

#include "world/world.h"

/* Steps, rewinds, and steps again with cold caches. If the two results differ, the error names the tick, the
 * character, the first field that differs and both values. */
bool gait_world_step_checked(gait_world *world, gait_error *error);
