#include "net/snapshots/sender.h"

#include "gait/base.h"
#include "net/snapshots/costs.h"

static const double TIER_WEIGHTS[GAIT_TIERS] = {16, 4, 1};

typedef struct sent_group {
    double due_tick;
    int64_t full_tick;
    gait_snapshot_counts counts;
} sent_group;

struct gait_sender {
    const gait_source *source;
    const gait_allocator *allocator;
    uint32_t own_group; /* UINT32_MAX for none */
    GAIT_ARRAY(gait_history *) chunks;
    GAIT_ARRAY(sent_group) groups;
    gait_policy policies[GAIT_TIERS]; /* as resolved for this tick */
    double periods[GAIT_TIERS];       /* ticks */
    double credit;                    /* bytes */
    double view_lag;                  /* ticks from the client's own tick back to its newest snapshots */
    gait_outbox outbox;
};

gait_sender *gait_sender_create(const gait_source *source, int32_t own_id, gait_error *error) {
    gait_sender *sender = gait_allocate(&source->world->allocator, 1, sizeof *sender);
    if (!sender) {
        gait_fail_memory(error);
        return NULL;
    }
    sender->source = source;
    sender->allocator = &source->world->allocator;
    sender->own_group = own_id > 0 ? gait_group_of_character(source->world->def.level, own_id) : UINT32_MAX;
    sender->outbox.put_chunk = gait_best_chunk_encoder(source->world->def.level);
    sender->outbox.sequence = 65536 + source->settings.first_sequence;
    return sender;
}

void gait_sender_destroy(gait_sender *sender) {
    for (uint32_t i = 0; sender && i < sender->chunks.count; i++) {
        gait_history_destroy(sender->allocator, sender->chunks.items[i]);
    }
    if (sender) {
        gait_free(sender->allocator, sender->chunks.items);
        gait_free(sender->allocator, sender->groups.items);
        gait_free(sender->allocator, sender);
    }
}

static bool follow_source(gait_sender *sender) {
    const gait_source *source = sender->source;
    while (sender->chunks.count < source->chunks.count) {
        gait_history *added =
            gait_history_create(sender->allocator, &source->chunks.items[sender->chunks.count], source->tick);
        if (!added || !GAIT_PUSH(sender->allocator, sender->chunks, added)) {
            gait_history_destroy(sender->allocator, added);
            return false;
        }
    }
    while (sender->groups.count < source->groups.count) {
        if (!GAIT_PUSH(sender->allocator, sender->groups, (sent_group){.due_tick = (double)source->tick})) {
            return false;
        }
    }
    for (gait_tier tier = 0; tier < GAIT_TIERS; tier++) {
        sender->policies[tier] = gait_resolve_policy(&source->settings, tier);
        sender->periods[tier] = source->world->def.tick_rate / sender->policies[tier].rate_hz;
    }
    return true;
}

/* Returns GAIT_FULL_REASONS for a delta. Without a baseline, only the chunks that lack one go in full. */
static gait_full_reason reason_for_full(const gait_sender *sender, uint32_t index, const gait_policy *policy) {
    const gait_source *source = sender->source;
    const gait_source_group *group = &source->groups.items[index];
    bool has_baselines = true;
    for (uint32_t chunk = group->first_chunk, end = chunk + group->chunk_count; chunk < end; chunk++) {
        gait_history *own = sender->chunks.items[chunk];
        if (own->first_awaited <= sender->outbox.newest_arrival) {
            gait_history_catch_up(own, source->chunks.items[chunk].chunk.layout, &sender->outbox);
        }
        has_baselines &= own->has_baseline;
    }
    if (policy->sync_mode == GAIT_SYNC_FULL_ONLY || !has_baselines) {
        return policy->sync_mode == GAIT_SYNC_FULL_ONLY ? GAIT_FULL_BY_MODE : GAIT_FULL_NO_BASELINE;
    }
    if (policy->sync_mode == GAIT_SYNC_ACKED_DELTA) {
        return GAIT_FULL_REASONS;
    }
    const double since_full =
        (double)(source->tick - sender->groups.items[index].full_tick) / source->world->def.tick_rate;
    if (policy->safety_interval > 0 && since_full >= policy->safety_interval - 1e-9) {
        return GAIT_FULL_SAFETY;
    }
    const bool is_dear = policy->cost_ratio > 0 && gait_is_delta_dear(source, group, sender->chunks.items, policy);
    return is_dear ? GAIT_FULL_COST_RATIO : GAIT_FULL_REASONS;
}

