#include "net/display.h"

#include "gait/math.h"
#include "movement/frame.h"

static gait_vec3 offset_at(const gait_display *display, const gait_params *params, double age) {
    const double time = params->network_simulated_smooth_location_time;
    if (v3_is_zero(display->offset) || params->network_smoothing_mode == GAIT_SMOOTHING_DISABLED || time == 0) {
        return GAIT_ZERO;
    }
    const bool is_linear = params->network_smoothing_mode == GAIT_SMOOTHING_LINEAR;
    return v3_scale(display->offset, is_linear ? gait_max(0, 1 - age / time) : gait_exp(-age / time));
}

void gait_display_begin_tick(gait_display *display, const gait_character *character) {
    if (!v3_is_zero(v3_sub(character->state->position, display->current))) { /* the host has moved it */
        display->offset = GAIT_ZERO;
    }
    display->previous = character->state->position;
}

/* The moment `display->age` is drawn where it was before the shift. */
static void absorb(gait_display *display, const gait_params *params, gait_vec3 shift) {
    if (v3_is_zero(shift)) {
        return;
    }
    const gait_vec3 offset = v3_sub(offset_at(display, params, display->age), shift);
    const bool snaps = v3_length(offset) > params->network_no_smooth_update_distance;
    display->previous = v3_add(display->previous, shift);
    display->offset = snaps ? GAIT_ZERO : v3_clamp_length(offset, params->network_max_smooth_update_distance);
    display->age = 0;
}

void gait_display_shift(gait_display *display, const gait_character *character, gait_vec3 shift) {
    if (!v3_is_zero(shift)) {
        absorb(display, character->params, shift);
        display->current = character->state->position;
    }
}

void gait_display_end_tick(gait_display *display, const gait_character *character, gait_vec3 shift) {
    const gait_params *params = character->params;
    display->current = character->state->position;
    absorb(display, params, shift); /* the tick's start is drawn where the last tick's end was */
    display->age += character->dt;
    const double plausible =
        params->network_no_smooth_update_distance + v3_length(gait_outside_velocity(character->state)) * character->dt;
    if (v3_length_squared(v3_sub(display->current, display->previous)) > plausible * plausible) { /* a teleport */
        display->previous = display->current;
    }
}

gait_vec3 gait_display_position(const gait_display *display, const gait_character *character, double share) {
    if (!v3_is_zero(v3_sub(character->state->position, display->current))) {
        return character->state->position;
    }
    return v3_add(v3_lerp(display->previous, display->current, share),
                  offset_at(display, character->params, gait_max(display->age - (1 - share) * character->dt, 0)));
}
