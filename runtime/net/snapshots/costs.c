#include "net/snapshots/costs.h"

static size_t delta_bits(const gait_source *source, const gait_source_chunk *now, const gait_history *own,
                         const gait_policy *policy, gait_packet_context *context) {
    const uint64_t dirty = gait_dirty_items(source, now, own, policy);
    return dirty ? gait_measure_items(context,
                                      &(gait_items){&now->chunk, now->values, dirty, &own->baseline,
                                                    .heading.age = (uint64_t)(source->tick - own->baseline.tick)})
                 : 0;
}

static size_t full_bits(const gait_source_chunk *now, gait_history *own) {
    if (own->measured_tick != now->last_changed_tick) {
        own->full_bits = gait_measure_items(
            &GAIT_FRESH_CONTEXT, &(gait_items){&now->chunk, now->values, .included = gait_all_items(now->chunk)});
        own->measured_tick = now->last_changed_tick;
    }
    return own->full_bits;
}

bool gait_is_delta_dear(const gait_source *source, const gait_source_group *group, gait_history *const *histories,
                        const gait_policy *policy) {
    const gait_source_chunk *chunks = source->chunks.items + group->first_chunk;
    size_t delta = 0, full = 0;
    gait_packet_context context = GAIT_FRESH_CONTEXT;
    for (uint32_t i = 0; i < group->chunk_count; i++) {
        delta += delta_bits(source, &chunks[i], histories[i], policy, &context);
    }
    const double dear_up_to = (double)delta / policy->cost_ratio; /* the bits of a full snapshot */
    /* The chunks at rest go first: their sizes are mostly known, and often settle it. */
    for (int takes_moving = 0; takes_moving < 2; takes_moving++) {
        for (uint32_t i = 0; i < group->chunk_count && (double)full <= dear_up_to; i++) {
            const bool is_moving = chunks[i].last_changed_tick > histories[i]->acknowledged_tick;
            full += is_moving == takes_moving ? full_bits(&chunks[i], histories[i]) : 0;
        }
    }
    return delta > 0 && (double)full <= dear_up_to;
}
