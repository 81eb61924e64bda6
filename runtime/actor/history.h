/* An actor's recent states, by tick. */
#pragma once

#include "actor/actor.h"

typedef struct gait_history {
    const gait_table *table;
    int64_t capacity; /* ticks */
    int64_t oldest;   /* it holds from this tick up to the one that was recorded last */
    uint8_t *blocks;
} gait_history;

/* It starts with the actor's present state. False without memory. */
bool gait_history_init(gait_history *history, const gait_actor *actor, double seconds);
void gait_history_free(gait_history *history, const gait_allocator *allocator);
/* As of the actor's own tick. */
void gait_history_record(gait_history *history, const gait_actor *actor);

static inline void *gait_history_at(const gait_history *history, int64_t tick) {
    return history->blocks + (size_t)(tick % history->capacity) * history->table->defaults.count;
}
