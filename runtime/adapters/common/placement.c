#include "adapters/common/placement.h"

bool gait_check_file_placement(gait_file_placement placement, gait_error *error) {
    if ((unsigned)placement.up > GAIT_UP_Z) {
        return gait_fail(error, "a placement's `up` must be one of gait_up_axis, not %d", (int)placement.up);
    }
    return (placement.scale >= 0 && isfinite(placement.scale) && isfinite(placement.yaw) &&
            v3_is_finite(placement.at)) ||
           gait_fail(error, "a placement's numbers must be finite, and its scale not negative");
}

bool gait_place_points(gait_file_placement placement, gait_vec3 *points, uint32_t count, gait_error *error) {
    if (!points && count > 0) {
        return gait_fail(error, "the points are NULL");
    }
    if (!gait_check_file_placement(placement, error)) {
        return false;
    }
    placement = gait_placement_or(placement, GAIT_UP_DEFAULT, 1);
    gait_place(&placement, points, count);
    return true;
}
