/* A character that is stunned or dead takes no orders. Its tree, machines and abilities still see the input, so that a
 * button can break a stun or respawn; everything after them sees none. */
#pragma once

#include "logic/tags.h"
#include "movement/character.h"

void gait_declare_helpless_tags(gait_library *library);

static inline bool gait_is_helpless(const gait_character *character) {
    return gait_has_added_tags(&character->actor) &&
           gait_first_owned(gait_tags_of(&character->actor), character->library->helpless_tags) >= 0;
}

/* For a helpless character, once its state logic has ticked. */
void gait_withhold_input(gait_character *character);

/* For one that has recovered. */
static inline void gait_allow_input(gait_state *state) {
    state->withheld_buttons = 0;
    state->is_helpless = false;
}
