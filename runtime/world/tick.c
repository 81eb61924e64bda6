#include "world/tick.h"

#include "actor/remarks.h"
#include "actor/timers.h"
#include "logic/abilities.h"
#include "logic/machines.h"
#include "logic/playback.h"
#include "logic/tags.h"
#include "movement/behaviors.h"
#include "movement/drive.h"
#include "movement/floor.h"
#include "movement/frame.h"
#include "movement/helpless.h"
#include "movement/jump.h"
#include "movement/modes.h"
#include "movement/modifiers.h"
#include "movement/moving.h"
#include "movement/riding.h"
#include "movement/shape.h"
#include "movement/up.h"
#include "world/contacts.h"
#include "world/task_input.h"
#include "world/triggers.h"
#include "world/world.h"

static inline __attribute__((always_inline)) void begin_tick(gait_character *character) {
    gait_state *state = character->state;
    const gait_vec3 tick_start = character->scene->traits.has_volumes ? gait_foot_of_outline(character) : GAIT_ZERO;
    state->tick++;
    character->has_ticked = true;
    state->base_turn = 0;
    character->drive.is_spent = false;
    if (!state->fell_out && !state->mount) {
        gait_follow_movers(character);
        if (state->unsettled) {
            gait_settle(character);
        }
    } else if (state->mount) { /* its seat goes on with the frame, and it may get off before it is seated again */
        state->position = v3_add_scaled(state->position, state->drift, character->dt);
    }
    character->move_start = gait_world_position(state);
    if (character->scene->traits.has_volumes) {
        gait_begin_path(character, tick_start);
    }
    if (!state->fell_out) {
        gait_match_mode_to_ground(character);
    }
    state->previous_buttons = state->buttons | state->withheld_buttons;
}

/* Tasks see the input that stands so far, and what they change still counts for this tick. A mount's tree rests while
 * it is driven. */
static void take_input(gait_character *character) {
    if (character->is_driven) {
        gait_apply_input(character, character->driven_input);
        return;
    }
    if (!gait_tree_in(character->actor.logic, character->state)) {
        gait_apply_input(character, character->next_input);
        return;
    }
    gait_tree_run *run = gait_tree_run_in(character->actor.logic, character->state);
    run->tapped = 0;
    gait_apply_input(character, gait_input_with_tasks(character, run));
    gait_tick_tree(&character->actor, character->param_block, character->dt);
    gait_apply_input(character, gait_input_with_tasks(character, run));
}

static void tick_logic(gait_character *character) {
    const gait_logic *logic = character->actor.logic;
    if (logic->machines.count > 0) {
        gait_tick_machines(&character->actor);
    }
    if (logic->abilities.count > 0) {
        const uint64_t pressed = character->state->buttons & ~character->state->previous_buttons;
        gait_tick_abilities(&character->actor, character->is_driven ? 0 : pressed);
    }
    gait_tell_events(&character->actor);
    if (gait_is_helpless(character)) {
        gait_withhold_input(character);
        gait_tell_events(&character->actor);
    } else if (character->state->is_helpless) {
        gait_allow_input(character->state);
    }
}

/* At the end of a tick, so that whatever lasts n ticks has a part in exactly n. */
static void age(gait_character *character) {
    gait_state *state = character->state;
    state->mode_ticks += state->mode_ticks < INT32_MAX;
    if (state->modifier_count > 0) {
        gait_age_modifiers(character);
    }
    if (gait_has_timed_tags(&character->actor)) {
        gait_age_timed_tags(&character->actor);
    }
    if (state->timer_count > 0) {
        gait_run_timers(&character->actor);
    }
}

static void apply_force(gait_character *character) {
    gait_vec3 force = character->state->force;
    if (!v3_is_zero(force)) {
        gait_remark_step(&character->actor, "the forces that were added");
        character->state->force = GAIT_ZERO;
        gait_add_velocity(character, v3_scale(force, character->dt / character->params->mass));
    }
}

/* A mode of a script's may have begun the ride, and waits to end it. */
static void ride(gait_character *character) {
    character->state->force = GAIT_ZERO;
    if (gait_role_of(character) > GAIT_CLIMBING) {
        gait_tick_mode(character);
    }
}

