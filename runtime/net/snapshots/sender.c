#include "net/snapshots/sender.h"

#include "net/snapshots/costs.h"
#include "net/snapshots/relevance.h"

static const double TIER_WEIGHTS[GAIT_TIERS] = {16, 4, 1};

#define REVIEW_EVERY 0.5 /* seconds between choices of who has a place */

typedef struct place {
    uint32_t group;
    uint32_t first_chunk; /* as packets number them */
    bool is_far;
    double due_tick;
    int64_t full_tick;
    gait_snapshot_counts counts;
} place;

struct gait_sender {
    const gait_source *source;
    const gait_allocator *allocator;
    int32_t own_id;
    uint32_t own_group; /* UINT32_MAX for none */
    bool has_reviewed;
    GAIT_ARRAY(gait_history *) chunks;
    GAIT_ARRAY(place) places;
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
    sender->own_id = own_id;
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
        gait_free(sender->allocator, sender->places.items);
        gait_free(sender->allocator, sender);
    }
}

/* Without a baseline it goes in full until the client has it, and so replaces whatever had the place before. */
static bool give_place(gait_sender *sender, place *taken, uint32_t group_index) {
    const gait_source *source = sender->source;
    const gait_source_group *group = &source->groups.items[group_index];
    for (uint32_t i = 0; i < group->chunk_count; i++) {
        gait_history **own = &sender->chunks.items[taken->first_chunk + i];
        gait_history *fresh =
            gait_history_create(sender->allocator, &source->chunks.items[group->first_chunk + i], source->tick);
        if (!fresh) {
            return false;
        }
        gait_history_destroy(sender->allocator, *own);
        *own = fresh;
    }
    *taken = (place){group_index, taken->first_chunk, .due_tick = (double)source->tick};
    return true;
}

/* At first each group has the place of its own number. */
static bool add_place(gait_sender *sender) {
    const uint32_t index = sender->places.count;
    const gait_source_group *group = &sender->source->groups.items[index];
    while (sender->chunks.count < group->first_chunk + group->chunk_count) {
        if (!GAIT_PUSH(sender->allocator, sender->chunks, NULL)) {
            return false;
        }
    }
    place added = {.first_chunk = group->first_chunk};
    return give_place(sender, &added, index) && GAIT_PUSH(sender->allocator, sender->places, added);
}

static bool review_places(gait_sender *sender) {
    const gait_source *source = sender->source;
    const uint32_t first = source->world->def.level->assemblies.count, count = sender->places.count - first;
    place *places = sender->places.items + first;
    uint32_t groups[GAIT_MOST_REPLICAS];
    for (uint32_t i = 0; i < count; i++) {
        groups[i] = places[i].group;
    }
    bool ok =
        source->groups.count == sender->places.count || gait_choose_replicas(source, sender->own_id, groups, count);
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = groups[i] == places[i].group || give_place(sender, &places[i], groups[i]);
        places[i].is_far = gait_is_far(source, sender->own_id, places[i].group, places[i].is_far);
    }
    sender->has_reviewed = ok;
    return ok;
}

static gait_tier tier_of(const gait_sender *sender, const place *own) {
    const gait_tier tier = sender->source->groups.items[own->group].tier;
    return tier == GAIT_TIER_NORMAL && own->is_far ? GAIT_TIER_LOW : tier;
}

static bool follow_source(gait_sender *sender) {
    const gait_source *source = sender->source;
    const uint32_t most_places = source->world->def.level->assemblies.count + source->settings.most_replicas;
    while (sender->places.count < source->groups.count && sender->places.count < most_places) {
        if (!add_place(sender)) {
            return false;
        }
    }
    const int64_t period = (int64_t)(REVIEW_EVERY * source->world->def.tick_rate) + 1;
    const bool is_due =
        !sender->has_reviewed || (source->tick + sender->own_id) % period == 0; /* not all on one tick */
    if (is_due && sender->own_id > 0 && !review_places(sender)) {
        return false;
    }
    for (gait_tier tier = 0; tier < GAIT_TIERS; tier++) {
        sender->policies[tier] = gait_resolve_policy(&source->settings, tier);
        sender->periods[tier] = source->world->def.tick_rate / sender->policies[tier].rate_hz;
    }
    return true;
}

/* Returns GAIT_FULL_REASONS for a delta. Without a baseline, only the chunks that lack one go in full. */
static gait_full_reason reason_for_full(const gait_sender *sender, const place *sent, const gait_policy *policy) {
    const gait_source *source = sender->source;
    const gait_source_group *group = &source->groups.items[sent->group];
    gait_history *const *histories = sender->chunks.items + sent->first_chunk;
    bool has_baselines = true;
    for (uint32_t i = 0; i < group->chunk_count; i++) {
        gait_history *own = histories[i];
        if (own->first_awaited <= sender->outbox.newest_arrival) {
            gait_history_catch_up(own, source->chunks.items[group->first_chunk + i].chunk.layout, &sender->outbox);
        }
        has_baselines &= own->has_baseline;
    }
    if (policy->sync_mode == GAIT_SYNC_FULL_ONLY || !has_baselines) {
        return policy->sync_mode == GAIT_SYNC_FULL_ONLY ? GAIT_FULL_BY_MODE : GAIT_FULL_NO_BASELINE;
    }
    if (policy->sync_mode == GAIT_SYNC_ACKED_DELTA) {
        return GAIT_FULL_REASONS;
    }
    const double since_full = (double)(source->tick - sent->full_tick) / source->world->def.tick_rate;
    if (policy->safety_interval > 0 && since_full >= policy->safety_interval - 1e-9) {
        return GAIT_FULL_SAFETY;
    }
    const bool is_dear = policy->cost_ratio > 0 && gait_is_delta_dear(source, group, histories, policy);
    return is_dear ? GAIT_FULL_COST_RATIO : GAIT_FULL_REASONS;
}

