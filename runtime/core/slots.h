/* The slot arrays of a block. Unused slots are most of a character's state, so copies pass over them. */
#pragma once

#include <string.h>

#include "core/fields.h"

/* Closes the gap, and zeroes the freed slot so that equal states have equal bits. */
void gait_remove_slot(void *slots, int32_t *count, int index, size_t slot_size);

/* For a block from outside, before anything copies it: whether each count is in range and each unused slot zero. */
bool gait_are_slots_sound(const gait_table *table, const void *block);
/* Makes it so. An array whose count is out of range is emptied. */
void gait_mend_slots(const gait_table *table, void *block);

static inline size_t gait_slots_used(const gait_slot_array *array, const uint8_t *block) {
    return (size_t) * (const int32_t *)(block + array->count_offset) * array->slot_size;
}

/* Leaves the unused slots of `to` as they were, so it is only good for gait_load_block. The table must have slots. */
static inline void gait_store_block(const gait_table *table, void *to, const void *from) {
    const gait_slot_array *arrays = table->slot_arrays.items, *end = arrays + table->slot_arrays.count;
    for (const gait_slot_array *array = arrays; array < end; array++) {
        const size_t used = gait_slots_used(array, from);
        if (used > 0) {
            memcpy((uint8_t *)to + array->offset, (const uint8_t *)from + array->offset, used);
        }
    }
    memcpy(to, from, arrays->offset);
}

/* `to` must be a whole block, and is one afterwards. */
static inline void gait_load_block(const gait_table *table, void *to, const void *from) {
    const gait_slot_array *arrays = table->slot_arrays.items, *end = arrays + table->slot_arrays.count;
    for (const gait_slot_array *array = arrays; array < end; array++) {
        const size_t used = gait_slots_used(array, from), was_used = gait_slots_used(array, to);
        if (was_used > used) {
            memset((uint8_t *)to + array->offset + used, 0, was_used - used);
        }
        if (used > 0) {
            memcpy((uint8_t *)to + array->offset, (const uint8_t *)from + array->offset, used);
        }
    }
    memcpy(to, from, arrays->offset);
}
