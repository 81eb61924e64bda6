/* Saving, restoring and hashing a world. A saved state is for rollback in memory; it is not a file format. */
#pragma once

#include "world/world.h"

typedef struct gait_saved {
    int64_t tick;
    uint32_t character_count;
    uint64_t last_serial;
    uint64_t blocks[]; /* each character's state */
} gait_saved;

size_t gait_saved_size(const gait_world *world);
void gait_world_save(const gait_world *world, gait_saved *saved);
/* Characters spawned since are removed. Events stay: which of them still count is for the host to say. */
bool gait_world_restore(gait_world *world, const gait_saved *saved, gait_error *error);
uint64_t gait_world_hash(const gait_world *world);

/* Steps, rewinds, and steps again with cold caches. If the two results differ, the error names the tick, the
 * character, the first field that differs and both values. */
bool gait_world_step_checked(gait_world *world, gait_error *error);
