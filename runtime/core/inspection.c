#include "core/inspection.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/slots.h"
#include "gait/base.h"
#include "gait/vectors.h"

/* Padding counts as a part of the field before it. */
static const gait_field *field_at(const gait_table *table, size_t offset) {
    const gait_field *found = table->fields.items;
    for (uint32_t i = 0; i < table->fields.count; i++) {
        const gait_field *field = &table->fields.items[i];
        found = field->offset <= offset && field->offset >= found->offset ? field : found;
    }
    return found;
}

bool gait_refuse_field(const gait_inspection *on, const void *stored, const char *format, ...) {
    const size_t offset = (size_t)((const uint8_t *)stored - on->block);
    const gait_field *field = field_at(on->table, offset);
    char cause[sizeof on->error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const size_t element = (offset - field->offset) / gait_type_size(field->type);
    return field->length ? gait_fail(on->error, "'%s[%zu]' %s", field->name, element + 1, cause)
                         : gait_fail(on->error, "'%s' %s", field->name, cause);
}

bool gait_expect_range(const gait_inspection *on, const void *stored, double value, double low, double high) {
    return (value >= low && value <= high) ||
           gait_refuse_field(on, stored, "must be from %.16g to %.16g, not %.16g", low, high, value);
}

bool gait_expect_length(const gait_inspection *on, const gait_vec3 *stored, double shortest, double longest) {
    const double length = v3_length(*stored);
    return (length >= shortest && length <= longest) ||
           gait_refuse_field(on, stored, "must have a length from %.10g to %.10g, not %.10g", shortest, longest,
                             length);
}

static bool expect_sound_array(const gait_inspection *on, const gait_slot_array *array) {
    const int32_t *count = (const void *)(on->block + array->count_offset);
    if (!array->is_optional && !GAIT_EXPECT_RANGE(on, *count, 0, array->capacity)) {
        return false;
    }
    const uint8_t *slots = on->block + array->offset;
    for (size_t at = gait_slots_used(array, on->block); at < (size_t)array->capacity * array->slot_size; at++) {
        if (slots[at] != 0) {
            return gait_refuse_field(on, slots + at, "must be 0 or left out, since '%s' leaves it unused",
                                     field_at(on->table, array->count_offset)->name);
        }
    }
    return true;
}

bool gait_expect_sound_slots(const gait_inspection *on) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < on->table->slot_arrays.count; i++) {
        ok = expect_sound_array(on, &on->table->slot_arrays.items[i]);
    }
    return ok;
}
