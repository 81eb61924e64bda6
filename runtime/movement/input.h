/* A tick's input, and the controller that makes it from what a player holds. */
#pragma once

#include "core/fields.h"
#include "gait/vectors.h"

enum {
    GAIT_AXIS_STEPS = 30000, /* represents halves, thirds and tenths exactly */
    GAIT_STEPS_PER_DEGREE = 100,
    GAIT_MAX_BUTTONS = 64,
};

/* Input is quantized before it is simulated, so that what is recorded or sent is exactly what was used. */
typedef struct gait_input {
    int16_t forward, right; /* in axis steps */
    int16_t yaw, pitch;     /* in hundredths of a degree */
    uint64_t buttons;
} gait_input;

static inline int16_t gait_nearest_step(double steps) {
    return (int16_t)(steps + copysign(0.5, steps));
}

/* Axes that are too long are scaled down together, which keeps their direction. */
static inline gait_input gait_quantize_steering(double forward, double right) {
    const double longest = gait_max(fabs(forward), fabs(right));
    const double scale = longest > 1 ? GAIT_AXIS_STEPS / longest : GAIT_AXIS_STEPS;
    return (gait_input){.forward = gait_nearest_step(forward * scale), .right = gait_nearest_step(right * scale)};
}

gait_input gait_quantize_input(double forward, double right, double yaw, double pitch, uint64_t buttons);

/* Keys fade in and out like Unity's axes. */
typedef struct gait_key_smoothing {
    double sensitivity, gravity; /* units a second, rising and returning */
    double dead;                 /* less than this reads as 0 */
    bool snap;                   /* a reversal restarts from 0 */
} gait_key_smoothing;

#define GAIT_DEFAULT_KEY_SMOOTHING ((gait_key_smoothing){3, 3, 0.001, true})
#define GAIT_DEFAULT_DEAD_ZONE 0.19

/* Lives with the host, outside the simulation. */
typedef struct gait_controller {
    double axes[2]; /* forward, right */
    double keys[2]; /* where the axes are heading, while `smooths` */
    gait_key_smoothing smoothing;
    bool smooths;
    double yaw, pitch;
    uint64_t held;
    uint64_t tapped; /* went down since the last sample, so that a press between two ticks is never lost */
} gait_controller;

void gait_controller_steer(gait_controller *controller, double forward, double right);
void gait_controller_keys(gait_controller *controller, double forward, double right, gait_key_smoothing smoothing);
/* The dead zone is radial, and the rest of the stick's travel is stretched to start from 0. */
void gait_controller_stick(gait_controller *controller, double forward, double right, double dead_zone);
gait_input gait_controller_sample(gait_controller *controller, double dt);