static bool send_chunk(gait_sender *sender, uint32_t index, uint64_t included, bool is_full) {
    const gait_source *source = sender->source;
    const gait_source_chunk *now = &source->chunks.items[index];
    gait_history *own = sender->chunks.items[index];
    const gait_tier tier = source->groups.items[now->chunk.group].tier;
    const gait_chunk_heading heading = {index, is_full ? 0 : (uint64_t)(source->tick - own->baseline.tick), tier,
                                        is_full || sender->policies[tier].sync_mode == GAIT_SYNC_ACKED_DELTA};
    gait_items items = {&now->chunk, now->values, included, is_full ? NULL : &own->baseline, heading, NULL};
    const uint64_t changed = is_full ? gait_changed_since(source, now, own->baseline.tick) : included;
    if (heading.is_kept && changed) {
        items.rows = gait_history_next_rows(sender->allocator, own, &now->chunk);
        if (!items.rows) {
            return false;
        }
        if (is_full) {
            gait_write_still_rows(items.rows, now, changed);
        }
    }
    const uint64_t bits = gait_outbox_add(&sender->outbox, source->tick, &items);
    if (!bits) {
        return false;
    }
    const gait_sending sent = {sender->outbox.sequence, source->tick};
    if (heading.is_kept) {
        gait_history_add_record(own, (gait_sent_record){sent, (int64_t)heading.age, changed, items.rows});
    } else {
        gait_history_add_delta(own, sent);
    }
    gait_snapshot_counts *counts = &sender->groups.items[now->chunk.group].counts;
    counts->bits += bits;
    counts->items += (uint64_t)__builtin_popcountll(included);
    return true;
}

static bool send_group(gait_sender *sender, uint32_t group_index) {
    const gait_source *source = sender->source;
    const gait_source_group *group = &source->groups.items[group_index];
    const gait_policy *policy = &sender->policies[group->tier];
    const gait_full_reason reason = reason_for_full(sender, group_index, policy);
    const bool are_all_full = reason != GAIT_FULL_REASONS && reason != GAIT_FULL_NO_BASELINE;
    sent_group *sent = &sender->groups.items[group_index];
    const uint64_t bits_before = sent->counts.bits;
    const gait_source_chunk *now = source->chunks.items + group->first_chunk;
    for (uint32_t index = group->first_chunk, end = index + group->chunk_count; index < end; index++, now++) {
        const gait_history *own = sender->chunks.items[index];
        const bool is_full = are_all_full || !own->has_baseline;
        const uint64_t items = is_full ? gait_all_items(now->chunk) : gait_dirty_items(source, now, own, policy);
        if ((items || !policy->suppresses_sleep) && !send_chunk(sender, index, items, is_full)) {
            return false;
        }
    }
    if (reason != GAIT_FULL_REASONS) {
        sent->counts.fulls++;
        sent->counts.reasons[reason]++;
        sent->full_tick = source->tick;
    } else {
        sent->counts.deltas += sent->counts.bits > bits_before;
    }
    const double period = sender->periods[group->tier];
    sent->due_tick = gait_max(sent->due_tick + period, (double)source->tick + gait_max(period - 1, 0.5));
    return true;
}

static bool is_due(const gait_sender *sender, uint32_t group) {
    return (double)sender->source->tick - sender->groups.items[group].due_tick >= -1e-6 && group != sender->own_group;
}

