/* Abilities: actions that tags allow, block and cancel. */
#pragma once

#include "logic/logic.h"

typedef struct gait_ability {
    const char *name;
    gait_tag_list tags;                 /* what it is; `cancels` and `blocks` of others look at these */
    gait_tag_list required, blocked_by; /* of the character */
    gait_tag_list grants, cancels, blocks;
    double cooldown; /* seconds from activation */
    double duration; /* seconds; 0 for no limit */
    int32_t montage; /* played on activation, and the ability ends with it; -1 for none */
    uint64_t button; /* a press activates it */
    gait_handler handler;
    uint32_t offset; /* of its state in the block */
} gait_ability;

void gait_declare_abilities(gait_logic *logic, gait_table *state);
/* A refusal is also an event. */
bool gait_activate_ability(gait_actor *actor, int32_t index, gait_error *refusal);
/* Returns whether it was active. */
bool gait_end_ability(gait_actor *actor, int32_t index, bool is_cancelled, const char *cause);
bool gait_is_ability_active(const gait_actor *actor, int32_t index);
/* Whether it is over, and was cut short. */
bool gait_was_ability_cancelled(const gait_actor *actor, int32_t index);
double gait_ability_cooldown_left(const gait_actor *actor, int32_t index);
/* For a tag that has just arrived. */
void gait_cancel_abilities_blocked_by(gait_actor *actor, const gait_tag *tag, int32_t spared);
void gait_tick_abilities(gait_actor *actor, uint64_t pressed_buttons);
