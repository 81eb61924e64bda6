/* The replicated fields. They are in a header so that the coder is compiled for them. An item's first eight values are
 * two quads, each of numbers and then booleans. The first is full, and no field lies in both. The other fields come
 * after all of those, and are never extrapolated. */
#pragma once

#include "net/snapshots/records.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define CLANG_SANITIZES
#endif
#endif

/* For a function that takes a layout, so that it is unrolled into straight code for each. With a sanitizer's checks in
 * every copy, that would take over half a minute to compile. */
#if defined(__SANITIZE_ADDRESS__) || defined(CLANG_SANITIZES)
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif

#define REPLICATED(owner, member, TYPE, count, steps)                                                                  \
    { {#member, GAIT_##TYPE, .offset = offsetof(owner, member), .length = (count)}, steps }

enum { GAIT_ROTATION_STEPS = 512 }; /* for each part of a quaternion, which keeps a rotation within 0.23 degree */

/* Positions to 1 mm. */
static const gait_replicated_field BODY_FIELDS[] = {
    REPLICATED(gait_body_replica, position, NUMBER, 3, 10),
    REPLICATED(gait_body_replica, is_asleep, BOOLEAN, 1, 0),
    REPLICATED(gait_body_replica, rotation, NUMBER, 4, GAIT_ROTATION_STEPS),
};

static const gait_replicated_field CHARACTER_FIELDS[] = {
    REPLICATED(gait_character_replica, position, NUMBER, 3, 10),
    REPLICATED(gait_character_replica, is_asleep, BOOLEAN, 1, 0),
    REPLICATED(gait_character_replica, yaw, NUMBER, 1, 4),
    REPLICATED(gait_character_replica, frame, NUMBER, 1, 8),
    REPLICATED(gait_character_replica, mode, INT32, 1, 0),
    REPLICATED(gait_character_replica, flags, BITS, 1, 0),
    REPLICATED(gait_character_replica, montage, INT32, 1, 0),
    REPLICATED(gait_character_replica, identity, BITS, 1, 0),
    REPLICATED(gait_character_replica, carrier, INT32, 1, 0),
    REPLICATED(gait_character_replica, tags, BITS, GAIT_REPLICATED_TAGS, 0),
    REPLICATED(gait_character_replica, tilt, NUMBER, 4, 1024),
    REPLICATED(gait_character_replica, radius, NUMBER, 1, 10),
    REPLICATED(gait_character_replica, half_height, NUMBER, 1, 10),
    REPLICATED(gait_character_replica, pitch, NUMBER, 1, 4),
};

/* Places among a character's values. Its posture is the last four fields. */
enum { GAIT_FLAGS_VALUE = 7, GAIT_FIRST_POSTURE_VALUE = GAIT_CHARACTER_VALUES - 7 };

#define BODY_LAYOUT                                                                                                    \
    { BODY_FIELDS, GAIT_COUNT_OF(BODY_FIELDS), GAIT_BODY_VALUES, true }
#define CHARACTER_LAYOUT                                                                                               \
    { CHARACTER_FIELDS, GAIT_COUNT_OF(CHARACTER_FIELDS), GAIT_CHARACTER_VALUES, false }

/* Copies of gait_body_layout and gait_character_layout that the compiler can see into. */
static const gait_layout BODY = BODY_LAYOUT, CHARACTER = CHARACTER_LAYOUT;
