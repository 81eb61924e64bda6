#include "actor/history.h"

bool gait_history_init(gait_history *history, const gait_allocator *allocator, const gait_table *table,
                       int64_t capacity, int64_t tick, const void *block) {
    *history = (gait_history){table, allocator, capacity,
                              .states = gait_allocate(allocator, (size_t)capacity, sizeof(gait_packed))};
    return history->states && gait_history_restart(history, tick, block);
}

bool gait_history_restart(gait_history *history, int64_t tick, const void *block) {
    const bool ok =
        gait_pack_block(history->allocator, history->table, &history->states[tick % history->capacity], block);
    if (ok) {
        history->oldest = history->newest = tick;
    }
    return ok;
}

bool gait_history_record(gait_history *history, int64_t tick, const void *block) {
    if (!gait_history_holds(history, tick) && tick != history->newest + 1) { /* a tick was lost for lack of memory */
        return gait_history_restart(history, tick, block);
    }
    const bool ok =
        gait_pack_block(history->allocator, history->table, &history->states[tick % history->capacity], block);
    if (ok && tick > history->newest) {
        history->newest = tick;
        history->oldest += tick - history->oldest == history->capacity;
    }
    return ok;
}

void gait_history_free(gait_history *history) {
    for (int64_t i = 0; history->states && i < history->capacity; i++) {
        gait_free(history->allocator, history->states[i].items);
    }
    gait_free(history->allocator, history->states);
    history->states = NULL;
}
