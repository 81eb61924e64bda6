#include "movement/modes.h"

#include "core/error.h"

enum { DEEPEST_MODE_CHANGE = 8 };

static void change_mode(gait_character *character, int32_t next, bool through_gates) {
    const gait_mode *modes = character->library->modes, *previous = gait_mode_of(character);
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

    const gait_mode *entered = &modes[character->redirected_mode];
    character->state->mode = character->redirected_mode;
    character->state->jump_hold_ticks = 0;
    GAIT_EMIT(&character->actor, "mode_changed", GAIT_TEXT("from", previous->name), GAIT_TEXT("to", entered->name));
    gait_call enter = {.kind = GAIT_ENTER, .flag = through_gates && entered == &modes[next]};
    for (uint32_t i = 0; i < entered->handlers.count && gait_mode_of(character) == entered; i++) {
        gait_call_handler(&entered->handlers.items[i], &character->actor, &enter);
    }
    character->mode_change_depth--;
}

void gait_set_mode(gait_character *character, int32_t mode) {
    change_mode(character, mode, false);
}

bool gait_can_enter(gait_character *character, int32_t mode) {
    const gait_handlers *handlers = &character->library->modes[mode].handlers;
    for (uint32_t i = 0; i < handlers->count; i++) {
        gait_call call = {.kind = GAIT_CAN_ENTER};
        gait_call_handler(&handlers->items[i], &character->actor, &call);
        bool must_agree = i == 0 && handlers->items[0].callbacks[GAIT_CAN_ENTER];
        if (must_agree ? call.verdict != GAIT_YES : call.verdict == GAIT_NO) {
            return false;
        }
    }
    return true;
}

static bool button_is_held(const gait_character *character, const gait_mode *mode) {
    return (character->state->buttons & mode->button) == mode->button;
}

void gait_enter_modes(gait_character *character) {
    const gait_library *library = character->library;
    const int32_t current = character->state->mode;
    bool is_outranked = false;
    for (uint32_t i = 0; i < library->entry_order.count; i++) {
        int32_t index = library->entry_order.items[i];
        const gait_mode *mode = &library->modes[index];
        is_outranked |= index == current;
        if (index == current || !button_is_held(character, mode) || (mode->from && !(mode->from >> current & 1))) {
            continue;
        }
        /* The current mode competes too, or two modes with open gates would take turns every tick. A mode that names
         * the current one in `from` is meant to take over from it. */
        if (is_outranked && !mode->from && button_is_held(character, &library->modes[current]) &&
            gait_can_enter(character, current)) {
            continue;
        }
        if (gait_can_enter(character, index)) {
            change_mode(character, index, true);
            return;
        }
    }
}

void gait_tick_mode(gait_character *character) {
    const gait_library *library = character->library;
    const gait_mode *mode = gait_mode_of(character);
    for (uint32_t i = 0; i < mode->handlers.count && gait_mode_of(character) == mode; i++) {
        gait_call call = {.kind = GAIT_TICK, .dt = character->dt};
        gait_call_handler(&mode->handlers.items[i], &character->actor, &call);
        if (call.answer) {
            gait_error error;
            int32_t next = gait_find_name(library->mode_names, library->mode_count, call.answer, "mode", &error);
            if (next < 0) {
                gait_actor_fail(&character->actor, "%s", error.message);
                return;
            }
            gait_set_mode(character, next);
        }
    }
}

void gait_match_mode_to_ground(gait_character *character) {
    const gait_state *state = character->state;
    if (state->mode == (state->grounded ? GAIT_FALLING : GAIT_WALKING)) {
        gait_set_mode(character, state->grounded ? GAIT_WALKING : GAIT_FALLING);
    }
}
