#include "movement/modes.h"

#include "actor/remarks.h"
#include "logic/abilities.h"
#include "logic/playback.h"
#include "logic/tags.h"
#include "movement/floor.h"
#include "movement/frame.h"
#include "scene/volumes.h"

enum { DEEPEST_MODE_CHANGE = 8 };

#define REMARK_MODE(character, mode, gate, ...)                                                                        \
    GAIT_REMARK(&(character)->actor, GAIT_REMARK_MODE, NULL, (mode)->name, gate, __VA_ARGS__)

static void change_mode(gait_character *character, int32_t next, bool through_gates) {
    const gait_mode *modes = character->library->modes, *previous = gait_mode_of(character);
    next = modes[next].played_by;
    if (character->is_exiting) {
        character->redirected_mode = next;
        return;
    }
    if (next == character->state->mode) {
        return;
    }
    if (character->mode_change_depth == DEEPEST_MODE_CHANGE) {
        gait_actor_fail(&character->actor, "modes '%s' and '%s' keep changing the mode as they enter", previous->name,
                        modes[next].name);
        return;
    }
    character->mode_change_depth++;
    character->redirected_mode = next;
    character->is_exiting = true;
    gait_call_all(&previous->handlers, &character->actor, (gait_call){.kind = GAIT_EXIT, .name = modes[next].name});
    character->is_exiting = false;
    gait_attach(character, 0);

    const gait_mode *entered = &modes[character->redirected_mode];
    character->state->mode = character->redirected_mode;
    character->state->jump_hold_ticks = character->state->mode_ticks = 0;
    character->state->is_launched = false;
    REMARK_MODE(character, entered, NULL, NULL);
    GAIT_EMIT(&character->actor, "mode_changed", GAIT_TEXT("from", previous->name), GAIT_TEXT("to", entered->name));
    gait_call enter = {.kind = GAIT_ENTER, .flag = through_gates && entered == &modes[next]};
    for (uint32_t i = 0; i < entered->handlers.count && gait_mode_of(character) == entered; i++) {
        gait_call_handler(&entered->handlers.items[i], &character->actor, &enter);
    }
    for (int i = 0; i < GAIT_MODE_SPELLINGS && character->library->logic.abilities.count > 0; i++) {
        const gait_mode_tags *tags = &character->library->logic.mode_tags.items[character->state->mode];
        gait_cancel_abilities_blocked_by(&character->actor, &tags->spellings[i], -1);
    }
    character->mode_change_depth--;
}

void gait_set_mode(gait_character *character, int32_t mode) {
    change_mode(character, mode, false);
}

static bool tags_allow(gait_character *character, const gait_mode *mode) {
    for (uint32_t i = 0; i < mode->tag_gates.count; i++) {
        if (!gait_tags_match(gait_tags_of(&character->actor), &mode->tag_gates.items[i])) {
            gait_remark_tags(&character->actor, (gait_remark){.kind = GAIT_REMARK_MODE, .name = mode->name},
                             &mode->tag_gates.items[i]);
            return false;
        }
    }
    return true;
}

bool gait_can_enter(gait_character *character, int32_t mode) {
    mode = character->library->modes[mode].played_by;
    if (!tags_allow(character, &character->library->modes[mode])) {
        return false;
    }
    const gait_handlers *handlers = &character->library->modes[mode].handlers;
    for (uint32_t i = 0; i < handlers->count; i++) {
        gait_call call = {.kind = GAIT_CAN_ENTER};
        gait_call_handler(&handlers->items[i], &character->actor, &call);
        bool must_agree = i == 0 && handlers->items[0].callbacks[GAIT_CAN_ENTER];
        if (must_agree ? call.verdict != GAIT_YES : call.verdict == GAIT_NO) {
            REMARK_MODE(character, &character->library->modes[mode], "can_enter", "can_enter of %s said no",
                        handlers->items[i].title ? handlers->items[i].title : "a hook");
            return false;
        }
    }
    return true;
}

static bool button_is_held(const gait_character *character, const gait_mode *mode) {
    return (character->state->buttons & mode->button) == mode->button;
}

static gait_box surroundings(const gait_character *character) {
    return box_grown(gait_world_bounds(&character->collider, character->state->position), GAIT_NEAR);
}

