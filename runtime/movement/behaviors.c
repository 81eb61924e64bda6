#include "movement/behaviors.h"

#include <string.h>

static bool has_defaults(const gait_character *character, const gait_behavior *behavior) {
    const uint8_t *block = character->actor.block, *defaults = character->library->state.defaults.items;
    for (uint32_t i = 0; i < behavior->idle_state.count; i++) {
        const gait_byte_range stretch = behavior->idle_state.items[i];
        if (memcmp(block + stretch.start, defaults + stretch.start, stretch.end - stretch.start) != 0) {
            return false;
        }
    }
    return true;
}

static bool is_in_its_modes(const gait_character *character, const gait_behavior *behavior) {
    return gait_is_among_modes(&behavior->during, (uint32_t)character->state->mode) ||
           gait_is_among_modes(&behavior->during, (uint32_t)gait_role_of(character));
}

static inline void call_if_open(gait_character *character, const gait_behavior *behavior, gait_call_kind kind,
                                bool has_new_steering) {
    const gait_state *state = character->state;
    const uint64_t worked = state->buttons | state->previous_buttons;
    if ((!behavior->button || (worked & behavior->button)) &&
        (!behavior->waits_for_input || has_new_steering || state->buttons != state->previous_buttons) &&
        (!behavior->has_modes || is_in_its_modes(character, behavior)) &&
        (!behavior->idles || (worked & behavior->waking_buttons) || !has_defaults(character, behavior))) {
        gait_call_handler(&behavior->handler, &character->actor, &(gait_call){.kind = kind, .dt = character->dt});
    }
}

/* The driver runs the same behavior, so one press would count twice. */
static void call_without_drivers_buttons(gait_character *character, const gait_behavior *behavior, gait_call_kind kind,
                                         bool has_new_steering) {
    gait_state *state = character->state;
    const uint64_t buttons = state->buttons, previous = state->previous_buttons;
    state->buttons = character->is_driven ? 0 : buttons;
    state->previous_buttons = state->was_driven ? 0 : previous;
    call_if_open(character, behavior, kind, has_new_steering);
    state->buttons = buttons;
    state->previous_buttons = previous;
}

void gait_call_behaviors(gait_character *character, gait_call_kind kind, bool has_new_steering) {
    const gait_state *state = character->state;
    const gait_behaviors *list = kind == GAIT_TICK ? &character->library->before_move : &character->library->after_move;
    const bool is_prompted = (state->buttons | state->previous_buttons) & list->buttons;
    const gait_behavior *behaviors = is_prompted ? list->all.items : list->unprompted.items;
    const uint32_t count = is_prompted ? list->all.count : list->unprompted.count;
    for (uint32_t i = 0; i < count; i++) {
        if ((character->is_driven || state->was_driven) && !behaviors[i].for_mounts) {
            call_without_drivers_buttons(character, &behaviors[i], kind, has_new_steering);
        } else {
            call_if_open(character, &behaviors[i], kind, has_new_steering);
        }
    }
}
