/* Where a file's geometry stands in a level. Files are right-handed and Gait is left-handed, so every up axis mirrors.
 */
#pragma once

#include "gait/math.h"
#include "gait/vectors.h"

typedef enum gait_up_axis {
    GAIT_UP_DEFAULT, /* the format's own */
    GAIT_UP_X,
    GAIT_UP_Y,
    GAIT_UP_Z,
} gait_up_axis;

/* All zeros reads a file as its format suggests, at the origin. Applied in this order. */
typedef struct gait_placement {
    gait_up_axis up;
    double scale; /* centimeters in one of the file's units; 0 for the format's own */
    double yaw;
    gait_vec3 at;
} gait_placement;

static inline gait_placement gait_placement_or(gait_placement placement, gait_up_axis up, double scale) {
    placement.up = placement.up == GAIT_UP_DEFAULT ? up : placement.up;
    placement.scale = placement.scale == 0 ? scale : placement.scale;
    return placement;
}

static inline gait_vec3 gait_upright(gait_vec3 point, gait_up_axis up) {
    switch (up) {
    case GAIT_UP_X:
        return v3(point.y, -point.z, point.x);
    case GAIT_UP_Y:
        return v3(point.x, point.z, point.y);
    case GAIT_UP_Z:
        return v3(point.x, -point.y, point.z);
    default:
        return point;
    }
}

/* Moves points in place. With GAIT_UP_DEFAULT their axes are taken to be Gait's already. */
static inline void gait_place(const gait_placement *placement, gait_vec3 *points, size_t count) {
    gait_vec3 heading = gait_heading(placement->yaw);
    for (size_t i = 0; i < count; i++) {
        gait_vec3 scaled = v3_scale(gait_upright(points[i], placement->up), placement->scale);
        points[i] = v3_add(v3_turned(scaled, heading), placement->at);
    }
}
