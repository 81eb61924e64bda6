/* The slot arrays of a block. Unused slots are most of a character's state, so copies pass over them. */
#pragma once

#include <string.h>

#include "core/fields.h"

/* Closes the gap, and zeroes the freed slot so that equal states have equal bits. */
void gait_remove_slot(void *slots, int32_t *count, int index, size_t slot_size);

/* Zeroes the unused slots. An array whose count is out of range is emptied. */
void gait_mend_slots(const gait_table *table, void *block);

static inline uint32_t gait_slot_count(const gait_slot_array *array, const uint8_t *block) {
    return *(const uint32_t *)(block + array->count_offset);
}

/* In bytes. */
static inline size_t gait_slots_used(const gait_slot_array *array, const uint8_t *block) {
    const uint32_t count = gait_slot_count(array, block);
    return (size_t)(count < array->capacity ? count : array->capacity) * array->slot_size;
}

/* Goes through a block's fields, and passes over its unused slots. Start with `table` and `block` set. */
typedef struct gait_field_walk {
    const gait_table *table;
    const uint8_t *block;
    const gait_field *field;
    size_t end; /* the offset at which the used part of `field` ends */
    uint32_t next, arrays_begun;
} gait_field_walk;

static inline bool gait_next_used_field(gait_field_walk *walk) {
    const gait_table *table = walk->table;
    const gait_slot_array *arrays = table->slot_arrays.items;
    while (walk->next < table->fields.count) {
        const bool has_more_arrays = walk->arrays_begun < table->slot_arrays.count;
        if (has_more_arrays && walk->next == arrays[walk->arrays_begun].first_field) {
            walk->arrays_begun++;
            continue;
        }
        const gait_slot_array *array = walk->arrays_begun ? &arrays[walk->arrays_begun - 1] : NULL;
        const size_t used_end = array ? array->offset + gait_slots_used(array, walk->block) : SIZE_MAX;
        walk->field = &table->fields.items[walk->next++];
        if (walk->field->offset < used_end) {
            walk->end = walk->field->offset + gait_field_size(walk->field);
            walk->end = walk->end < used_end ? walk->end : used_end;
            return true;
        }
        walk->next = has_more_arrays ? arrays[walk->arrays_begun].first_field : table->fields.count;
    }
    return false;
}

static inline void gait_copy_used_slots(const gait_slot_array *array, uint8_t *to, const uint8_t *from) {
    memcpy(to + array->offset, from + array->offset, gait_slots_used(array, from));
}

/* For copies that pass over the records too. */
static inline gait_table gait_without_records(const gait_table *table) {
    gait_table rest = *table;
    rest.slot_arrays.count -= rest.record_count;
    rest.record_count = 0;
    return rest;
}

/* Leaves the unused slots of `to` as they were, so it is only good for gait_load_block. The table must have slots. */
static inline void gait_store_block(const gait_table *table, void *to, const void *from) {
    const gait_slot_array *first = table->slot_arrays.items, *end = first + table->slot_arrays.count;
    for (const gait_slot_array *array = first + 1; array < end; array++) {
        if (gait_slot_count(array, from) != 0) {
            gait_copy_used_slots(array, to, from);
        }
    }
    memcpy(to, from, first->offset + gait_slots_used(first, from));
}

/* Zeroes the slots of `to` if a copy of `from` would not cover them all. */
static inline void gait_clear_surplus_slots(const gait_slot_array *array, uint8_t *to, const uint8_t *from) {
    if (gait_slot_count(array, to) > gait_slot_count(array, from)) {
        memset(to + array->offset, 0, gait_slots_used(array, to));
    }
}

/* `to` must be a whole block, and is one afterwards. */
static inline void gait_load_block(const gait_table *table, void *to, const void *from) {
    const gait_slot_array *first = table->slot_arrays.items, *end = first + table->slot_arrays.count;
    for (const gait_slot_array *array = first + 1; array < end; array++) {
        if ((gait_slot_count(array, to) | gait_slot_count(array, from)) != 0) {
            gait_clear_surplus_slots(array, to, from);
            gait_copy_used_slots(array, to, from);
        }
    }
    gait_clear_surplus_slots(first, to, from);
    memcpy(to, from, first->offset + gait_slots_used(first, from));
}

/* A block without its unused slots, and so a small part of its size. What lies before the slots keeps its offset. */
typedef GAIT_ARRAY(uint8_t) gait_packed;

/* False without memory. */
bool gait_pack_block(const gait_allocator *allocator, const gait_table *table, gait_packed *packed, const void *block);
/* Returns the bytes written, which are at most those of a whole block. */
size_t gait_pack_block_into(const gait_table *table, void *memory, const void *block);
/* `block` must be a whole one, and is one afterwards. */
void gait_unpack_block(const gait_table *table, void *block, const gait_packed *packed);
bool gait_matches_packed(const gait_table *table, const void *block, const gait_packed *packed);
/* These two are the halves of unpacking that concern the slots: call one before the counts change, and one after. */
void gait_clear_used_slots(const gait_table *table, void *block);
void gait_unpack_slots(const gait_table *table, void *block, const gait_packed *packed);

/* In bytes. */
static inline size_t gait_size_before_slots(const gait_table *table) {
    return table->slot_arrays.items[0].offset;
}
