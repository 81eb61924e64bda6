#include "net/snapshots/receiver.h"

#include <string.h>

#include "gait/base.h"
#include "net/snapshots/decoder.h"

enum { APPLIED_KEPT = 64, ACKNOWLEDGE_BY_COUNT = 12 };

#define ACKNOWLEDGE_EVERY (1.0 / 30) /* seconds */
#define CLOCK_GAIN 0.05              /* of the clock's error at each packet; the rest is jitter */
#define CLOCK_JUMP 0.5               /* seconds of error from which it is set at once */

typedef struct received_chunk {
    gait_item_chunk chunk;
    gait_tier tier;
    uint32_t number; /* of the character that it last held */
    gait_record records[GAIT_BASELINES];
    int64_t applied_ticks[APPLIED_KEPT]; /* rising, in a ring */
    int32_t *applied;
    uint64_t applied_count;
    uint64_t tried_in; /* the number of the last packet that named it */
    int32_t storage[];
} received_chunk;

struct gait_receiver {
    gait_receiver_def def;
    gait_receiver_counts counts;
    int64_t newest_tick; /* -1 before the first */
    double clock;        /* the server's tick, as packets arrive here */
    uint16_t newest_sequence;
    uint32_t received; /* a bit for that packet and each before it */
    int32_t unacknowledged, ticks_since_acknowledgement;
    uint8_t packet[32];
    uint32_t body_chunk_count, chunk_capacity;
    uint32_t chunk_end;       /* none from this one on has been heard of */
    received_chunk *chunks[]; /* each made when first heard of */
};

gait_receiver *gait_receiver_create(const gait_receiver_def *def, gait_error *error) {
    const uint32_t body_chunks = gait_body_chunk_count(def->level), capacity = body_chunks + GAIT_MOST_REPLICAS;
    gait_receiver *receiver = gait_allocate(def->allocator, 1, sizeof *receiver + capacity * sizeof(received_chunk *));
    if (!receiver) {
        gait_fail_memory(error);
        return NULL;
    }
    receiver->def = *def;
    receiver->newest_tick = -1;
    receiver->body_chunk_count = body_chunks;
    receiver->chunk_capacity = capacity;
    return receiver;
}

void gait_receiver_destroy(gait_receiver *receiver) {
    for (uint32_t i = 0; receiver && i < receiver->chunk_capacity; i++) {
        gait_free(receiver->def.allocator, receiver->chunks[i]);
    }
    if (receiver) {
        gait_free(receiver->def.allocator, receiver);
    }
}

gait_receiver_counts gait_receiver_counts_of(const gait_receiver *receiver) {
    return receiver->counts;
}

const gait_receiver_def *gait_receiver_def_of(const gait_receiver *receiver) {
    return &receiver->def;
}

static received_chunk *chunk_for(gait_receiver *receiver, uint32_t index) {
    if (!receiver->chunks[index]) {
        const gait_item_chunk chunk = gait_chunk_at(receiver->def.level, index);
        const size_t count = gait_chunk_values(chunk);
        const size_t record_length = count + chunk.item_count * sizeof(gait_trend) / sizeof(int32_t);
        const size_t length = GAIT_BASELINES * record_length + APPLIED_KEPT * count;
        received_chunk *made = gait_allocate(receiver->def.allocator, 1, sizeof *made + length * sizeof(int32_t));
        for (size_t i = 0; made && i < GAIT_BASELINES; i++) {
            int32_t *values = made->storage + i * record_length;
            made->records[i] = (gait_record){.tick = -1, .values = values, .trends = (gait_trend *)(values + count)};
            made->chunk = chunk;
            made->applied = made->storage + GAIT_BASELINES * record_length;
        }
        receiver->chunks[index] = made;
        receiver->chunk_end = index < receiver->chunk_end ? receiver->chunk_end : index + 1;
    }
    return receiver->chunks[index];
}

static gait_record *record_of(received_chunk *own, int64_t tick) {
    for (int i = 0; i < GAIT_BASELINES && tick >= 0; i++) {
        if (own->records[i].tick == tick) {
            return &own->records[i];
        }
    }
    return NULL;
}

static int32_t *applied_at(const received_chunk *own, uint64_t number) {
    return own->applied + number % APPLIED_KEPT * gait_chunk_values(own->chunk);
}

typedef struct decoded {
    received_chunk *own;
    const gait_record *baseline;
    gait_tier tier;
    bool is_kept;
    uint32_t number;
    uint64_t included;
    int32_t values[GAIT_MOST_CHUNK_VALUES];
} decoded;

typedef enum outcome { DECODED, MALFORMED, UNDECODABLE } outcome;

