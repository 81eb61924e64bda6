#include "core/slots.h"

void gait_remove_slot(void *slots, int32_t *count, int index, size_t slot_size) {
    uint8_t *bytes = slots;
    size_t last = (size_t)-- * count;
    memmove(bytes + index * slot_size, bytes + (index + 1) * slot_size, (last - index) * slot_size);
    memset(bytes + last * slot_size, 0, slot_size);
}

static bool is_count_in_range(const gait_slot_array *array, const uint8_t *block) {
    return array->is_optional || gait_slot_count(array, block) <= array->capacity;
}

static size_t whole_size(const gait_slot_array *array) {
    return (size_t)array->capacity * array->slot_size;
}

void gait_mend_slots(const gait_table *table, void *block) {
    uint8_t *bytes = block;
    for (uint32_t i = 0; i < table->slot_arrays.count; i++) {
        const gait_slot_array *array = &table->slot_arrays.items[i];
        if (!is_count_in_range(array, bytes)) {
            *(int32_t *)(bytes + array->count_offset) = 0;
        }
        const size_t used = gait_slots_used(array, bytes);
        memset(bytes + array->offset + used, 0, whole_size(array) - used);
    }
}

static size_t packed_size(const gait_table *table, const uint8_t *block) {
    const gait_slot_array *array = table->slot_arrays.items, *end = array + table->slot_arrays.count;
    size_t size = array->offset;
    for (; array < end; array++) {
        if (gait_slot_count(array, block) != 0) {
            size += gait_slots_used(array, block);
        }
    }
    return size;
}

static void pack(const gait_table *table, uint8_t *to, const uint8_t *block, size_t size) {
    const gait_slot_array *array = table->slot_arrays.items;
    for (size_t at = array->offset; at < size; at += gait_slots_used(array++, block)) {
        memcpy(to + at, block + array->offset, gait_slots_used(array, block));
    }
    memcpy(to, block, gait_size_before_slots(table));
}

size_t gait_pack_block_into(const gait_table *table, void *memory, const void *block) {
    const size_t size = packed_size(table, block);
    pack(table, memory, block, size);
    return size;
}

bool gait_pack_block(const gait_allocator *allocator, const gait_table *table, gait_packed *packed, const void *block) {
    const size_t size = packed_size(table, block);
    if (size > packed->capacity) { /* no more than it needs, since there are so many */
        uint8_t *larger = gait_resize(allocator, packed->items, size);
        if (!larger) {
            return false;
        }
        *packed = (gait_packed){larger, 0, (uint32_t)size};
    }
    packed->count = (uint32_t)size;
    pack(table, packed->items, block, size);
    return true;
}

void gait_clear_used_slots(const gait_table *table, void *block) {
    const gait_slot_array *first = table->slot_arrays.items, *end = first + table->slot_arrays.count;
    for (const gait_slot_array *array = first; array < end; array++) {
        if (gait_slot_count(array, block) != 0) {
            memset((uint8_t *)block + array->offset, 0, gait_slots_used(array, block));
        }
    }
}

void gait_unpack_slots(const gait_table *table, void *block, const gait_packed *packed) {
    const gait_slot_array *array = table->slot_arrays.items;
    for (size_t at = array->offset; at < packed->count; at += gait_slots_used(array++, packed->items)) {
        memcpy((uint8_t *)block + array->offset, packed->items + at, gait_slots_used(array, packed->items));
    }
}

void gait_unpack_block(const gait_table *table, void *block, const gait_packed *packed) {
    gait_clear_used_slots(table, block);
    memcpy(block, packed->items, gait_size_before_slots(table));
    gait_unpack_slots(table, block, packed);
}

bool gait_matches_packed(const gait_table *table, const void *block, const gait_packed *packed) {
    const gait_slot_array *array = table->slot_arrays.items;
    bool matches = memcmp(block, packed->items, array->offset) == 0;
    for (size_t at = array->offset; matches && at < packed->count; at += gait_slots_used(array++, block)) {
        matches =
            memcmp((const uint8_t *)block + array->offset, packed->items + at, gait_slots_used(array, block)) == 0;
    }
    return matches;
}
