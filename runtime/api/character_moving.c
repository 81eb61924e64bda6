/* Moving a character, and working its controls. */
#include "api/character.h"
#include "core/text.h"
#include "movement/drive.h"
#include "movement/frame.h"
#include "movement/jump.h"
#include "movement/layered_moves.h"
#include "movement/modes.h"
#include "movement/moving.h"
#include "movement/shape.h"
#include "movement/velocity.h"
#include "world/mail.h"
#include "world/task_input.h"

static bool check_velocity(gait_vec3 velocity, gait_error *error) {
    return gait_check_length(velocity, GAIT_MAX_SPEED, "the velocity", error);
}

static bool check_dt(double dt, gait_error *error) {
    return gait_check_range(dt, 0, GAIT_LONGEST_STEP, "a time step", error);
}

bool gait_character_set_velocity(gait_character *character, gait_vec3 velocity, gait_error *error) {
    if (!gait_is_changeable(character) || !check_velocity(velocity, error)) {
        return gait_refuse(character, error);
    }
    gait_begin_call(character);
    character->state->velocity = velocity = gait_motion_to_own(character->state, velocity);
    if (!character->actor.callback_depth && !v3_is_zero(character->state->drift)) {
        gait_set_outside_velocity(character->state, velocity);
    }
    return gait_end_change(character, error);
}

bool gait_character_set_vertical_speed(gait_character *character, double speed, gait_error *error) {
    if (!gait_is_changeable(character) ||
        !gait_check_range(speed, -GAIT_MAX_SPEED, GAIT_MAX_SPEED, "the vertical speed", error)) {
        return gait_refuse(character, error);
    }
    gait_state *state = gait_begin_call(character)->state;
    state->velocity.z = character->actor.callback_depth ? speed : speed - state->drift.z;
    state->velocity = v3_clamp_length(state->velocity, GAIT_MAX_SPEED);
    return gait_end_change(character, error);
}

bool gait_character_stop(gait_character *character, gait_error *error) {
    if (!gait_is_changeable(character)) {
        return gait_refuse(character, error);
    }
    gait_begin_call(character)->state->velocity = GAIT_ZERO;
    return gait_end_change(character, error);
}

bool gait_character_set_yaw(gait_character *character, double yaw, gait_error *error) {
    if (!gait_is_changeable(character) || !(isfinite(yaw) || gait_fail(error, "the yaw must be finite"))) {
        return gait_refuse(character, error);
    }
    gait_set_yaw(gait_begin_call(character), yaw);
    gait_align_body(character);
    return gait_end_change(character, error);
}

bool gait_character_face(gait_character *character, gait_vec3 direction, gait_error *error) {
    if (!gait_is_changeable(character) ||
        !(v3_is_finite(direction) || gait_fail(error, "the direction must be finite"))) {
        return gait_refuse(character, error);
    }
    gait_face_toward(gait_begin_call(character), gait_direction_to_own(character->state, direction));
    gait_align_body(character);
    return gait_end_change(character, error);
}

/* -1 also when the character cannot be changed. */
static int32_t find_mode(const gait_character *character, const char *mode, gait_error *error) {
    return gait_is_changeable(character)
               ? gait_find_name(character->library->mode_names, character->library->mode_count, mode, "mode", error)
               : -1;
}

bool gait_character_set_mode(gait_character *character, const char *mode, gait_error *error) {
    const int32_t index = find_mode(character, mode, error);
    if (index < 0) {
        return gait_refuse(character, error);
    }
    gait_set_mode(gait_begin_call(character), index);
    return gait_end_change(character, error);
}

bool gait_character_can_enter(gait_character *character, const char *mode, bool *can, gait_error *error) {
    const int32_t index = find_mode(character, mode, error);
    if (index < 0 || !(can || gait_fail(error, "there is nowhere to put the answer"))) {
        return gait_refuse(character, error);
    }
    *can = gait_can_enter(gait_begin_call(character), index);
    return gait_end_change(character, error);
}

bool gait_character_launch(gait_character *character, gait_vec3 velocity, gait_error *error) {
    if (!gait_is_changeable(character) || !check_velocity(velocity, error)) {
        return gait_refuse(character, error);
    }
    gait_apply_effect(&gait_begin_call(character)->actor, &(gait_effect){GAIT_EFFECT_LAUNCH, .vector = velocity});
    return gait_end_change(character, error);
}