/* The longer a group has waited the more urgent it is, and a higher tier the faster; so none waits for ever. */
static double urgency_of(const gait_sender *sender, uint32_t group) {
    const double waited = (double)sender->source->tick - sender->groups.items[group].due_tick;
    return is_due(sender, group) ? (waited + 1) * TIER_WEIGHTS[sender->source->groups.items[group].tier] : 0;
}

static bool send_most_urgent_first(gait_sender *sender) {
    const gait_source *source = sender->source;
    const double earned = source->settings.bandwidth / source->world->def.tick_rate;
    gait_outbox *outbox = &sender->outbox;
    sender->credit = gait_min(sender->credit - (double)outbox->flushed_bytes + earned, earned);
    outbox->flushed_bytes = 0;
    while (sender->credit - (double)outbox->flushed_bytes >
           (outbox->bits.data ? (double)outbox->bits.position / 8 : 0)) {
        uint32_t best = 0;
        for (uint32_t group = 1; group < sender->groups.count; group++) {
            best = urgency_of(sender, group) > urgency_of(sender, best) ? group : best;
        }
        if (sender->groups.count == 0 || urgency_of(sender, best) == 0) {
            break;
        }
        if (!send_group(sender, best)) {
            return false;
        }
    }
    return true;
}

bool gait_sender_send(gait_sender *sender, gait_packet_sink *sink, void *context) {
    sender->outbox.sink = sink;
    sender->outbox.context = context;
    bool ok = follow_source(sender);
    for (uint32_t group = 0; ok && group < sender->groups.count; group++) {
        const double period = sender->periods[sender->source->groups.items[group].tier];
        sent_group *sent = &sender->groups.items[group];
        sent->due_tick = gait_min(sent->due_tick, (double)sender->source->tick + period); /* its tier may have risen */
        ok = sender->source->settings.bandwidth > 0 || !is_due(sender, group) || send_group(sender, group);
    }
    ok = ok && (sender->source->settings.bandwidth == 0 || send_most_urgent_first(sender));
    return gait_outbox_flush(&sender->outbox) && ok; /* even after a failure, as a packet holds only one tick */
}

bool gait_sender_receive(gait_sender *sender, gait_bytes packet) {
    gait_bits bits;
    if (packet.size > GAIT_LARGEST_SNAPSHOT_PACKET ||
        gait_open_packet(packet, &bits) != GAIT_PACKET_SNAPSHOT_ACKNOWLEDGEMENT) {
        return false;
    }
    const uint16_t newest = (uint16_t)gait_get_bits(&bits, 16);
    const uint32_t received = (uint32_t)gait_get_bits(&bits, 32);
    const int64_t lag = gait_get_signed(&bits);
    if (bits.has_overrun) {
        return false;
    }
    gait_outbox_acknowledge(&sender->outbox, newest, received);
    sender->view_lag = gait_clamp((double)lag / 4, 0, sender->source->world->def.tick_rate);
    return true;
}

gait_snapshot_counts gait_sender_counts(const gait_sender *sender, uint32_t group) {
    return group < sender->groups.count ? sender->groups.items[group].counts : (gait_snapshot_counts){0};
}

gait_vec3 gait_position_seen_by(const gait_sender *sender, int64_t client_tick, int32_t other_id) {
    const gait_source *source = sender->source;
    const gait_tier tier = gait_tier_of(source, gait_group_of_character(source->world->def.level, other_id));
    const double delay = gait_playback_delay(&source->settings, tier) * source->world->def.tick_rate;
    return gait_past_position(source, other_id, (double)client_tick - sender->view_lag - delay);
}

gait_vec3 gait_position_seen_from(const gait_sender *sender, const gait_character *viewer, int32_t other_id) {
    const int64_t shown_tick = viewer->state->tick - 1; /* a player acts on the picture that the last tick left */
    return sender ? gait_position_seen_by(sender, shown_tick, other_id)
                  : viewer->scene->crowd.bodies.items[other_id - 1].position;
}
