#include "net/snapshots/sender.h"

#include <string.h>

#include "core/error.h"

enum { PACKETS_REMEMBERED = 1024, SPARES_TRIED = 3 };
enum { CHECKSUM_AND_END = 6, LARGEST_HEADING = 32 }; /* bytes */

static const double TIER_WEIGHTS[GAIT_TIERS] = {16, 4, 1};

typedef struct sending {
    uint64_t sequence; /* of its packet; 0 for none */
    int64_t tick;
} sending;

typedef struct sent_chunk {
    uint64_t record_count, send_count, acknowledgements_seen;
    int64_t acknowledged_tick;   /* the client has the chunk as of this tick or later; -1 for never */
    const gait_record *baseline; /* the newest record that it has */
    bool is_settled;             /* all that was sent is acknowledged, or outdated by what is */
    gait_record records[GAIT_BASELINES];
    uint64_t record_sequences[GAIT_BASELINES];
    sending recent[GAIT_BASELINES]; /* also the deltas that are not kept as records */
    int32_t storage[];
} sent_chunk;

typedef struct sent_group {
    double due_tick;
    int64_t full_tick;
    gait_snapshot_counts counts;
} sent_group;

struct gait_sender {
    const gait_source *source;
    const gait_allocator *allocator;
    int32_t own_id;
    GAIT_ARRAY(sent_chunk *) chunks;
    GAIT_ARRAY(sent_group) groups;
    uint64_t sequence;                         /* of the packet that is being filled */
    uint64_t acknowledged[PACKETS_REMEMBERED]; /* by sequence, in a ring */
    uint64_t acknowledgement_count;
    double credit;   /* bytes */
    double view_lag; /* ticks from the client's own tick back to its newest snapshots */
    gait_bits bits;
    gait_chunk_heading last_heading;                                                      /* in this packet */
    uint8_t packet[GAIT_LARGEST_SNAPSHOT_PACKET + LARGEST_HEADING + GAIT_ROOM_FOR_ITEMS]; /* a chunk may spill over */
    gait_packet_sink *sink;
    void *context;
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
    sender->sequence = 65536 + source->settings.first_sequence;
    return sender;
}

void gait_sender_destroy(gait_sender *sender) {
    for (uint32_t i = 0; sender && i < sender->chunks.count; i++) {
        gait_free(sender->allocator, sender->chunks.items[i]);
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
        const size_t count = gait_chunk_values(source->chunks.items[sender->chunks.count].chunk);
        sent_chunk *added =
            gait_allocate(sender->allocator, 1, sizeof *added + count * 2 * GAIT_BASELINES * sizeof(int32_t));
        if (!added || !GAIT_PUSH(sender->allocator, sender->chunks, added)) {
            gait_free(sender->allocator, added);
            return false;
        }
        added->acknowledged_tick = -1;
        for (size_t i = 0; i < GAIT_BASELINES; i++) {
            added->records[i] =
                (gait_record){-1, added->storage + 2 * i * count, added->storage + (2 * i + 1) * count, 0};
        }
    }
    while (sender->groups.count < source->groups.count) {
        if (!GAIT_PUSH(sender->allocator, sender->groups, (sent_group){.due_tick = (double)source->tick})) {
            return false;
        }
    }
    return true;
}

static bool is_acknowledged(const gait_sender *sender, uint64_t sequence) {
    return sequence && sender->acknowledged[sequence % PACKETS_REMEMBERED] == sequence;
}

static void note_acknowledgements(const gait_sender *sender, sent_chunk *own) {
    if (own->is_settled || own->acknowledgements_seen == sender->acknowledgement_count) {
        return;
    }
    own->acknowledgements_seen = sender->acknowledgement_count;
    for (uint64_t back = 1; back <= GAIT_BASELINES && back <= own->send_count; back++) {
        const sending *sent = &own->recent[(own->send_count - back) % GAIT_BASELINES];
        if (sent->tick <= own->acknowledged_tick || is_acknowledged(sender, sent->sequence)) {
            own->acknowledged_tick = sent->tick > own->acknowledged_tick ? sent->tick : own->acknowledged_tick;
            break;
        }
    }
    for (uint64_t back = 1; back <= GAIT_BASELINES && back <= own->record_count; back++) {
        const uint64_t slot = (own->record_count - back) % GAIT_BASELINES;
        if (&own->records[slot] == own->baseline || is_acknowledged(sender, own->record_sequences[slot])) {
            own->baseline = &own->records[slot];
            own->is_settled =
                back == 1 && own->acknowledged_tick == own->recent[(own->send_count - 1) % GAIT_BASELINES].tick;
            break;
        }
    }
}

