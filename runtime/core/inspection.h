/* Checks on a block that came from outside. One that fails says which field is wrong, and what would be right. */
#pragma once

#include "core/fields.h"

typedef struct gait_inspection {
    const gait_table *table;
    const uint8_t *block;
    gait_error *error;
} gait_inspection;

/* `stored` points into the block. Writes the quoted name of the field there, then the message. Returns false. */
bool gait_refuse_field(const gait_inspection *on, const void *stored, const char *format, ...) GAIT_FORMATS(3);

bool gait_expect_range(const gait_inspection *on, const void *stored, double value, double low, double high);
#define GAIT_EXPECT_RANGE(on, member, low, high)                                                                       \
    gait_expect_range(on, &(member), (double)(member), (double)(low), (double)(high))
bool gait_expect_length(const gait_inspection *on, const gait_vec3 *stored, double shortest, double longest);

/* Whether each slot array's count is in range, and each unused slot zero. It must pass before the block is copied. */
bool gait_expect_sound_slots(const gait_inspection *on);
