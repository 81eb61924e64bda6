/* What a host did to a character between two ticks, such as a launch, kept so that a replay can do it again. No change
 * ever crosses the wire. */
#pragma once

#include "core/slots.h"
#include "movement/character.h"

typedef struct gait_change {
    int64_t tick;
    gait_packed before, after;
} gait_change;

typedef GAIT_ARRAY(gait_change) gait_changes;

/* `after` is a whole block. False without memory. */
bool gait_add_change(const gait_allocator *allocator, gait_changes *changes, const gait_table *table, int64_t tick,
                     const gait_packed *before, const void *after);
bool gait_has_change_at(const gait_changes *changes, int64_t tick);
/* Writes the fields that were changed at this tick. */
void gait_apply_changes(const gait_changes *changes, const gait_library *library, int64_t tick, void *block);
void gait_forget_changes_before(const gait_allocator *allocator, gait_changes *changes, int64_t tick);
void gait_free_changes(const gait_allocator *allocator, gait_changes *changes);
