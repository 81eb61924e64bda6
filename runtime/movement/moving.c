#include "movement/moving.h"

#include "collision/depenetrate.h"
#include "montage/playback.h"
#include "movement/floor.h"
#include "movement/modes.h"

#define SETTLING_DROP 2.5 /* cm; a floor this near the feet of a placed character is its floor */

static void slide_on_ground(gait_character *character, double dt, gait_move_result *result) {
    gait_state *state = character->state;
    const gait_vec3 start = state->position, velocity = state->velocity = v3_flat(state->velocity);
    if (gait_move_on_ground(character, v3_scale(velocity, dt), result) && dt > 0) {
        gait_vec3 covered = v3_scale(v3_flat(v3_sub(state->position, start)), 1 / dt);
        covered = v3_length_squared(covered) < 1e-6 ? GAIT_ZERO : v3_clamp_length(covered, v3_length(velocity));
        state->velocity = v3_add(covered, v3_sub(state->velocity, velocity)); /* keeps what a base imparted */
    }
}

/* A velocity that presses on the floor hits that first. */
static gait_move_result press_along_ground(gait_character *character, double dt) {
    const bool is_pressing = character->state->velocity.z < 0;
    const gait_floor floor = gait_current_floor(character->state);
    gait_move_result result;
    slide_on_ground(character, dt, &result);
    return is_pressing && character->state->grounded ? (gait_move_result){true, gait_floor_hit(&floor), 0} : result;
}

static gait_move_result slide_in_air(gait_character *character, double dt, unsigned options) {
    gait_state *state = character->state;
    gait_vec3 delta = v3_scale(v3_sub(state->velocity, character->inherited_velocity), dt);
    const double impact_z = state->velocity.z;
    gait_move_result result = gait_move_in_air(character, delta, &state->velocity, options).first;
    const gait_vec3 clipped = state->velocity;
    if (character->drive.is_active && character->drive.is_airborne) {
        return result;
    }
    if (state->grounded) {
        gait_touch_floor(character, clipped);
    } else { /* a landing reports the speed from before the floor stopped it */
        state->velocity.z = impact_z;
        gait_touch_floor(character, clipped);
        state->velocity.z = clipped.z;
    }
    return result;
}

/* Settles which velocity this move uses. Returns false when the drive has already moved the character this tick. */
static inline bool take_drive(gait_character *character) {
    gait_state *state = character->state;
    gait_drive *drive = &character->drive;
    if (drive->is_active) {
        if (drive->is_spent) {
            return false;
        }
        drive->is_spent = true;
        bool keeps_vertical = drive->keeps_gravity || state->mode == GAIT_WALKING;
        gait_vec3 driven = v3_lerp(drive->velocity, state->velocity, drive->slack);
        state->velocity = keeps_vertical ? v3_with_z(driven, state->velocity.z) : driven;
    }
    state->velocity = v3_clamp_length(state->velocity, GAIT_MAX_SPEED);
    return true;
}

static bool keeps_to_ground(const gait_state *state) {
    return state->grounded && state->velocity.z <= 0;
}

gait_move_result gait_slide(gait_character *character, double dt, unsigned air_options) {
    if (!take_drive(character)) {
        return (gait_move_result){0};
    }
    return keeps_to_ground(character->state) ? press_along_ground(character, dt)
                                             : slide_in_air(character, dt, air_options);
}

void gait_walk(gait_character *character, double dt) {
    if (!take_drive(character)) {
        return;
    }
    if (keeps_to_ground(character->state)) {
        gait_move_result unused;
        slide_on_ground(character, dt, &unused);
    } else {
        slide_in_air(character, dt, 0);
    }
}

gait_move_result gait_slide_freely(gait_character *character, double dt) {
    return take_drive(character) ? slide_in_air(character, dt, 0) : (gait_move_result){0};
}

