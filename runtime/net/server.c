#include "net/server.h"

#include <string.h>

#include "core/slots.h"
#include "gait/base.h"

enum { QUEUE = GAIT_MOST_MOVES, MOST_PACKETS_A_TICK = 16, EVENT_OVERHEAD = 16 };

#define LARGEST_SQUARED_ERROR 3.0    /* cm^2 */
#define FIRST_WAIT 2.0               /* seconds allowed for the first packet, whose delay is not known yet */
#define ACKNOWLEDGE_EVERY (1.0 / 30) /* seconds */
#define REPEAT_CORRECTION_EVERY 0.05

typedef struct queued_move {
    int64_t tick;
    gait_input input;
    bool has_check;
    uint64_t correction;
    gait_check check;
} queued_move;

struct gait_peer {
    gait_peer_def def;
    const gait_allocator *allocator; /* its character's, who may be gone before it is destroyed */
    gait_peer_counts counts;
    int64_t clock; /* the tick that an honest client's newest move would be for */
    int64_t newest_tick;
    int64_t lead; /* of the newest move over the clock, when it came */
    bool is_heard;
    int packets_this_tick;
    int32_t ticks_until_send;
    uint64_t correction, taken_correction;
    queued_move queue[QUEUE];

    /* Since the two ends last agreed in every bit: */
    int64_t agreed_tick;
    gait_event_log events;
    uint8_t *evidence; /* the states after it, up to the first that was seen to differ */
    uint32_t evidence_count;
    bool has_diverged;
    bool has_news; /* events that no move caused, which the client cannot have predicted */

    uint8_t *packet;
};

static size_t block_size(const gait_peer *peer) {
    return peer->def.character->library->state.defaults.count;
}

static int32_t ticks_in(const gait_peer *peer, double seconds) {
    return gait_ticks_in(&peer->def.character->actor, seconds);
}

gait_peer *gait_peer_create(const gait_peer_def *def, gait_error *error) {
    def->character->world->is_networked = true;
    const gait_library *library = def->character->library;
    const size_t evidence_size = GAIT_MOST_EVIDENCE * (size_t)library->state.defaults.count;
    gait_peer *peer = gait_allocate(def->character->actor.allocator, 1,
                                    sizeof *peer + evidence_size + gait_largest_correction(library));
    if (!peer) {
        gait_fail_memory(error);
        return NULL;
    }
    peer->def = *def;
    peer->clock = peer->newest_tick = peer->agreed_tick = def->character->state->tick;
    peer->correction = def->needs_state;
    peer->evidence = (uint8_t *)(peer + 1);
    peer->packet = peer->evidence + evidence_size;
    def->character->actor.events.forwarded = def->needs_state ? 0 : def->character->actor.events.records.count;
    peer->allocator = def->character->actor.allocator;
    return peer;
}

void gait_peer_destroy(gait_peer *peer) {
    if (peer) {
        const gait_allocator *allocator = peer->allocator;
        gait_free_events(allocator, &peer->events);
        gait_free(allocator, peer);
    }
}

gait_peer_counts gait_peer_counts_of(const gait_peer *peer) {
    return peer->counts;
}

void gait_add_peer_counts(gait_peer_counts *sum, const gait_peer *peer) {
    const gait_peer_counts counts = gait_peer_counts_of(peer);
    sum->packets += counts.packets;
    sum->bytes += counts.bytes;
    sum->malformed += counts.malformed;
    sum->stale += counts.stale;
    sum->flooded += counts.flooded;
    sum->clamped += counts.clamped;
    sum->held_back += counts.held_back;
    sum->forced += counts.forced;
    sum->corrections += counts.corrections;
}

static int16_t within(int16_t value, int limit) {
    return (int16_t)(value < -limit ? -limit : value > limit ? limit : value);
}

static gait_input clamped(gait_peer *peer, gait_input input) {
    const uint64_t known_buttons = gait_known_buttons(peer->def.character->library);
    const gait_input allowed = {within(input.forward, GAIT_AXIS_STEPS), within(input.right, GAIT_AXIS_STEPS),
                                within(input.yaw, 180 * GAIT_STEPS_PER_DEGREE),
                                within(input.pitch, 90 * GAIT_STEPS_PER_DEGREE), input.buttons & known_buttons};
    peer->counts.clamped += memcmp(&allowed, &input, sizeof input) != 0;
    return allowed;
}

