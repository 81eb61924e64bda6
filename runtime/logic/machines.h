/* State machines: a table of allowed transitions. Every character runs every machine that is loaded. */
#pragma once

#include "logic/logic.h"

typedef struct gait_machine_state {
    const bool *to; /* for each state, whether it may follow */
    bool is_final;
    int32_t montage; /* played on entry, and stopped on exit; or -1 */
    int32_t after;   /* follows by itself once the duration is over or, without one, the montage; or -1 */
    double duration; /* seconds */
    gait_tag_list grants;
    gait_handler handler; /* can_enter is the guard; tick may answer with a state */
} gait_machine_state;

typedef struct gait_machine {
    const char *name;
    const gait_machine_state *states;
    const char *const *state_names;
    uint32_t state_count;
    int32_t initial;
    gait_handler handler; /* its tick runs in every state, after that state's */
    uint32_t offset;      /* of its state in the block */
} gait_machine;

void gait_declare_machines(gait_logic *logic, gait_table *state);
int32_t gait_machine_state_in(const gait_machine *machine, const void *block);
/* Whether no transition is under way, as is so between ticks. */
bool gait_is_machine_at_rest(const gait_machine *machine, const void *block);
/* Enters the initial states. */
void gait_start_machines(gait_actor *actor);
/* Runs exit, then enter. A refusal is also an event. */
bool gait_try_transition(gait_actor *actor, const gait_machine *machine, int32_t next, const char *cause,
                         gait_error *refusal);
void gait_tick_machines(gait_actor *actor);
