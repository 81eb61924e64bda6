/* Rounding a tick's input. */
#pragma once

#include "core/fields.h"
#include "gait/vectors.h"

static inline int16_t gait_nearest_step(double steps) {
    return (int16_t)(steps + copysign(0.5, steps));
}

/* Axes that are too long are scaled down together, which keeps their direction. */
static inline gait_input gait_quantize_steering(double forward, double right) {
    const double longest = gait_max(fabs(forward), fabs(right));
    const double scale = longest > 1 ? GAIT_AXIS_STEPS / longest : GAIT_AXIS_STEPS;
    return (gait_input){.forward = gait_nearest_step(forward * scale), .right = gait_nearest_step(right * scale)};
}
