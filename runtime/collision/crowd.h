/* The characters' capsules, and a hash grid that finds those in a box. */
#pragma once

#include "collision/triangle.h"

typedef struct gait_body {
    gait_vec3 position; /* the feet */
    double radius, half_height;
    gait_owner base; /* what it stands on; a character is not blocked by its own riders */
    bool blocks;
} gait_body;

typedef struct gait_crowd {
    GAIT_ARRAY(gait_body) bodies;                         /* by character id - 1 */
    GAIT_ARRAY(uint32_t) first_in_bucket, next_in_bucket; /* ids; 0 ends a chain */
    double widest_radius;
    uint32_t blocking_count;
} gait_crowd;

static inline gait_axis gait_capsule_axis(gait_vec3 feet, double radius, double half_height) {
    return (gait_axis){v3_raised(feet, radius), 2 * (half_height - radius)};
}

static inline gait_box gait_capsule_box(gait_vec3 feet, double radius, double half_height) {
    return (gait_box){v3_sub(feet, v3(radius, radius, 0)), v3_add(feet, v3(radius, radius, 2 * half_height))};
}

bool gait_crowd_reserve(const gait_allocator *allocator, gait_crowd *crowd, uint32_t count);
void gait_crowd_free(const gait_allocator *allocator, gait_crowd *crowd);
/* Call after changing the bodies. */
void gait_crowd_index(gait_crowd *crowd);
/* Adds one body to those already indexed. */
void gait_crowd_append(gait_crowd *crowd, gait_body body);
void gait_crowd_replace_last(gait_crowd *crowd, gait_body body);
/* Visits the id of each body whose bounds overlap the box. */
void gait_crowd_visit(const gait_crowd *crowd, gait_box box, gait_index_visitor *visit, void *context);
gait_triangle gait_body_triangle(const gait_crowd *crowd, uint32_t id);