bool gait_character_jump(gait_character *character, const gait_vec3 *velocity, gait_error *error) {
    if (!gait_is_changeable(character) || (velocity && !check_velocity(*velocity, error))) {
        return gait_refuse(character, error);
    }
    gait_state *state = gait_begin_call(character)->state;
    if (!state->mount && !state->fell_out) {
        state->has_spent_press = gait_pressed(state, GAIT_BUTTON_JUMP);
        gait_jump(character, velocity ? gait_motion_to_own(state, *velocity) : gait_usual_jump(character));
    }
    return gait_end_change(character, error);
}

bool gait_character_teleport(gait_character *character, gait_vec3 position, gait_error *error) {
    if (!gait_is_changeable(character) || !gait_check_place(position, error)) {
        return gait_refuse(character, error);
    }
    gait_apply_effect(&gait_begin_call(character)->actor, &(gait_effect){GAIT_EFFECT_TELEPORT, .vector = position});
    return gait_end_change(character, error);
}

static bool check_push(gait_vec3 push, double most, const char *unit, gait_error *error) {
    return v3_length_squared(push) <= most * most ||
           gait_fail(error, "(%g, %g, %g) is over the limit of %.0f %s on this mass", push.x, push.y, push.z, most,
                     unit);
}

bool gait_character_add_impulse(gait_character *character, gait_vec3 impulse, gait_error *error) {
    if (!gait_is_changeable(character) ||
        !check_push(impulse, GAIT_MAX_SPEED * character->params->mass, "kg cm/s for an impulse", error)) {
        return gait_refuse(character, error);
    }
    gait_add_velocity(gait_begin_call(character),
                      v3_scale(gait_motion_to_own(character->state, impulse), 1 / character->params->mass));
    return gait_end_change(character, error);
}

bool gait_character_add_force(gait_character *character, gait_vec3 force, gait_error *error) {
    if (!gait_is_changeable(character) ||
        !check_push(force, gait_min(GAIT_MAX_SPEED * character->params->mass / character->dt, 1e15),
                    "kg cm/s^2 for a force", error)) {
        return gait_refuse(character, error);
    }
    gait_state *state = gait_begin_call(character)->state;
    state->force = v3_add(state->force, gait_motion_to_own(state, force));
    return gait_end_change(character, error);
}

bool gait_character_attach(gait_character *character, gait_anchor anchor, gait_error *error) {
    if (!gait_is_changeable(character) || !gait_check_anchor(character->world, anchor, error)) {
        return gait_refuse(character, error);
    }
    gait_attach(gait_begin_call(character), anchor.owner > 0 ? anchor.owner : 0);
    return gait_end_change(character, error);
}

bool gait_character_ignore_channel(gait_character *character, const char *channel, bool ignores, gait_error *error) {
    const uint32_t channels = gait_is_changeable(character) ? gait_channels_named(character->world, channel, error) : 0;
    if (!channels) {
        return gait_refuse(character, error);
    }
    gait_ignore_channels(gait_begin_call(character), channels, ignores);
    return gait_end_change(character, error);
}

bool gait_character_random(gait_character *character, double *share, gait_error *error) {
    if (!gait_is_changeable(character) || !(share || gait_fail(error, "there is nowhere to put the number"))) {
        return gait_refuse(character, error);
    }
    *share = gait_random(gait_begin_call(character)->actor.random);
    return gait_end_change(character, error);
}

/* Steps -------------------------------------------------------------------------------------------------------------*/

gait_pace gait_character_pace(const gait_character *character) {
    gait_pace pace = character ? gait_walking_pace(character) : (gait_pace){0};
    pace.input = character ? gait_motion_to_world(character->state, pace.input) : pace.input;
    return pace;
}