static void move(gait_character *character) {
    gait_state *state = character->state;
    if (state->mount) {
        ride(character);
        return;
    }
    gait_align_body(character);
    apply_force(character);
    if (gait_is_observed(&character->actor)) {
        gait_remark_closed_gates(character);
    }
    gait_enter_modes(character);
    gait_update_stance(character);
    if (gait_has_jump_to_update(state)) {
        gait_remark_step(&character->actor, "jumping");
        gait_update_jump(character);
    }
    gait_tell_events(&character->actor);
    if (character->library->has_stand_ins) {
        gait_ready_stand_in(character);
    }
    gait_remark_step(&character->actor, "root motion and layered moves");
    gait_choose_drive(character);
    const int32_t mode = gait_role_of(character);
    gait_tick_mode(character);
    gait_finish_drive(character);
    gait_remark_step(&character->actor, "following the ground");
    if (character->collider.keeps_to_plane && mode == GAIT_FALLING && state->velocity.z == 0) {
        gait_touch_floor(character, GAIT_ZERO); /* a level plane lets it neither rise nor land */
    }
    if (mode == GAIT_WALKING || mode == GAIT_FALLING) { /* a mode that was just returned lasts until the next tick */
        gait_match_mode_to_ground(character);
    }
    gait_align_body(character);
    if ((character->scene->traits.has_gravity || state->is_pulled) && !state->mount) {
        gait_remark_step(&character->actor, "a gravity volume, or the end of a lean");
        gait_follow_gravity(character);
    }
}

/* One that is tilted falls out as far past the level's bounds, and those of what carries it. */
static bool is_below_the_level(const gait_character *character) {
    const gait_state *state = character->state;
    const gait_scene *scene = character->scene;
    const double z = gait_world_position(state).z;
    if (z < scene->kill_z && z < gait_kill_z_with(scene, gait_carrier_of(state))) {
        return true;
    }
    if (!state->is_tilted) {
        return false;
    }
    const gait_instance *carrier = gait_mover_of(scene, gait_carrier_of(state));
    const gait_box bounds = carrier ? box_union(scene->bounds, carrier->bounds) : scene->bounds;
    const gait_vec3 up = character->collider.axes.own.z;
    const gait_vec3 lowest = box_corner(bounds, (up.x < 0) + 2U * (up.y < 0) + 4U * (up.z < 0));
    return state->position.z < v3_dot(lowest, up) - GAIT_KILL_DEPTH;
}

/* A mode's runs only where its tick would. */
static void call_after_move(gait_character *character, bool has_new_steering) {
    const gait_state *state = character->state;
    const bool was_grounded = state->grounded;
    if (!state->fell_out && (!state->mount || gait_role_of(character) > GAIT_CLIMBING)) {
        gait_call_mode_after_move(character);
    }
    gait_call_behaviors(character, GAIT_AFTER_MOVE, has_new_steering);
    if (state->grounded != was_grounded) {
        gait_match_mode_to_ground(character);
    }
    gait_tell_events(&character->actor);
}

static void stop_below_the_level(gait_character *character) {
    gait_state *state = character->state;
    if (!state->fell_out && is_below_the_level(character)) {
        state->fell_out = true;
        gait_emit_bytes(&character->actor, "fell_out", (gait_bytes){0});
    }
    if (state->fell_out) {
        gait_remark_step(&character->actor, "having fallen out of the level");
        state->velocity = GAIT_ZERO;
        gait_set_base(state, state->base);
    }
}

void gait_finish_character(gait_actor *actor) {
    gait_character *character = gait_character_of(actor);
    gait_collider *collider = &character->collider;
    character->state->unsettled |= collider->found_overlap;
    if (collider->ran_out_of_memory) {
        gait_actor_fail(&character->actor, "out of memory for the triangles around a character");
    }
    collider->found_overlap = collider->ran_out_of_memory = false;
}

void gait_tick_character(gait_character *character) {
    const gait_state *state = character->state;
    const double forward = state->input_forward, right = state->input_right;
    gait_remark_step(&character->actor, "its frame, movers and rigid bodies");
    begin_tick(character);
    gait_remark_step(&character->actor, "input and turning");
    take_input(character);
    if (!gait_is_helpless(character)) {
        gait_turn(character);
    }
    gait_tell_events(&character->actor);
    tick_logic(character);
    const bool has_new_steering = state->input_forward != forward || state->input_right != right;
    if (character->library->before_move.all.count > 0) {
        gait_call_behaviors(character, GAIT_TICK, has_new_steering);
        gait_tell_events(&character->actor);
    }
    if (!character->state->fell_out) {
        move(character);
    }
    gait_tell_events(&character->actor);
    if (gait_playing(&character->actor)) {
        gait_advance_montage(&character->actor);
        gait_tell_events(&character->actor);
    }
    if (character->library->has_after_move) {
        call_after_move(character, has_new_steering);
    }
    if (character->keeps_path) {
        gait_remark_step(&character->actor, "triggers");
        gait_sense_triggers(character);
    }
    if (character->library->contacts_offset) {
        gait_sense_props(character);
    }
    stop_below_the_level(character);
    age(character);
    character->state->was_driven = character->is_driven;
    character->is_driven = false;
    gait_finish_actor(&character->actor);
}
