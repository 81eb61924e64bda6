/* Transforms between the spaces of a file's nodes. In doubles, since floats lose centimeters over a chain of nodes. */
#pragma once

#include "gait/vectors.h"

/* A quaternion, or a vector with `w` unused. */
typedef struct gait_quad {
    double x, y, z, w;
} gait_quad;

typedef struct gait_affine {
    gait_vec3 x, y, z, origin;
} gait_affine;

#define GAIT_IDENTITY ((gait_affine){.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}})

static inline double gait_quad_dot(gait_quad a, gait_quad b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline gait_vec3 gait_quad_vector(gait_quad quad) {
    return v3(quad.x, quad.y, quad.z);
}

/* The quaternion may have any length but zero. */
static inline gait_vec3 gait_quad_rotated(gait_vec3 v, gait_quad by) {
    const gait_vec3 axis = gait_quad_vector(by), across = v3_cross(axis, v);
    return v3_add_scaled(v, v3_add_scaled(v3_cross(axis, across), across, by.w), 2 / gait_quad_dot(by, by));
}

/* Scales, then rotates, then translates. */
static inline gait_affine gait_affine_of(gait_vec3 translation, gait_quad rotation, gait_vec3 scaling) {
    return (gait_affine){gait_quad_rotated(v3(scaling.x, 0, 0), rotation),
                         gait_quad_rotated(v3(0, scaling.y, 0), rotation),
                         gait_quad_rotated(v3(0, 0, scaling.z), rotation), translation};
}

static inline gait_vec3 gait_affine_direction(const gait_affine *space, gait_vec3 v) {
    return v3_add_scaled(v3_add_scaled(v3_scale(space->x, v.x), space->y, v.y), space->z, v.z);
}

static inline gait_vec3 gait_affine_point(const gait_affine *space, gait_vec3 point) {
    return v3_add(gait_affine_direction(space, point), space->origin);
}

/* `inner`, then `outer`. */
static inline gait_affine gait_affine_product(const gait_affine *outer, const gait_affine *inner) {
    return (gait_affine){gait_affine_direction(outer, inner->x), gait_affine_direction(outer, inner->y),
                         gait_affine_direction(outer, inner->z), gait_affine_point(outer, inner->origin)};
}