static bool check_pace(const gait_pace *pace, gait_error *error) {
    return (pace && v3_is_finite(pace->input) && pace->max_speed >= 0 && pace->max_speed <= GAIT_MAX_SPEED &&
            pace->min_speed >= 0 && pace->acceleration >= 0 && pace->friction >= 0 && pace->braking >= 0 &&
            pace->min_speed + pace->acceleration + pace->friction + pace->braking <= 1e10) ||
           gait_fail(error,
                     "a pace needs a finite input, numbers that are not negative, and a top speed of at most %.0f",
                     GAIT_MAX_SPEED);
}

bool gait_character_step_velocity(gait_character *character, double dt, const gait_pace *pace, bool is_spatial,
                                  gait_error *error) {
    if (!gait_is_changeable(character) || !check_dt(dt, error) || !check_pace(pace, error)) {
        return gait_refuse(character, error);
    }
    gait_pace own = *pace;
    own.input = gait_direction_to_own(character->state, own.input);
    if (is_spatial || v3_length_squared(own.input) > 1 + 1e-9) { /* the move input is 1 long only to within rounding */
        own.input = v3_clamp_length(own.input, 1);
    }
    const gait_vec3 before = gait_begin_call(character)->state->velocity;
    const gait_vec3 after = gait_step_over_floor(character, is_spatial ? before : v3_flat(before), &own, dt);
    character->state->velocity = is_spatial ? after : v3_with_z(after, before.z);
    return gait_end_change(character, error);
}

bool gait_character_accelerate(gait_character *character, double dt, double max_speed, gait_error *error) {
    if (!gait_check_range(max_speed, 0, GAIT_MAX_SPEED, "the top speed", error)) {
        return gait_refuse(character, error);
    }
    gait_pace pace = gait_character_pace(character);
    pace.max_speed = max_speed;
    return gait_character_step_velocity(character, dt, &pace, false, error);
}

static bool end_move(gait_character *character, const gait_move_result *result, gait_surface_hit *hit,
                     gait_error *error) {
    if (hit) {
        *hit = gait_report_own_hit(character, result->has_hit ? &result->hit : NULL, result->distance);
    }
    return gait_end_change(character, error);
}

bool gait_character_move(gait_character *character, gait_vec3 delta, gait_surface_hit *hit, gait_error *error) {
    if (!gait_is_changeable(character) || !gait_check_length(delta, GAIT_FARTHEST_PLACE, "the move", error)) {
        return gait_refuse(character, error);
    }
    const gait_move_result result = gait_move(gait_begin_call(character), gait_motion_to_own(character->state, delta));
    return end_move(character, &result, hit, error);
}

static bool slide(gait_character *character, double dt, bool gives_lift, gait_surface_hit *hit, gait_error *error) {
    if (!gait_is_changeable(character) || !check_dt(dt, error)) {
        return gait_refuse(character, error);
    }
    const gait_move_result result = gait_slide_for_script(gait_begin_call(character), dt, gives_lift);
    return end_move(character, &result, hit, error);
}

bool gait_character_slide(gait_character *character, double dt, gait_surface_hit *hit, gait_error *error) {
    return slide(character, dt, true, hit, error);
}

bool gait_character_slide_without_lift(gait_character *character, double dt, gait_surface_hit *hit, gait_error *error) {
    return slide(character, dt, false, hit, error);
}

bool gait_character_slide_freely(gait_character *character, double dt, gait_surface_hit *hit, gait_error *error) {
    if (!gait_is_changeable(character) || !check_dt(dt, error)) {
        return gait_refuse(character, error);
    }
    const gait_move_result result = gait_slide_freely(gait_begin_call(character), dt);
    return end_move(character, &result, hit, error);
}

/* Layered moves -----------------------------------------------------------------------------------------------------*/

static bool check_move(const gait_world *world, const gait_move_def *def, gait_error *error) {
    return (def || gait_fail(error, "a move needs a definition")) && gait_check_anchor(world, def->to, error) &&
           gait_check_range(def->duration, 0, 1e6, "a move's duration", error) &&
           gait_check_range(def->height, -1e6, 1e6, "a move's height", error) &&
           gait_check_range(def->exit_speed, 0, GAIT_MAX_SPEED, "a move's exit speed", error);
}