/* Returns whether any move was new. A move that is already queued is never replaced. */
static bool enqueue(gait_peer *peer, const gait_moves *moves) {
    const int64_t done = peer->def.character->state->tick, last = moves->first_tick + moves->count - 1;
    bool has_news = false;
    for (int64_t tick = moves->first_tick > done ? moves->first_tick : done + 1; tick <= last && tick <= done + QUEUE;
         tick++) {
        queued_move *move = &peer->queue[tick % QUEUE];
        if (move->tick != tick) {
            *move = (queued_move){.tick = tick, .input = clamped(peer, moves->inputs[tick - moves->first_tick])};
            has_news = true;
        }
        if (tick == last && (!move->has_check || moves->correction > move->correction)) {
            *move = (queued_move){tick, move->input, true, moves->correction, moves->check};
        }
    }
    return has_news;
}

void gait_peer_receive(gait_peer *peer, gait_bytes packet) {
    peer->counts.packets++;
    peer->counts.bytes += packet.size;
    if (peer->packets_this_tick == MOST_PACKETS_A_TICK) {
        peer->counts.flooded++;
        return;
    }
    peer->packets_this_tick++;
    gait_moves moves;
    if (!gait_read_moves(packet, &moves) || moves.correction > peer->correction) {
        peer->counts.malformed++;
        return;
    }
    if (moves.correction > peer->taken_correction) { /* the evidence so far explains what is now mended */
        peer->taken_correction = moves.correction;
        peer->evidence_count = 0;
        peer->has_diverged = false;
    }
    if (!enqueue(peer, &moves)) {
        peer->counts.stale++;
        return;
    }
    const int64_t last = moves.first_tick + moves.count - 1;
    if (!peer->is_heard && last <= peer->clock) { /* the way here takes time, which is no credit to spend */
        peer->clock = last - 1;
    }
    peer->is_heard = true;
    peer->newest_tick = last > peer->newest_tick ? last : peer->newest_tick;
    peer->lead = peer->newest_tick - peer->clock - 1;
}

/* Does nothing, and returns false, while the client has yet to take the last one. */
static bool start_sending_state(gait_peer *peer) {
    if (peer->taken_correction != peer->correction) {
        return false;
    }
    peer->correction++;
    peer->ticks_until_send = 0;
    peer->has_news = false;
    return true;
}

static void start_correction(gait_peer *peer) {
    peer->counts.corrections += start_sending_state(peer);
}

static bool is_wrong(gait_peer *peer, const gait_check *client, const gait_check *server) {
    gait_character *character = peer->def.character;
    const gait_vec3 offset = gait_check_offset(client, server);
    const bool mode_differs = client->mode != server->mode, state_differs = client->discrete != server->discrete;
    const gait_entry entries[] = {GAIT_POINT("offset", offset), GAIT_AMOUNT("distance", v3_length(offset)),
                                  GAIT_FLAG("mode_differs", mode_differs), GAIT_FLAG("state_differs", state_differs)};
    gait_payload payload;
    gait_event difference = {.payload = gait_payload_of(&payload, entries, GAIT_COUNT_OF(entries))};
    gait_verdict verdict = gait_call_all(&character->library->correction_judges, &character->actor,
                                         (gait_call){.kind = GAIT_SHOULD_CORRECT, .event = &difference});
    return verdict == GAIT_NO_OPINION
               ? mode_differs || state_differs || v3_length_squared(offset) > LARGEST_SQUARED_ERROR
               : verdict == GAIT_YES;
}

static void compare(gait_peer *peer, const gait_check *client) {
    const gait_character *character = peer->def.character;
    const gait_check server = gait_check_state(character->library, character->state);
    peer->has_diverged = client->whole != server.whole || client->discrete != server.discrete ||
                         client->mode != server.mode || !v3_is_zero(gait_check_offset(client, &server));
    peer->evidence_count = peer->has_diverged ? peer->evidence_count : 0;
    if (peer->has_diverged && is_wrong(peer, client, &server)) {
        start_correction(peer);
    } else if (peer->has_news) { /* events travel only with the state */
        start_sending_state(peer);
    } else if (!peer->has_diverged) {
        peer->agreed_tick = character->state->tick;
        gait_keep_first_events(&peer->events, 0);
    }
}