static uint64_t changed_since(const gait_source *source, const gait_source_chunk *now, int64_t tick) {
    if (source->tick - tick < GAIT_RECENT_TICKS) {
        return now->changed_within[source->tick - tick];
    }
    uint64_t changed = 0;
    const uint32_t count = now->last_changed_tick > tick ? now->chunk.item_count : 0;
#pragma GCC unroll 8
    for (uint32_t i = 1; i <= count; i++) {
        changed = 2 * changed + ((uint64_t)(tick - now->changed_tick[count - i]) >> 63);
    }
    return changed;
}

/* Whatever has changed since the baseline, less the sleepers whose rest the client is known to have. */
static uint64_t dirty_items(const gait_source *source, const gait_source_chunk *now, const sent_chunk *own,
                            const gait_policy *policy) {
    const bool spares_sleepers = policy->suppresses_sleep && policy->sync_mode == GAIT_SYNC_ACCUMULATED_DELTA;
    uint64_t dirty = changed_since(source, now, own->baseline->tick);
    for (uint64_t left = spares_sleepers ? dirty : 0; left; left &= left - 1) {
        const size_t item = (size_t)__builtin_ctzll(left);
        const bool is_asleep = now->values[item * now->chunk.layout->value_count];
        dirty ^= (uint64_t)(is_asleep && now->changed_tick[item] <= own->acknowledged_tick) << item;
    }
    return dirty;
}

static bool flush(gait_sender *sender) {
    if (!sender->bits.data) {
        return true;
    }
    gait_put_bits(&sender->bits, 0, 1);
    const gait_bytes packet = gait_end_packet(&sender->bits);
    sender->bits.data = NULL;
    sender->sequence++;
    sender->credit -= packet.size;
    return sender->sink(sender->context, packet);
}

/* A chunk is a 1, its heading and its items. Returns the bits that it takes, or 0 if the packet had no room for it. */
static uint64_t append(gait_sender *sender, gait_chunk_heading heading, uint64_t items, const gait_record *baseline) {
    const gait_source_chunk *now = &sender->source->chunks.items[heading.index];
    gait_bits *bits = &sender->bits;
    if (!bits->data) {
        *bits = gait_begin_packet(sender->packet, sizeof sender->packet, GAIT_PACKET_SNAPSHOT);
        sender->last_heading = GAIT_FIRST_HEADING;
        gait_put_bits(bits, sender->sequence, 16);
        gait_put_count(bits, (uint64_t)sender->source->tick);
    }
    const size_t start = bits->position;
    gait_put_bits(bits, 1, 1);
    gait_put_heading(bits, heading, sender->last_heading);
    gait_put_items(bits, now->chunk, now->values, items, baseline, sender->source->tick);
    if (bits->position / 8 + CHECKSUM_AND_END > GAIT_LARGEST_SNAPSHOT_PACKET) {
        bits->position = start;
        bits->data[start / 8] &= (uint8_t)((1U << start % 8) - 1);
    }
    sender->last_heading = heading;
    return bits->position - start;
}

