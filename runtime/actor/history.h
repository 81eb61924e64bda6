/* An actor's recent states, by tick. */
#pragma once

#include "core/slots.h"

typedef struct gait_history {
    const gait_table *table;
    const gait_allocator *allocator;
    int64_t capacity; /* ticks */
    int64_t oldest, newest;
    gait_packed *states; /* in a ring */
} gait_history;

/* These three return false without memory. The first two start it afresh with this state. */
bool gait_history_init(gait_history *history, const gait_allocator *allocator, const gait_table *table,
                       int64_t capacity, int64_t tick, const void *block);
bool gait_history_restart(gait_history *history, int64_t tick, const void *block);
/* The tick is one that it holds, or the next. Later ones stay until they are recorded again. */
bool gait_history_record(gait_history *history, int64_t tick, const void *block);
void gait_history_free(gait_history *history);

static inline bool gait_history_holds(const gait_history *history, int64_t tick) {
    return tick >= history->oldest && tick <= history->newest;
}

/* Of the nearest tick that it holds. */
static inline const gait_packed *gait_history_at(const gait_history *history, int64_t tick) {
    const int64_t held = tick < history->oldest ? history->oldest : tick > history->newest ? history->newest : tick;
    return &history->states[held % history->capacity];
}