bool gait_character_add_move(gait_character *character, const gait_move_def *def, gait_error *error) {
    if (!gait_is_changeable(character) || !check_move(character->world, def, error)) {
        return gait_refuse(character, error);
    }
    gait_layered_move move = {.velocity = gait_motion_to_own(character->state, def->velocity),
                              .height = def->height,
                              .exit_speed = def->exit_speed,
                              .name = gait_hash_name(def->name),
                              .ticks = gait_ticks_lasting(&character->actor, def->duration),
                              .is_additive = def->is_additive,
                              .keeps_gravity = def->keeps_gravity};
    gait_begin_call(character);
    if (def->to.is_set) {
        gait_aim_layered_move(character, &move, def->to);
    }
    const bool ok = (v3_length(move.velocity) <= GAIT_MAX_SPEED ||
                     gait_fail(error, "this move is over the limit of %.0f cm/s", GAIT_MAX_SPEED)) &&
                    gait_add_layered_move(character, move, error);
    return ok ? gait_end_change(character, error) : gait_refuse(character, error);
}

bool gait_character_remove_move(gait_character *character, const char *name, bool *was_there, gait_error *error) {
    if (!gait_is_changeable(character) || !(name || gait_fail(error, "the move's name is missing"))) {
        return gait_refuse(character, error);
    }
    *(was_there ? was_there : &(bool){0}) = gait_remove_layered_move(gait_begin_call(character), gait_name_of(name));
    return gait_end_change(character, error);
}

bool gait_character_has_move(const gait_character *character, const char *name) {
    return character && name && gait_has_layered_move(character, gait_name_of(name));
}

/* Input -------------------------------------------------------------------------------------------------------------*/

void gait_character_control(gait_character *character, gait_controls controls) {
    if (character) {
        const uint64_t buttons = (controls.buttons | controls.wide_buttons) & gait_known_buttons(character->library);
        character->next_input =
            gait_quantize_input(controls.forward, controls.right, controls.look_yaw, controls.look_pitch, buttons);
    }
}

void gait_world_set_inputs(gait_world *world, const gait_input *inputs, uint32_t count) {
    if (!world || !inputs) {
        return;
    }
    const uint64_t known = gait_known_buttons(world->def.library);
    for (uint32_t i = 0; i < count && i < world->characters.count; i++) {
        gait_input *next = &gait_character_at(world, i)->next_input;
        *next = inputs[i];
        next->buttons &= known;
    }
}

gait_input gait_character_input(const gait_character *character) {
    if (!character || !gait_tree_in(character->actor.logic, character->state)) {
        return character ? character->next_input : (gait_input){0};
    }
    gait_tree_run run = *gait_tree_run_in(character->actor.logic, character->state);
    return gait_input_with_tasks(character, &run);
}

static bool check_task(const gait_character *character, const gait_task_context *task, bool are_finite,
                       gait_error *error) {
    return gait_is_changeable(character) &&
           ((task && character->actor.callback_depth > 0) ||
            gait_fail(error, "only a task can do this, while it runs")) &&
           (are_finite || gait_fail(error, "the numbers must be finite"));
}

bool gait_character_steer(gait_character *character, const gait_task_context *task, double forward, double right,
                          gait_error *error) {
    if (!check_task(character, task, isfinite(forward) && isfinite(right), error)) {
        return gait_refuse(character, error);
    }
    gait_task_steer(character, task, forward, right);
    return true;
}

bool gait_character_hold(gait_character *character, const gait_task_context *task, uint64_t buttons, bool holds,
                         gait_error *error) {
    if (!check_task(character, task, true, error)) {
        return gait_refuse(character, error);
    }
    gait_task_hold(character, task, buttons & gait_known_buttons(character->library), holds);
    return true;
}

bool gait_character_tap(gait_character *character, const gait_task_context *task, uint64_t buttons, gait_error *error) {
    if (!check_task(character, task, true, error)) {
        return gait_refuse(character, error);
    }
    gait_task_tap(character, buttons & gait_known_buttons(character->library));
    return true;
}

bool gait_character_look(gait_character *character, const gait_task_context *task, double yaw, double pitch,
                         gait_error *error) {
    if (!check_task(character, task, isfinite(yaw), error) || !gait_check_range(pitch, -90, 90, "the pitch", error)) {
        return gait_refuse(character, error);
    }
    gait_task_look(character, yaw, pitch);
    return true;
}
