#include "actor/history.h"

#include "core/slots.h"

bool gait_history_init(gait_history *history, const gait_actor *actor, double seconds) {
    const gait_table *table = actor->kind->table;
    const int64_t capacity = (int64_t)gait_ticks_in(actor, seconds) + 1;
    *history = (gait_history){table, capacity, *actor->tick,
                              gait_allocate(actor->allocator, (size_t)capacity, table->defaults.count)};
    if (history->blocks) {
        gait_history_record(history, actor);
    }
    return history->blocks != NULL;
}

void gait_history_free(gait_history *history, const gait_allocator *allocator) {
    gait_free(allocator, history->blocks);
}

void gait_history_record(gait_history *history, const gait_actor *actor) {
    const int64_t tick = *actor->tick;
    gait_load_block(history->table, gait_history_at(history, tick), actor->block);
    history->oldest = tick - history->oldest >= history->capacity ? tick - history->capacity + 1 : history->oldest;
}
