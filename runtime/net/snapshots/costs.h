/* What a delta holds, and whether it is worth sending. */
#pragma once

#include "net/snapshots/history.h"

/* Whatever has changed since the baseline, less the sleepers whose rest the client is known to have. */
static inline uint64_t gait_dirty_items(const gait_source *source, const gait_source_chunk *now,
                                        const gait_history *own, const gait_policy *policy) {
    const uint64_t dirty = gait_changed_since(source, now, own->baseline.tick);
    const bool spares_sleepers = policy->sync_mode == GAIT_SYNC_ACCUMULATED_DELTA && policy->suppresses_sleep;
    return spares_sleepers ? dirty & (~now->asleep | gait_changed_since(source, now, own->acknowledged_tick)) : dirty;
}

/* Whether the bits of a group's delta over those of a full snapshot reach the policy's ratio, which is above 0.
 * `histories` are the client's, for the group's chunks. */
bool gait_is_delta_dear(const gait_source *source, const gait_source_group *group, gait_history *const *histories,
                        const gait_policy *policy);
