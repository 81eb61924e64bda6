/* Taking a file's points to where they stand in a level. */
#pragma once

#include "gait/files.h"
#include "gait/math.h"
#include "gait/vectors.h"

bool gait_check_file_placement(gait_file_placement placement, gait_error *error);

static inline gait_file_placement gait_placement_or(gait_file_placement placement, gait_up_axis up, double scale) {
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
static inline void gait_place(const gait_file_placement *placement, gait_vec3 *points, size_t count) {
    gait_vec3 heading = gait_heading(placement->yaw);
    for (size_t i = 0; i < count; i++) {
        gait_vec3 scaled = v3_scale(gait_upright(points[i], placement->up), placement->scale);
        points[i] = v3_add(v3_turned(scaled, heading), placement->at);
    }
}
