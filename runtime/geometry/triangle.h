/* Exact tests of an upright capsule against one triangle. */
#pragma once

#include "geometry/chunk.h"

/* A sweep stops this far (cm) from a surface, so that rounding never puts a capsule inside. */
#define GAIT_SKIN 0.05
/* A surface blocks only a sweep that would go this deep (cm) into the skin, so seams and grazes stop nothing. */
#define GAIT_GRAZE 0.005

typedef struct gait_triangle {
    gait_vec3 corner[3];
    gait_vec3 normal; /* zero when it stands for a segment, as another character does */
    double rounding;  /* cm by which it is thickened all around */
    gait_owner owner;
    uint32_t index : 31; /* among the owner's or the level's triangles; breaks ties */
    uint32_t faces_outward : 1;
} gait_triangle;

/* The segment at the heart of an upright capsule. */
typedef struct gait_axis {
    gait_vec3 base;
    double length;
} gait_axis;

typedef struct gait_contact {
    gait_vec3 point;  /* on the triangle */
    gait_vec3 normal; /* from there toward the axis; zero when the axis passes through */
    double distance;  /* from the axis */
} gait_contact;

typedef struct gait_impact {
    gait_contact contact;
    double fraction;
} gait_impact;

gait_triangle gait_unpack_triangle(const gait_stored_triangle *stored, uint32_t index);
gait_triangle gait_segment_triangle(gait_vec3 from, gait_vec3 to, double rounding, gait_owner owner);
gait_contact gait_closest_contact(const gait_triangle *triangle, gait_axis axis);

/* An axis that moves by `delta`, and must keep `radius` from what it meets. */
typedef struct gait_axis_sweep {
    gait_axis axis;
    gait_vec3 delta;
    double radius;
    double latest; /* a touch after this fraction of the move may go unreported */
} gait_axis_sweep;

static inline gait_box gait_sweep_bounds(const gait_axis_sweep *sweep) {
    const gait_box axis = {sweep->axis.base, v3_raised(sweep->axis.base, sweep->axis.length)};
    return box_grown(box_swept(axis, sweep->delta), sweep->radius);
}

/* Whether the triangle blocks the sweep. An axis that is already too near is blocked only from coming nearer still.
 * `start_distance` gets a lower bound of the distance before the move that is exact within the radius. */
bool gait_sweep_triangle(const gait_triangle *triangle, const gait_axis_sweep *sweep, gait_impact *impact,
                         double *start_distance);

/* Whether the ray crosses the triangle, from either side, before `*fraction`; if so, lowers that. */
bool gait_ray_triangle(const gait_triangle *triangle, gait_vec3 from, gait_vec3 delta, double *fraction);