static bool is_near_wall(const gait_character *character) {
    const gait_collider *collider = &character->collider;
    const gait_capsule capsule = gait_own_capsule(collider, character->state->position);
    gait_box box = box_grown(gait_capsule_bounds(&capsule), GAIT_NEAR);
    box.min.z = character->state->position.z + collider->half_height;
    return gait_has_surface_in(character->scene, collider->is_tilted ? gait_box_out_of(&collider->axes.own, box) : box);
}

static bool is_surely_dry(const gait_character *character) {
    const gait_leeway *leeway = &character->collider.leeway;
    const gait_outline outline = gait_outline_of(character);
    return !leeway->has_water && gait_is_within_leeway(leeway, gait_foot_of_outline(character), &outline);
}

static bool is_in_the_right_place(const gait_character *character, const gait_mode *mode) {
    return (!mode->near_wall || is_near_wall(character)) &&
           (!mode->near || gait_has_tagged_in(character->scene, surroundings(character), mode->near));
}

void gait_allow_modes_near(gait_mode_set *possible, const gait_library *library, const gait_solid *solid) {
    for (uint32_t i = 0; i < library->mode_count; i++) {
        const gait_mode *mode = &library->modes[i];
        gait_add_to_modes(possible, i,
                          mode->near ? solid && gait_tags_include(gait_tags_of_solid(solid), mode->near)
                                     : !mode->needs_water || (solid && solid->kind == GAIT_SOLID_WATER));
    }
}

/* The modes that may follow the current one. */
typedef struct candidates {
    gait_mode_set modes;
    uint32_t first, end; /* places in the library's entry_order, outside of which there are none */
} candidates;

static void enter_best_of(gait_character *character, const candidates *open) {
    const gait_library *library = character->library;
    const gait_montage *montage = gait_playing(&character->actor);
    if (montage && montage->is_airborne) {
        return; /* it only looks like falling */
    }
    const int32_t current = character->state->mode;
    for (uint32_t i = open->first; i < open->end; i++) {
        const int32_t index = library->entry_order.items[i];
        const gait_mode *mode = &library->modes[index];
        const bool is_outranked = library->modes[current].entry_rank < i;
        if (!gait_is_among_modes(&open->modes, (uint32_t)index) || !button_is_held(character, mode) ||
            !is_in_the_right_place(character, mode)) {
            continue;
        }
        /* The current mode competes too, or two modes with open gates would take turns every tick. A mode that names
         * the current one in `from` is meant to take over from it. */
        if (is_outranked && !gait_has_any_modes(&mode->from) && button_is_held(character, &library->modes[current]) &&
            gait_can_enter(character, current)) {
            REMARK_MODE(character, mode, "priority", "the active mode '%s' ranks higher, with priority %g against %g",
                        library->modes[current].name, library->modes[current].priority, mode->priority);
            continue;
        }
        if (gait_can_enter(character, index)) {
            for (uint32_t later = i + 1; gait_is_observed(&character->actor) && later < library->entry_order.count;
                 later++) {
                const gait_mode *loser = &library->modes[library->entry_order.items[later]];
                REMARK_MODE(character, loser, "priority", "'%s' entered first, with priority %g against %g%s",
                            mode->name, mode->priority, loser->priority,
                            mode->priority > loser->priority ? "" : ", as it was loaded later");
            }
            change_mode(character, index, true);
            return;
        }
    }
}

static void remark_closed_gate(gait_character *character, uint32_t index) {
    const gait_library *library = character->library;
    const gait_mode *mode = &library->modes[index], *current = gait_mode_of(character);
    const gait_montage *montage = gait_playing(&character->actor);
    if (mode == current) {
        REMARK_MODE(character, mode, NULL, NULL);
    } else if (mode->role <= GAIT_FALLING) {
        REMARK_MODE(character, mode, "",
                    current->role > GAIT_FALLING ? "'%s' is active, and has not ended"
                                                 : "it follows the ground, which made it '%s'",
                    current->name);
    } else if (!mode->button && !mode->handlers.items[0].callbacks[GAIT_CAN_ENTER]) {
        REMARK_MODE(character, mode, "", "it has no button and no can_enter, so it enters only by name");
    } else if (!button_is_held(character, mode)) {
        REMARK_MODE(character, mode, "button",
                    character->state->withheld_buttons & mode->button
                        ? "its button '%s' counts as up while the character is stunned or dead"
                        : "its button '%s' is not held",
                    library->buttons[__builtin_ctzll(mode->button)]);
    } else if (!gait_is_among_modes(&current->successors, index)) {
        REMARK_MODE(character, mode, "from", "the active mode '%s' is not in its 'from'", current->name);
    } else if (mode->near && !gait_has_tagged_in(character->scene, surroundings(character), mode->near)) {
        REMARK_MODE(character, mode, "near", "nothing tagged %s is within a meter", mode->near);
    } else if (!is_in_the_right_place(character, mode)) {
        REMARK_MODE(character, mode, "near_wall", "no wall is within a meter");
    } else if (mode->needs_water &&
               (is_surely_dry(character) || !gait_is_among_modes(character->possible_modes, index))) {
        REMARK_MODE(character, mode, "", "there is no water");
    } else if (montage && montage->is_airborne) {
        REMARK_MODE(character, mode, "", "no mode enters during the airborne montage '%s'", montage->name);
    }
}