static bool is_plausible(const gait_receiver *receiver, decoded *found) {
    found->number = 0;
    if (found->own->chunk.layout->is_body) {
        return true;
    }
    gait_character_replica replica;
    gait_dequantize(&gait_character_layout, found->values, &replica);
    found->number = gait_number_in(replica.identity);
    return (uint32_t)replica.mode < receiver->def.library->mode_count &&
           (uint32_t)replica.montage <= receiver->def.library->montages.all.count;
}

/* What a kept delta leaves out is as in its baseline. What an accumulated one leaves out stays as the client has it. */
static outcome decode_chunk(gait_receiver *receiver, gait_bits *bits, gait_packet_context *context, int64_t tick,
                            decoded *found) {
    const gait_chunk_heading heading = context->heading;
    const uint64_t age = heading.age;
    const bool is_sound = (uint64_t)heading.index < receiver->chunk_capacity && heading.tier < GAIT_TIERS &&
                          age <= (uint64_t)tick && (age > 0 || heading.is_kept) && !bits->has_overrun;
    found->is_kept = heading.is_kept;
    found->own = is_sound ? chunk_for(receiver, (uint32_t)heading.index) : NULL;
    if (!found->own) {
        return MALFORMED;
    }
    const gait_item_chunk chunk = found->own->chunk;
    found->tier = (gait_tier)heading.tier;
    found->baseline = age ? record_of(found->own, tick - (int64_t)age) : NULL;
    if (age && !found->baseline) {
        return UNDECODABLE;
    }
    if (found->baseline) {
        const int32_t *rest =
            found->is_kept ? found->baseline->values : applied_at(found->own, found->own->applied_count - 1);
        memcpy(found->values, rest, gait_chunk_values(chunk) * sizeof *rest);
    }
    found->included = gait_get_items(bits, context, chunk, found->values, found->baseline, tick);
    const bool is_whole = found->baseline || found->included == gait_all_items(chunk);
    return is_whole && !bits->has_overrun && is_plausible(receiver, found) ? DECODED : MALFORMED;
}

/* A late packet is not shown, but is still kept as a baseline: the server may code against whatever is acknowledged. */
static void apply(const decoded *found, int64_t tick) {
    received_chunk *own = found->own;
    if (found->is_kept && !record_of(own, tick)) {
        gait_record *oldest = own->records;
        for (gait_record *record = own->records; record < own->records + GAIT_BASELINES; record++) {
            oldest = record->tick < oldest->tick ? record : oldest;
        }
        if (oldest->tick < tick) {
            gait_store_record(oldest, own->chunk, found->values, found->included, tick, found->baseline);
        }
    }
    if (own->applied_count == 0 || tick > own->applied_ticks[(own->applied_count - 1) % APPLIED_KEPT]) {
        memcpy(applied_at(own, own->applied_count), found->values, gait_chunk_values(own->chunk) * sizeof(int32_t));
        own->applied_ticks[own->applied_count++ % APPLIED_KEPT] = tick;
        own->tier = found->tier;
        own->number = found->number;
    }
}

/* A chunk that comes twice in a packet could pass the trial and fail for real, so that is refused. */
static outcome read_chunks(gait_receiver *receiver, gait_bits bits, int64_t tick, bool is_trial) {
    gait_packet_context context = GAIT_FRESH_CONTEXT;
    while (gait_get_heading(&bits, &context.heading)) {
        decoded found;
        const outcome result = decode_chunk(receiver, &bits, &context, tick, &found);
        if (result != DECODED) {
            return result;
        }
        if (!is_trial) {
            apply(&found, tick);
        } else if (found.own->tried_in == receiver->counts.packets) {
            return MALFORMED;
        }
        found.own->tried_in = receiver->counts.packets;
    }
    return bits.has_overrun || (bits.position + 7) / 8 != bits.capacity ? MALFORMED : DECODED;
}

static void note_arrival(gait_receiver *receiver, uint16_t sequence, int64_t tick) {
    const uint16_t ahead = (uint16_t)(sequence - receiver->newest_sequence), behind = (uint16_t)-ahead;
    if (tick > receiver->newest_tick || (tick == receiver->newest_tick && ahead < 0x8000)) {
        receiver->received = (ahead < 32 ? receiver->received << ahead : 0) | 1;
        receiver->newest_sequence = sequence;
    } else if (behind < 32) {
        receiver->received |= 1U << behind;
    }
    if (tick > receiver->newest_tick) {
        const double error = (double)tick - (receiver->clock + 1);
        receiver->clock += receiver->newest_tick < 0 || fabs(error) > CLOCK_JUMP * receiver->def.tick_rate
                               ? error
                               : error * CLOCK_GAIN;
        receiver->newest_tick = tick;
    }
    receiver->unacknowledged++;
}

