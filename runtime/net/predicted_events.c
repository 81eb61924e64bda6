#include "net/predicted_events.h"

static void copy_event(gait_actor *actor, gait_event_log *into, gait_event event) {
    if (!gait_log_event(actor->allocator, into, event)) {
        gait_actor_fail(actor, "out of memory for events");
    }
}

static void copy_events(gait_actor *actor, gait_event_log *into, uint32_t first) {
    for (uint32_t i = first; i < actor->events.records.count; i++) {
        copy_event(actor, into, gait_event_at(&actor->events, i));
    }
}

void gait_note_told_events(gait_predicted_events *events, gait_actor *actor, uint32_t first, int64_t oldest_tick) {
    copy_events(actor, &events->told, first);
    gait_drop_events_until(&events->told, oldest_tick);
    events->forgotten_tick = oldest_tick;
}

/* Pairs each true event with a told one: on the same tick if it can, else on any that is in question. */
static void pair_up(const gait_predicted_events *events, int64_t agreed_tick, bool *is_confirmed, bool *is_known) {
    for (int needs_same_tick = 1; needs_same_tick >= 0; needs_same_tick--) {
        for (uint32_t i = 0; i < events->truth.records.count; i++) {
            const gait_event actual = gait_event_at(&events->truth, i);
            for (uint32_t j = 0; j < events->told.records.count && !is_known[i]; j++) {
                const int64_t tick = events->told.records.items[j].tick;
                if (!is_confirmed[j] && (needs_same_tick ? tick == actual.tick : tick > agreed_tick) &&
                    gait_same_event(actual, gait_event_at(&events->told, j))) {
                    is_confirmed[j] = is_known[i] = true;
                }
            }
        }
    }
}

void gait_reconcile_events(gait_predicted_events *events, gait_actor *actor, uint32_t first, int64_t agreed_tick) {
    gait_drop_events_until(&events->truth, events->forgotten_tick);
    copy_events(actor, &events->truth, first);
    gait_keep_first_events(&actor->events, first);
    const uint32_t told_count = events->told.records.count;
    bool *is_confirmed = gait_allocate(actor->allocator, told_count + events->truth.records.count, sizeof(bool));
    if (!is_confirmed) {
        gait_actor_fail(actor, "out of memory for events");
        return;
    }
    bool *is_known = is_confirmed + told_count;
    pair_up(events, agreed_tick, is_confirmed, is_known);
    gait_event_log standing = {0};
    for (uint32_t i = 0; i < told_count; i++) {
        const gait_event event = gait_event_at(&events->told, i);
        if (is_confirmed[i] || event.tick <= agreed_tick) {
            copy_event(actor, &standing, event);
        } else {
            GAIT_EMIT(actor, "event_retracted", GAIT_TEXT("event", event.name),
                      GAIT_COUNT("predicted_tick", event.tick));
        }
    }
    for (uint32_t i = 0; i < events->truth.records.count; i++) {
        if (!is_known[i]) {
            copy_event(actor, &actor->events, gait_event_at(&events->truth, i));
            copy_event(actor, &standing, gait_event_at(&events->truth, i));
        }
    }
    gait_free(actor->allocator, is_confirmed);
    gait_free_events(actor->allocator, &events->told);
    events->told = standing;
}