gait_move_result gait_move(gait_character *character, gait_vec3 delta) {
    gait_move_result result;
    result.has_hit = gait_sweep(&character->collider, character->state->position, delta, &result.hit);
    result.distance = v3_length(delta) * result.hit.fraction;
    character->state->position = v3_add_scaled(character->state->position, delta, result.hit.fraction);
    gait_touch_floor(character, delta);
    return result;
}

void gait_displace(gait_character *character, gait_vec3 delta) {
    if (character->state->grounded && delta.z <= 0) {
        gait_move_on_ground(character, v3_flat(delta), &(gait_move_result){0});
    } else {
        const gait_vec3 start = character->state->position;
        gait_shove(character, delta);
        const gait_vec3 moved = v3_sub(character->state->position, start); /* under a ceiling it keeps its floor */
        gait_touch_floor(character, v3_add_scaled(moved, character->state->velocity, character->dt));
    }
}

void gait_attach(gait_character *character, gait_owner base) {
    gait_state *state = character->state;
    const gait_owner next = state->grounded && !base ? state->floor_owner : base;
    if (next != state->base) { /* the velocity is relative to the base */
        state->velocity =
            v3_add(state->velocity, v3_sub(gait_surface_velocity(character->scene, state->base, state->position),
                                           gait_surface_velocity(character->scene, next, state->position)));
        state->base = next;
    }
}

void gait_launch(gait_character *character, gait_vec3 velocity) {
    gait_state *state = character->state;
    gait_set_mode(character, GAIT_FALLING);
    gait_leave_base(character);
    state->velocity = velocity;
    state->coyote_ticks = state->jump_hold_ticks = 0;
}

void gait_add_velocity(gait_character *character, gait_vec3 change) {
    gait_state *state = character->state;
    state->velocity = v3_clamp_length(v3_add(state->velocity, change), GAIT_MAX_SPEED);
    if (state->mode != GAIT_WALKING) {
        return;
    }
    if (state->velocity.z + gait_gravity(character->params) * character->dt > 0) {
        gait_leave_base(character);
        state->coyote_ticks = 0;
        gait_set_mode(character, GAIT_FALLING);
    } else {
        state->velocity.z = 0;
    }
}

void gait_settle(gait_character *character) {
    gait_state *state = character->state;
    state->unsettled = !(character->switched_off & GAIT_WITHOUT_DEPENETRATION) &&
                       !gait_depenetrate(&character->collider, &state->position);
    character->collider.found_overlap = false;
    gait_floor floor;
    if (state->mode != GAIT_WALKING && state->mode != GAIT_FALLING) {
        gait_touch_floor(character, state->velocity);
    } else if (state->velocity.z <= 0 &&
               gait_find_floor(character, state->position, character->collider.radius + SETTLING_DROP, GAIT_TOUCHING,
                               &floor) &&
               floor.point.z >= state->position.z - SETTLING_DROP) {
        gait_stand_on(character, &floor);
        state->velocity.z = 0;
    } else {
        gait_leave_base(character);
    }
}

void gait_teleport(gait_character *character, gait_vec3 position) {
    gait_state *state = character->state;
    if (gait_is_warping(&character->actor)) {
        gait_stop_montage(&character->actor); /* or it would rush back to its target */
    }
    state->position = position;
    state->base = state->crusher = 0;
    state->fell_out = false;
    character->teleport_count++;
    gait_character_refresh(character);
    gait_settle(character);
    state->way_start = character->move_start = state->position;
    state->coyote_ticks = 0;
    gait_match_mode_to_ground(character);
}

void gait_ignore_channel(gait_character *character, uint32_t channel, bool ignores) {
    gait_state *state = character->state;
    uint32_t ignored = (state->ignored_channels & ~(1U << channel)) | (uint32_t)ignores << channel;
    state->unsettled |= ignored != state->ignored_channels;
    state->ignored_channels = ignored;
    gait_character_refresh(character);
}