bool gait_receiver_receive(gait_receiver *receiver, gait_bytes packet) {
    gait_bits bits;
    if (packet.size > GAIT_LARGEST_SNAPSHOT_PACKET || gait_open_packet(packet, &bits) != GAIT_PACKET_SNAPSHOT) {
        return false;
    }
    receiver->counts.packets++;
    receiver->counts.bytes += packet.size;
    const uint16_t sequence = (uint16_t)gait_get_bits(&bits, 16);
    const uint64_t tick = gait_get_count(&bits);
    const outcome result = tick >> 48 ? MALFORMED : read_chunks(receiver, bits, (int64_t)tick, true);
    receiver->counts.malformed += result == MALFORMED;
    receiver->counts.undecodable += result == UNDECODABLE;
    if (result == DECODED) {
        read_chunks(receiver, bits, (int64_t)tick, false);
        note_arrival(receiver, sequence, (int64_t)tick);
    }
    return true;
}

gait_bytes gait_receiver_tick(gait_receiver *receiver, int64_t own_tick) {
    receiver->clock++;
    const bool is_time = ++receiver->ticks_since_acknowledgement >= ACKNOWLEDGE_EVERY * receiver->def.tick_rate - 1e-6;
    if (receiver->unacknowledged < (is_time ? 1 : ACKNOWLEDGE_BY_COUNT)) {
        return (gait_bytes){0};
    }
    receiver->unacknowledged = receiver->ticks_since_acknowledgement = 0;
    gait_bits bits = gait_begin_packet(receiver->packet, sizeof receiver->packet, GAIT_PACKET_SNAPSHOT_ACKNOWLEDGEMENT);
    gait_put_bits(&bits, receiver->newest_sequence, 16);
    gait_put_bits(&bits, receiver->received, 32);
    gait_put_signed(&bits,
                    (int64_t)gait_clamp(4 * ((double)own_tick - receiver->clock) + 0.5, 0, 1e6)); /* quarter ticks */
    return gait_end_packet(&bits);
}

static gait_snapshot_pair pair_ending_at(const received_chunk *own, uint64_t later) {
    const uint64_t earlier = later > 0 && later + APPLIED_KEPT > own->applied_count ? later - 1 : later;
    return (gait_snapshot_pair){applied_at(own, earlier),
                                applied_at(own, later),
                                own->applied_ticks[earlier % APPLIED_KEPT],
                                own->applied_ticks[later % APPLIED_KEPT],
                                1,
                                own->tier};
}

static const received_chunk *heard_chunk(const gait_receiver *receiver, uint32_t chunk) {
    const received_chunk *own = chunk < receiver->chunk_capacity ? receiver->chunks[chunk] : NULL;
    return own && own->applied_count > 0 ? own : NULL;
}

gait_snapshot_pair gait_newest_snapshots(const gait_receiver *receiver, uint32_t chunk) {
    const received_chunk *own = heard_chunk(receiver, chunk);
    return own ? pair_ending_at(own, own->applied_count - 1) : (gait_snapshot_pair){0};
}

gait_snapshot_pair gait_playback_snapshots(const gait_receiver *receiver, uint32_t chunk) {
    const received_chunk *own = heard_chunk(receiver, chunk);
    if (!own) {
        return (gait_snapshot_pair){0};
    }
    const double delay = gait_playback_delay(&receiver->def.settings, own->tier) * receiver->def.tick_rate;
    const double moment = delay > 0 ? receiver->clock - delay : HUGE_VAL;
    gait_snapshot_pair pair = pair_ending_at(own, own->applied_count - 1);
    for (uint64_t later = own->applied_count - 1; (double)pair.earlier_tick > moment && pair.earlier != pair.later;) {
        pair = pair_ending_at(own, --later);
    }
    /* After a long rest, the motion began just before the later snapshot, and not back at the earlier one. */
    const double start = gait_max((double)pair.earlier_tick, (double)pair.later_tick - 2 * delay);
    pair.share =
        (double)pair.later_tick > start ? gait_clamp((moment - start) / ((double)pair.later_tick - start), 0, 1) : 1;
    return pair;
}

uint32_t gait_chunk_of_character(const gait_receiver *receiver, uint32_t number) {
    uint32_t found = UINT32_MAX;
    int64_t newest = -1;
    for (uint32_t i = receiver->body_chunk_count; i < receiver->chunk_end; i++) {
        const received_chunk *own = heard_chunk(receiver, i);
        if (own && own->number == number && own->applied_ticks[(own->applied_count - 1) % APPLIED_KEPT] > newest) {
            newest = own->applied_ticks[(own->applied_count - 1) % APPLIED_KEPT];
            found = i;
        }
    }
    return found;
}
