/* The checker's own index of a level. It reads the stored triangles and hulls, and nothing else of collision's. */
#pragma once

#include "scene/level.h"
#include "tools/distance.h"
#include "tools/grid.h"

/* Geometry that moves as one: everything that stands still, or one mover. Its coordinates are those it was built in. */
typedef struct gait_piece {
    const gait_level *level;
    gait_owner owner; /* 0 for the still one */
    const gait_chunk *chunk;
    const gait_stored_triangles *triangles;
    gait_grid triangle_grid, hull_grid;
} gait_piece;

typedef struct gait_survey {
    gait_allocator allocator;
    const gait_level *level;
    uint32_t piece_count;
    gait_piece pieces[]; /* the still one, then each mover's */
} gait_survey;

typedef struct gait_clearance {
    double distance;
    gait_owner owner; /* 0 when nothing is within the limit */
} gait_clearance;

/* The level must be finished, and outlive the survey. */
gait_survey *gait_survey_create(const gait_allocator *allocator, const gait_level *level, gait_error *error);
void gait_survey_destroy(gait_survey *survey);

/* The distance to the nearest surface, or `limit` if that is less. */
gait_clearance gait_piece_clearance(const gait_piece *piece, gait_segment segment, double limit,
                                    uint32_t ignored_channels);
/* The solid that the point is inside, or 0. */
gait_owner gait_piece_solid_at(const gait_piece *piece, gait_vec3 point, uint32_t ignored_channels);

static inline void gait_corners_of(const gait_stored_triangle *triangle, gait_vec3 corners[3]) {
    for (int i = 0; i < 3; i++) {
        corners[i] = gait_stored_corner(triangle, i);
    }
}

/* The segment that an upright capsule is `radius` around. */
static inline gait_segment gait_spine(gait_vec3 feet, double radius, double half_height) {
    return (gait_segment){v3_raised(feet, radius), v3_raised(feet, 2 * half_height - radius)};
}