static bool send_chunk(gait_sender *sender, place *where, uint32_t index, const gait_source_chunk *now,
                       uint64_t included, bool is_full) {
    const gait_source *source = sender->source;
    gait_history *own = sender->chunks.items[index];
    const gait_tier tier = tier_of(sender, where);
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
    gait_snapshot_counts *counts = &where->counts;
    counts->bits += bits;
    counts->items += (uint64_t)__builtin_popcountll(included);
    return true;
}

static bool send_group(gait_sender *sender, place *sent) {
    const gait_source *source = sender->source;
    const gait_source_group *group = &source->groups.items[sent->group];
    const gait_policy *policy = &sender->policies[tier_of(sender, sent)];
    const gait_full_reason reason = reason_for_full(sender, sent, policy);
    const bool are_all_full = reason != GAIT_FULL_REASONS && reason != GAIT_FULL_NO_BASELINE;
    const uint64_t bits_before = sent->counts.bits;
    const gait_source_chunk *now = source->chunks.items + group->first_chunk;
    for (uint32_t index = sent->first_chunk, end = index + group->chunk_count; index < end; index++, now++) {
        const gait_history *own = sender->chunks.items[index];
        const bool is_full = are_all_full || !own->has_baseline;
        const uint64_t items = is_full ? gait_all_items(now->chunk) : gait_dirty_items(source, now, own, policy);
        if ((items || !policy->suppresses_sleep) && !send_chunk(sender, sent, index, now, items, is_full)) {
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
    const double period = sender->periods[tier_of(sender, sent)];
    sent->due_tick = gait_max(sent->due_tick + period, (double)source->tick + gait_max(period - 1, 0.5));
    return true;
}

static bool is_due(const gait_sender *sender, const place *own) {
    return (double)sender->source->tick - own->due_tick >= -1e-6 && own->group != sender->own_group;
}

/* The longer a group has waited the more urgent it is, and a higher tier the faster; so none waits for ever. */
static double urgency_of(const gait_sender *sender, const place *own) {
    const double waited = (double)sender->source->tick - own->due_tick;
    return is_due(sender, own) ? (waited + 1) * TIER_WEIGHTS[tier_of(sender, own)] : 0;
}

static bool send_most_urgent_first(gait_sender *sender) {
    const gait_source *source = sender->source;
    const double earned = source->settings.bandwidth / source->world->def.tick_rate;
    gait_outbox *outbox = &sender->outbox;
    sender->credit = gait_min(sender->credit - (double)outbox->flushed_bytes + earned, earned);
    outbox->flushed_bytes = 0;
    while (sender->credit - (double)outbox->flushed_bytes >
           (outbox->bits.data ? (double)outbox->bits.position / 8 : 0)) {
        place *best = sender->places.items;
        for (uint32_t i = 1; i < sender->places.count; i++) {
            best = urgency_of(sender, &sender->places.items[i]) > urgency_of(sender, best) ? &sender->places.items[i]
                                                                                           : best;
        }
        if (sender->places.count == 0 || urgency_of(sender, best) == 0) {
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
    for (uint32_t i = 0; ok && i < sender->places.count; i++) {
        place *sent = &sender->places.items[i];
        const double period = sender->periods[tier_of(sender, sent)];
        sent->due_tick = gait_min(sent->due_tick, (double)sender->source->tick + period); /* its tier may have risen */
        ok = sender->source->settings.bandwidth > 0 || !is_due(sender, sent) || send_group(sender, sent);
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

static const place *place_of(const gait_sender *sender, uint32_t group) {
    for (uint32_t i = 0; i < sender->places.count; i++) {
        if (sender->places.items[i].group == group) {
            return &sender->places.items[i];
        }
    }
    return NULL;
}

gait_snapshot_counts gait_sender_counts(const gait_sender *sender, uint32_t group) {
    const place *own = place_of(sender, group);
    return own ? own->counts : (gait_snapshot_counts){0};
}

gait_vec3 gait_position_seen_by(const gait_sender *sender, int64_t client_tick, int32_t other_id) {
    const gait_source *source = sender->source;
    const uint32_t group = gait_group_of_character(source->world->def.level, other_id);
    const place *own = place_of(sender, group);
    const gait_tier tier = own ? tier_of(sender, own) : gait_tier_of(source, group);
    const double delay = gait_playback_delay(&source->settings, tier) * source->world->def.tick_rate;
    return gait_past_position(source, other_id, (double)client_tick - sender->view_lag - delay);
}