void gait_remark_closed_gates(gait_character *character) {
    gait_remark_step(&character->actor, "the gates of the modes");
    for (uint32_t index = 0; character->actor.observer->remark && index < character->library->mode_count; index++) {
        remark_closed_gate(character, index);
    }
}

void gait_enter_modes(gait_character *character) {
    const gait_library *library = character->library;
    const gait_state *state = character->state;
    if (state->mode > GAIT_FALLING && gait_role_of(character) > GAIT_FALLING &&
        !tags_allow(character, gait_mode_of(character))) {
        gait_set_mode(character, state->grounded ? GAIT_WALKING : GAIT_FALLING);
    }
    candidates open = {.first = UINT32_MAX};
    for (uint32_t i = 0; i == 0 || i * GAIT_MODES_A_WORD < library->mode_count; i++) {
        const uint64_t prompted =
            state->buttons & library->entry_buttons ? UINT64_MAX : library->unprompted_modes.words[i];
        uint64_t word = gait_mode_of(character)->successors.words[i] & prompted & character->possible_modes->words[i];
        if ((word & library->water_modes.words[i]) && is_surely_dry(character)) {
            word &= ~library->water_modes.words[i];
        }
        if ((word & library->tagged_modes.words[i]) && !gait_has_added_tags(&character->actor) &&
            !gait_is_observed(&character->actor)) {
            word &= ~library->tagged_modes.words[i];
        }
        for (open.modes.words[i] = word; word; word &= word - 1) {
            const gait_mode *mode = &library->modes[i * GAIT_MODES_A_WORD + (uint32_t)__builtin_ctzll(word)];
            if (button_is_held(character, mode)) {
                open.first = mode->entry_rank < open.first ? mode->entry_rank : open.first;
                open.end = mode->entry_rank < open.end ? open.end : mode->entry_rank + 1;
            }
        }
    }
    if (open.end > 0) {
        enter_best_of(character, &open);
    }
}

static inline void call_mode(gait_character *character, gait_call_kind kind) {
    const gait_mode *mode = gait_mode_of(character);
    for (uint32_t i = 0; i < mode->handlers.count && gait_mode_of(character) == mode; i++) {
        gait_call call = {.kind = kind, .dt = character->dt};
        character->is_ticking_mode = true;
        gait_call_handler(&mode->handlers.items[i], &character->actor, &call);
        character->is_ticking_mode = false;
        if (call.answer) {
            gait_set_mode(character, call.answer - 1);
        }
    }
}

void gait_tick_mode(gait_character *character) {
    call_mode(character, GAIT_TICK);
}

void gait_call_mode_after_move(gait_character *character) {
    call_mode(character, GAIT_AFTER_MOVE);
}

void gait_pass_tick_to_falling(gait_character *character) {
    gait_set_mode(character, GAIT_FALLING);
    if (gait_role_of(character) == GAIT_FALLING) { /* an exit may have chosen another */
        gait_ready_stand_in(character);
        gait_tick_mode(character);
    }
}

void gait_follow_ground(gait_character *character) {
    if (gait_role_of(character) <= GAIT_FALLING) {
        gait_set_mode(character, character->state->grounded ? GAIT_WALKING : GAIT_FALLING);
    }
}

/* A state from before a reload may also be in a native mode that now has a stand-in. */
void gait_ready_stand_in(gait_character *character) {
    if (gait_role_of(character) == GAIT_FALLING && character->state->velocity.z > 0) {
        gait_leave_floor(character);
    }
    gait_follow_ground(character);
}
