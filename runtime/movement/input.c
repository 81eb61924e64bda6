#include "movement/input.h"

#include "gait/math.h"

static double finite_or_zero(double value) {
    return isfinite(value) ? value : 0;
}

gait_key_smoothing gait_default_key_smoothing(void) {
    return (gait_key_smoothing){3, 3, 0.001, true};
}

gait_input gait_quantize_input(double forward, double right, double yaw, double pitch, uint64_t buttons) {
    gait_input input = gait_quantize_steering(finite_or_zero(forward), finite_or_zero(right));
    input.yaw = gait_nearest_step(gait_wrap_degrees(finite_or_zero(yaw)) * GAIT_STEPS_PER_DEGREE);
    input.pitch = gait_nearest_step(gait_clamp(finite_or_zero(pitch), -90, 90) * GAIT_STEPS_PER_DEGREE);
    input.buttons = buttons;
    return input;
}

void gait_controller_steer(gait_controller *controller, double forward, double right) {
    if (!controller) {
        return;
    }
    controller->axes[0] = forward;
    controller->axes[1] = right;
    controller->smooths = false;
}

void gait_controller_keys(gait_controller *controller, double forward, double right, gait_key_smoothing smoothing) {
    if (!controller) {
        return;
    }
    controller->keys[0] = gait_clamp(forward, -1, 1);
    controller->keys[1] = gait_clamp(right, -1, 1);
    controller->smoothing = smoothing;
    controller->smooths = true;
}

void gait_controller_stick(gait_controller *controller, double forward, double right, double dead_zone) {
    gait_vec3 tilt = v3(forward, right, 0);
    double beyond = gait_min(v3_length(tilt), 1) - dead_zone;
    tilt = v3_scale(v3_normalized(tilt), beyond > 0 ? beyond / (1 - dead_zone) : 0);
    gait_controller_steer(controller, tilt.x, tilt.y);
}

static double smoothed(double value, double key, gait_key_smoothing smoothing, double dt) {
    if (smoothing.snap && key * value < 0) {
        value = 0;
    }
    double most = (key == 0 ? smoothing.gravity : smoothing.sensitivity) * dt;
    return value + gait_clamp(key - value, -most, most);
}

gait_input gait_controller_sample(gait_controller *controller, double dt) {
    if (!controller) {
        return (gait_input){0};
    }
    double reading[2] = {controller->axes[0], controller->axes[1]};
    for (int i = 0; controller->smooths && i < 2; i++) {
        controller->axes[i] = smoothed(controller->axes[i], controller->keys[i], controller->smoothing, dt);
        reading[i] = fabs(controller->axes[i]) < controller->smoothing.dead ? 0 : controller->axes[i];
    }
    uint64_t buttons = controller->held | controller->tapped;
    controller->tapped = 0;
    return gait_quantize_input(reading[0], reading[1], controller->yaw, controller->pitch, buttons);
}
