/* Changes that a game makes to a character on both ends at the same tick, such as a scripted launch. The server never
 * takes these from the wire: a host that owns both ends shares one list between them. */
#pragma once

#include "movement/character.h"

typedef struct gait_change {
    int64_t tick;
    uint8_t *blocks; /* the state before it, then after */
} gait_change;

typedef GAIT_ARRAY(gait_change) gait_changes;

/* Notes how the character differs from `before`, if it does. False without memory. */
bool gait_note_change(gait_changes *changes, const gait_character *character, const void *before);
/* Writes the fields that were changed at the character's tick. `changes` may be NULL. */
void gait_apply_changes(const gait_changes *changes, gait_character *character);
void gait_forget_changes_before(gait_changes *changes, const gait_allocator *allocator, int64_t tick);
