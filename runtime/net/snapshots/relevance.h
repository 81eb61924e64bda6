/* Which characters matter most to a client, by their distance from its own and by their tier. */
#pragma once

#include "net/snapshots/source.h"

/* `groups` are those that have places, which must be fewer than the world's characters. Replaces each that is no longer
 * among the `count` that matter most. False without memory. */
bool gait_choose_replicas(const gait_source *source, int32_t own_id, uint32_t *groups, uint32_t count);
/* Whether a character is so far away that the low tier will do. */
bool gait_is_far(const gait_source *source, int32_t own_id, uint32_t group, bool was_far);
