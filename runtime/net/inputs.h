/* One character's input by tick, as far as it is known, with guesses for the rest. */
#pragma once

#include "gait/input.h"
#include "gait/memory.h"

typedef struct gait_input_entry {
    int64_t tick;
    gait_input input;
    int32_t guess_age; /* ticks since the last that was known; 0 for one that is */
} gait_input_entry;

typedef struct gait_inputs {
    gait_input_entry *entries; /* in a ring */
    int64_t capacity;
    int32_t longest_hold; /* ticks for which a player is taken to go on as before, and after which to have let go */
} gait_inputs;

/* False without memory. */
bool gait_inputs_init(gait_inputs *inputs, const gait_allocator *allocator, int64_t capacity, int32_t longest_hold);
bool gait_knows_input(const gait_inputs *inputs, int64_t tick);
/* Returns whether that tick has been run on a guess that was wrong. */
bool gait_learn_input(gait_inputs *inputs, int64_t tick, gait_input input);
/* For running a tick. It remembers a guess. */
gait_input gait_input_for(gait_inputs *inputs, int64_t tick);
/* What is known or was last guessed, without guessing again. False if neither. */
bool gait_recall_input(const gait_inputs *inputs, int64_t tick, gait_input *input);