/* The bits of a group's items. It stops counting once they are over `enough`. */
static double cost_of(const gait_sender *sender, const gait_source_group *group, const gait_policy *policy,
                      bool is_full, double enough) {
    double cost = 0;
    for (uint32_t index = group->first_chunk; index < group->first_chunk + group->chunk_count && cost <= enough;
         index++) {
        const gait_source_chunk *now = &sender->source->chunks.items[index];
        const sent_chunk *own = sender->chunks.items[index];
        const uint64_t items = is_full ? gait_all_items(now->chunk) : dirty_items(sender->source, now, own, policy);
        uint8_t scratch[GAIT_ROOM_FOR_ITEMS];
        gait_bits bits = {.data = scratch, .capacity = sizeof scratch};
        if (items) {
            gait_put_items(&bits, now->chunk, now->values, items, is_full ? NULL : own->baseline, sender->source->tick);
        }
        cost += (double)bits.position;
    }
    return cost;
}

/* Returns GAIT_FULL_REASONS for a delta. Without a baseline, only the chunks that lack one go in full. */
static gait_full_reason reason_for_full(const gait_sender *sender, uint32_t index, const gait_policy *policy) {
    const gait_source *source = sender->source;
    const gait_source_group *group = &source->groups.items[index];
    bool has_baselines = true;
    for (uint32_t chunk = group->first_chunk; chunk < group->first_chunk + group->chunk_count; chunk++) {
        note_acknowledgements(sender, sender->chunks.items[chunk]);
        has_baselines &= sender->chunks.items[chunk]->baseline != NULL;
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
    const double dear_up_to = /* the cost of a full snapshot at which this delta just reaches the ratio */
        policy->cost_ratio > 0 ? cost_of(sender, group, policy, false, HUGE_VAL) / policy->cost_ratio : 0;
    const bool is_dear = dear_up_to > 0 && cost_of(sender, group, policy, true, dear_up_to) <= dear_up_to;
    return is_dear ? GAIT_FULL_COST_RATIO : GAIT_FULL_REASONS;
}

/* Nothing is coded against the records before the baseline any more. The newest of them is likely still in the cache,
 * and has the fewest items to bring up to date, so it trades places with the one that is about to be overwritten. */
static void reuse_newest_spare(sent_chunk *own, uint64_t slot) {
    const uint64_t baseline_slot = own->baseline ? (uint64_t)(own->baseline - own->records) : slot;
    const uint64_t spares = (baseline_slot - slot) % GAIT_BASELINES;
    gait_record *newest = &own->records[slot];
    for (uint64_t back = 1; back < spares && back <= SPARES_TRIED; back++) {
        gait_record *spare = &own->records[(baseline_slot - back) % GAIT_BASELINES];
        newest = spare->tick > newest->tick ? spare : newest;
    }
    const gait_record taken = *newest;
    *newest = own->records[slot];
    own->records[slot] = taken;
}

static void remember(gait_sender *sender, uint32_t index, bool is_full, bool is_kept) {
    const gait_source_chunk *now = &sender->source->chunks.items[index];
    sent_chunk *own = sender->chunks.items[index];
    own->recent[own->send_count++ % GAIT_BASELINES] = (sending){sender->sequence, sender->source->tick};
    own->is_settled = false;
    if (is_kept) {
        const uint64_t slot = own->record_count++ % GAIT_BASELINES;
        reuse_newest_spare(own, slot);
        gait_record *reused = &own->records[slot];
        /* An item that has not changed since the reused record's own baseline is already right in it. */
        gait_update_record(reused, now->chunk, now->values,
                           changed_since(sender->source, now, reused->tick - reused->span), sender->source->tick,
                           is_full ? NULL : own->baseline);
        own->record_sequences[slot] = sender->sequence;
        own->baseline = own->baseline == reused ? NULL : own->baseline; /* it has aged out */
    }
}

static bool send_group(gait_sender *sender, uint32_t group_index) {
    const gait_source *source = sender->source;
    const gait_source_group *group = &source->groups.items[group_index];
    const gait_policy policy = gait_policy_of(source, group_index);
    const gait_full_reason reason = reason_for_full(sender, group_index, &policy);
    sent_group *sent = &sender->groups.items[group_index];
    const uint64_t bits_before = sent->counts.bits;
    for (uint32_t index = group->first_chunk; index < group->first_chunk + group->chunk_count; index++) {
        const gait_source_chunk *now = &source->chunks.items[index];
        const sent_chunk *own = sender->chunks.items[index];
        const bool is_full = !own->baseline || (reason != GAIT_FULL_REASONS && reason != GAIT_FULL_NO_BASELINE);
        const uint64_t items = is_full ? gait_all_items(now->chunk) : dirty_items(source, now, own, &policy);
        if (!items && policy.suppresses_sleep) {
            continue;
        }
        const gait_record *baseline = is_full ? NULL : own->baseline;
        const gait_chunk_heading heading = {index, baseline ? (uint64_t)(source->tick - baseline->tick) : 0,
                                            group->tier, is_full || policy.sync_mode == GAIT_SYNC_ACKED_DELTA};
        uint64_t bits = append(sender, heading, items, baseline);
        bits = !bits && flush(sender) ? append(sender, heading, items, baseline) : bits;
        if (!bits) {
            return false;
        }
        sent->counts.bits += bits;
        remember(sender, index, is_full, heading.is_kept);
        sent->counts.items += (uint64_t)__builtin_popcountll(items);
    }
    if (reason != GAIT_FULL_REASONS) {
        sent->counts.fulls++;
        sent->counts.reasons[reason]++;
        sent->full_tick = source->tick;
    } else {
        sent->counts.deltas += sent->counts.bits > bits_before;
    }
    const double period = source->world->def.tick_rate / policy.rate_hz;
    sent->due_tick = gait_max(sent->due_tick + period, (double)source->tick + gait_max(period - 1, 0.5));
    return true;
}

/* The longer a group has waited the more urgent it is, and a higher tier the faster; so none waits for ever. */
static double urgency_of(const gait_sender *sender, uint32_t group) {
    const gait_source *source = sender->source;
    const double waited = (double)source->tick - sender->groups.items[group].due_tick;
    const bool is_own =
        sender->own_id > 0 && group == gait_group_of_character(source->world->def.level, sender->own_id);
    return is_own || waited < -1e-6 ? 0 : (waited + 1) * TIER_WEIGHTS[gait_tier_of(source, group)];
}

static bool send_most_urgent_first(gait_sender *sender) {
    const gait_source *source = sender->source;
    const double earned = source->settings.bandwidth / source->world->def.tick_rate;
    sender->credit = gait_min(sender->credit + earned, earned);
    while (sender->credit > (sender->bits.data ? (double)sender->bits.position / 8 : 0)) {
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
    sender->sink = sink;
    sender->context = context;
    bool ok = follow_source(sender);
    for (uint32_t group = 0; ok && group < sender->groups.count; group++) {
        const double period = sender->source->world->def.tick_rate / gait_policy_of(sender->source, group).rate_hz;
        sent_group *sent = &sender->groups.items[group];
        sent->due_tick = gait_min(sent->due_tick, (double)sender->source->tick + period); /* its tier may have risen */
        ok = sender->source->settings.bandwidth > 0 || urgency_of(sender, group) == 0 || send_group(sender, group);
    }
    return ok && (sender->source->settings.bandwidth == 0 || send_most_urgent_first(sender)) && flush(sender);
}

bool gait_sender_receive(gait_sender *sender, gait_bytes packet) {
    gait_bits bits;
    if (packet.size > GAIT_LARGEST_SNAPSHOT_PACKET ||
        gait_open_packet(packet, &bits) != GAIT_PACKET_SNAPSHOT_ACKNOWLEDGEMENT) {
        return false;
    }
    const uint16_t behind = (uint16_t)(sender->sequence - 1 - gait_get_bits(&bits, 16));
    const uint64_t received = gait_get_bits(&bits, 32);
    const int64_t lag = gait_get_signed(&bits);
    if (bits.has_overrun) {
        return false;
    }
    for (uint64_t back = 0; back < 32 && behind + back < PACKETS_REMEMBERED; back++) {
        const uint64_t sequence = sender->sequence - 1 - behind - back;
        if (received >> back & 1) {
            sender->acknowledged[sequence % PACKETS_REMEMBERED] = sequence;
        }
    }
    sender->acknowledgement_count++;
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
