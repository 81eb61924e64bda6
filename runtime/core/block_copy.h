/* Copying a block without its unused slots, which are most of a character's state. The table must have slots. */
#pragma once

#include <string.h>

#include "core/fields.h"

static inline size_t gait_slots_used(const gait_slot_array *array, const uint8_t *block) {
    return (size_t) * (const int32_t *)(block + array->count_offset) * array->slot_size;
}

/* Leaves the unused slots of `to` as they were, so it is only good for gait_load_block. */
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
