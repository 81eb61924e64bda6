/* Whether a capsule can have got from one place to another without passing through a surface. */
#pragma once

#include "tools/survey.h"

/* In a piece's coordinates. Both ends are clear of it. */
typedef struct gait_trip {
    gait_vec3 from, to; /* the feet */
    gait_vec3 up;       /* along the capsule, of length 1 */
    double radius, half_height;
    double longest; /* cm that its path may have had, bends included */
    uint32_t ignored_channels;
} gait_trip;

static inline gait_segment gait_spine_on_trip(const gait_trip *trip, gait_vec3 feet) {
    return (gait_segment){v3_add_scaled(feet, trip->up, trip->radius),
                          v3_add_scaled(feet, trip->up, 2 * trip->half_height - trip->radius)};
}

/* Sets `barrier` to a solid that the straight path runs into if no path leads round it, and otherwise to 0. A trip of
 * over 100 radii is not judged. Returns false when memory runs out. */
bool gait_find_barrier(const gait_allocator *allocator, const gait_piece *piece, const gait_trip *trip,
                       int32_t *barrier);