/* The oldest events give way, and the client then leaves its own of those ticks as they are. */
static void keep_events(gait_peer *peer) {
    gait_actor *actor = &peer->def.character->actor;
    for (; actor->events.forwarded < actor->events.records.count; actor->events.forwarded++) {
        if (!gait_log_event(actor->allocator, &peer->events, gait_event_at(&actor->events, actor->events.forwarded))) {
            gait_actor_fail(actor, "out of memory for events");
        }
        while (peer->events.bytes.count + EVENT_OVERHEAD * peer->events.records.count > GAIT_MOST_SENT_EVENTS) {
            peer->agreed_tick = peer->events.records.items[0].tick;
            gait_drop_events_until(&peer->events, peer->agreed_tick);
        }
    }
}

void gait_peer_keep_news(gait_peer *peer) {
    const gait_event_log *log = &peer->def.character->actor.events;
    peer->has_news |= log->forwarded < log->records.count;
    keep_events(peer);
}

static void run_move(gait_peer *peer, gait_input input) {
    gait_character *character = peer->def.character;
    gait_peer_keep_news(peer);
    gait_apply_changes(peer->def.changes, character);
    character->next_input = input;
    gait_world_tick_one(character);
    keep_events(peer);
    if (!peer->has_diverged && peer->evidence_count < GAIT_MOST_EVIDENCE) {
        gait_load_block(&character->library->state, peer->evidence + peer->evidence_count++ * block_size(peer),
                        character->state);
    }
}

static void run_due_moves(gait_peer *peer) {
    const gait_character *character = peer->def.character;
    peer->clock++;
    peer->packets_this_tick = 0;
    for (;;) {
        const int64_t tick = character->state->tick + 1;
        const queued_move *move = &peer->queue[tick % QUEUE];
        if (move->tick == tick && tick > peer->clock + (int64_t)(GAIT_MOST_LEAD * character->actor.tick_rate)) {
            peer->counts.held_back++;
            return;
        }
        if (move->tick == tick) {
            run_move(peer, move->input);
            if (move->has_check && move->correction == peer->correction) {
                compare(peer, &move->check);
            }
        } else if (peer->clock - tick >= ticks_in(peer, peer->is_heard ? GAIT_LONGEST_WAIT : FIRST_WAIT)) {
            run_move(peer, (gait_input){.yaw = character->next_input.yaw, .pitch = character->next_input.pitch});
            peer->counts.forced++;
            start_correction(peer);
        } else {
            return; /* the moves will be sent again */
        }
    }
}

bool gait_serve_tick(gait_world *world, gait_peer *const *peers, size_t count, gait_error *error) {
    gait_world_begin_tick(world);
    for (size_t i = 0; i < count; i++) {
        if (gait_is_vacated(gait_character_at(world, i))) {
            continue;
        }
        if (peers[i]) {
            run_due_moves(peers[i]);
        } else {
            gait_world_tick_one(gait_character_at(world, i));
        }
    }
    return gait_world_end_tick(world, error);
}

/* Until the client has taken a correction it is sent again, each time with the newest state. */
static void put_correction(gait_peer *peer, gait_bits *bits) {
    const gait_character *character = peer->def.character;
    const gait_table *table = &character->library->state;
    gait_put_count(bits, peer->correction);
    gait_put_state(bits, table, table->defaults.items, character->state);
    gait_put_count(bits, peer->evidence_count);
    const void *base = character->state;
    for (uint32_t i = peer->evidence_count; i > 0; i--) {
        const void *earlier = peer->evidence + (i - 1) * block_size(peer);
        gait_put_state(bits, table, base, earlier);
        base = earlier;
    }
    gait_put_count(bits, (uint64_t)peer->agreed_tick);
    gait_put_events(bits, &peer->events);
}

gait_bytes gait_peer_send(gait_peer *peer) {
    gait_peer_keep_news(peer);
    if (--peer->ticks_until_send > 0) {
        return (gait_bytes){0};
    }
    const gait_character *character = peer->def.character;
    const bool corrects = peer->taken_correction != peer->correction;
    peer->ticks_until_send = ticks_in(peer, corrects ? REPEAT_CORRECTION_EVERY : ACKNOWLEDGE_EVERY);
    gait_bits bits = gait_begin_packet(peer->packet, gait_largest_correction(character->library),
                                       corrects ? GAIT_PACKET_CORRECTION : GAIT_PACKET_ACKNOWLEDGEMENT);
    gait_put_count(&bits, (uint64_t)character->state->tick);
    gait_put_signed(&bits, peer->is_heard ? peer->clock - character->state->tick : 0);
    gait_put_signed(&bits, peer->lead);
    if (corrects) {
        put_correction(peer, &bits);
    }
    return gait_end_packet(&bits);
}
