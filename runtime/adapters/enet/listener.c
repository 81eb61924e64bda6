#include "adapters/enet/listener.h"

#include <math.h>
#include <string.h>

#include "gait/base.h"
#include "gait/memory.h"
#include "gait/system.h"

enum { SPARE_SLOTS = 32, LATE_ARRIVALS_A_SLOT = 8 };

#define LONGEST_HANDSHAKE 3.0 /* seconds */

typedef enum slot_stage { FREE, GREETING, REFUSED, PLAYING } slot_stage;

typedef struct slot_state {
    slot_stage stage;
    double since; /* when the handshake began */
    uint32_t reasons;
    ENetAddress address;
} slot_state;

struct gait_listener {
    gait_wire wire;
    gait_listener_counts counts;
    uint32_t most_clients, client_count, slot_count;
    uint32_t late_arrivals; /* taken since the deadline passed */
    slot_state slots[];
};

gait_listener *gait_listen(const gait_endpoint_def *def, uint32_t most_clients, gait_error *error) {
    if (most_clients < 1 || most_clients > GAIT_MOST_CLIENTS) {
        gait_fail(error, "a server takes from 1 to %d clients, not %u", GAIT_MOST_CLIENTS, most_clients);
        return NULL;
    }
    const uint32_t slot_count = most_clients + SPARE_SLOTS;
    gait_listener *listener = gait_allocate(NULL, 1, sizeof *listener + slot_count * sizeof(slot_state));
    if (!listener) {
        gait_fail_memory(error);
        return NULL;
    }
    listener->wire = (gait_wire){.def = *def, .is_server = true};
    listener->most_clients = most_clients;
    listener->slot_count = slot_count;
    if (!gait_wire_open(&listener->wire, slot_count, error)) {
        gait_listener_close(listener);
        return NULL;
    }
    return listener;
}

void gait_listener_close(gait_listener *listener) {
    if (!listener) {
        return;
    }
    for (uint32_t slot = 0; slot < listener->slot_count; slot++) {
        if (listener->slots[slot].stage == PLAYING) {
            gait_hang_up(&listener->wire, &listener->wire.lines[slot], true);
        }
    }
    gait_wire_close(&listener->wire);
    gait_free(NULL, listener);
}

ENetAddress gait_listener_address(const gait_listener *listener) {
    return listener->wire.address;
}

uint32_t gait_listener_slot_count(const gait_listener *listener) {
    return listener->slot_count;
}

gait_listener_counts gait_listener_counts_of(const gait_listener *listener) {
    gait_listener_counts counts = listener->counts;
    counts.dropped = listener->wire.counts;
    return counts;
}

static gait_news news_of(const gait_listener *listener, uint32_t slot, gait_news_kind kind) {
    const slot_state *state = &listener->slots[slot];
    return (gait_news){.kind = kind, .slot = slot, .address = state->address, .reasons = state->reasons};
}

static void send_refusal(gait_listener *listener, uint32_t slot) {
    const gait_endpoint_def *def = &listener->wire.def;
    const uint32_t reasons = listener->slots[slot].reasons;
    gait_line *line = &listener->wire.lines[slot];
    struct {
        gait_refusal refusal;
        uint8_t list[GAIT_LONGEST_SETTINGS_LIST];
    } whole;
    GAIT_PUT(whole.refusal.version, def->terms.version);
    GAIT_PUT(whole.refusal.reasons, reasons);
    if (line->seal.newest == 0) { /* it has not shown the key */
        gait_send_plain(line, GAIT_MESSAGE_REFUSAL, GAIT_BODY(whole.refusal));
        return;
    }
    const gait_bytes list = def->settings_list;
    gait_bytes body = {(const uint8_t *)&whole, sizeof whole.refusal};
    if ((reasons & GAIT_OTHER_SETTINGS) && list.data && list.size <= sizeof whole.list &&
        list.size <= def->largest_packet) {
        memcpy(whole.list, list.data, list.size);
        body.size += list.size;
    }
    gait_send_sealed(&listener->wire, line, GAIT_MESSAGE_REFUSAL, body);
}

/* The slot stays taken for the rest of the handshake's time, to repeat the answer. That also limits how fast
 * strangers can fill a log with refusals. */
static gait_news refuse(gait_listener *listener, uint32_t slot, uint32_t reasons) {
    listener->slots[slot].stage = REFUSED;
    listener->slots[slot].reasons = reasons;
    listener->counts.refused++;
    send_refusal(listener, slot);
    return news_of(listener, slot, GAIT_NEWS_REFUSED);
}

void gait_listener_answer(gait_listener *listener, uint32_t slot, uint32_t reasons) {
    if (reasons) {
        refuse(listener, slot, reasons);
        return;
    }
    listener->slots[slot].stage = PLAYING;
    listener->client_count++;
    listener->counts.joined++;
    gait_send_sealed(&listener->wire, &listener->wire.lines[slot], GAIT_MESSAGE_STILL_HERE, (gait_bytes){0});
}

void gait_listener_send(gait_listener *listener, uint32_t slot, gait_bytes packet) {
    if (packet.size > 0 && listener->slots[slot].stage == PLAYING) {
        gait_send_sealed(&listener->wire, &listener->wire.lines[slot], GAIT_MESSAGE_GAME, packet);
    }
}

static gait_news release(gait_listener *listener, uint32_t slot, gait_news_kind why) {
    const slot_stage stage = listener->slots[slot].stage;
    const gait_news news = news_of(listener, slot, stage == PLAYING ? why : GAIT_NEWS_NONE);
    listener->client_count -= stage == PLAYING;
    listener->counts.left += news.kind == GAIT_NEWS_LEFT;
    listener->counts.timed_out += news.kind == GAIT_NEWS_TIMED_OUT;
    listener->counts.unfinished += stage == GREETING;
    gait_hang_up(&listener->wire, &listener->wire.lines[slot], news.kind == GAIT_NEWS_TIMED_OUT);
    listener->slots[slot] = (slot_state){0};
    return news;
}

static gait_news take_hello(gait_listener *listener, uint32_t slot, gait_bytes body) {
    const gait_endpoint_def *def = &listener->wire.def;
    gait_line *line = &listener->wire.lines[slot];
    const gait_greeting *hello = (const void *)body.data;
    if (body.size >= sizeof hello->version && GAIT_GET(hello->version) != def->terms.version) {
        return refuse(listener, slot, GAIT_OTHER_VERSION);
    }
    if (body.size != sizeof *hello) {
        listener->wire.counts.malformed++;
        return (gait_news){0};
    }
    if (hello->has_key != def->key.is_set) {
        return refuse(listener, slot, def->key.is_set ? GAIT_KEY_MISSING : GAIT_KEY_UNEXPECTED);
    }
    if (!line->has_seal) {
        memcpy(line->nonces.client, hello->nonce, sizeof hello->nonce);
        line->seal = gait_begin_seal(&def->key, &line->nonces, true);
        line->has_seal = true;
    }
    const gait_greeting challenge = gait_make_greeting(&def->terms, &def->key, line->nonces.server);
    gait_send_plain(line, GAIT_MESSAGE_CHALLENGE, GAIT_BODY(challenge));
    return (gait_news){0};
}

static gait_news take_join(gait_listener *listener, uint32_t slot, const gait_join *join) {
    const uint32_t reasons = gait_compare_join(join, &listener->wire.def.terms);
    if (reasons || listener->client_count == listener->most_clients) {
        return refuse(listener, slot, reasons ? reasons : GAIT_SERVER_FULL);
    }
    gait_news news = news_of(listener, slot, GAIT_NEWS_REQUEST);
    news.start = (uint32_t)GAIT_GET(join->start);
    return news;
}

static gait_news take_in_handshake(gait_listener *listener, uint32_t slot, const gait_arrival *arrival) {
    if (arrival->kind == GAIT_ARRIVED_FORGERY) {
        return refuse(listener, slot, GAIT_KEY_WRONG);
    }
    if (arrival->kind == GAIT_ARRIVED_PLAIN && arrival->message == GAIT_MESSAGE_HELLO) {
        return take_hello(listener, slot, arrival->body);
    }
    if (arrival->kind == GAIT_ARRIVED_SEALED && arrival->message == GAIT_MESSAGE_JOIN &&
        arrival->body.size == sizeof(gait_join)) {
        return take_join(listener, slot, (const void *)arrival->body.data);
    }
    listener->wire.counts.malformed++;
    return (gait_news){0};
}

static gait_news take_in_play(gait_listener *listener, uint32_t slot, const gait_arrival *arrival) {
    if (arrival->kind != GAIT_ARRIVED_SEALED) {
        listener->wire.counts.unauthenticated += arrival->kind == GAIT_ARRIVED_PLAIN;
        return (gait_news){0};
    }
    if (arrival->message == GAIT_MESSAGE_GOODBYE) {
        return release(listener, slot, GAIT_NEWS_LEFT);
    }
    gait_news news = news_of(listener, slot, arrival->message == GAIT_MESSAGE_GAME ? GAIT_NEWS_PACKET : GAIT_NEWS_NONE);
    news.packet = arrival->body;
    return news;
}

static void begin_handshake(gait_listener *listener, uint32_t slot) {
    listener->slots[slot] = (slot_state){
        .stage = GREETING, .since = gait_clock_seconds(), .address = listener->wire.lines[slot].peer->address};
}

static gait_news take(gait_listener *listener, const gait_arrival *arrival) {
    const uint32_t slot = (uint32_t)(arrival->line - listener->wire.lines);
    const slot_stage stage = listener->slots[slot].stage;
    if (arrival->kind == GAIT_ARRIVED_CONNECTION) {
        begin_handshake(listener, slot);
    } else if (arrival->kind == GAIT_ARRIVED_LOSS) {
        return release(listener, slot, GAIT_NEWS_TIMED_OUT);
    } else if (stage == GREETING) {
        return take_in_handshake(listener, slot, arrival);
    } else if (stage == PLAYING) {
        return take_in_play(listener, slot, arrival);
    } else if (stage == REFUSED) {
        send_refusal(listener, slot);
    }
    return (gait_news){0};
}

/* ENet tells of a connection only once its own handshake is done, so half-open ones are found here. */
static gait_news release_the_silent(gait_listener *listener) {
    const double now = gait_clock_seconds(), timeout = listener->wire.def.timeout;
    for (uint32_t slot = 0; slot < listener->slot_count; slot++) {
        const gait_line *line = &listener->wire.lines[slot];
        const slot_state *state = &listener->slots[slot];
        if (state->stage == PLAYING) {
            if (now - line->last_heard > timeout) {
                return release(listener, slot, GAIT_NEWS_TIMED_OUT);
            }
        } else if (state->stage != FREE) {
            if (now - state->since > fmin(timeout, LONGEST_HANDSHAKE)) {
                release(listener, slot, GAIT_NEWS_NONE);
            }
        } else if (line->peer->state != ENET_PEER_STATE_DISCONNECTED) {
            begin_handshake(listener, slot);
        }
    }
    return (gait_news){0};
}

gait_news gait_listener_next(gait_listener *listener, double deadline) {
    /* A server that is behind must still hear its clients, and a flood must not hold up its tick. */
    while (listener->late_arrivals < LATE_ARRIVALS_A_SLOT * listener->slot_count) {
        const gait_arrival arrival = gait_wire_receive(&listener->wire, deadline);
        if (arrival.kind == GAIT_ARRIVED_NOTHING) {
            break;
        }
        listener->late_arrivals += gait_clock_seconds() > deadline;
        const gait_news news = arrival.line ? take(listener, &arrival) : (gait_news){0};
        if (news.kind != GAIT_NEWS_NONE) {
            return news;
        }
    }
    listener->late_arrivals = 0;
    return release_the_silent(listener);
}
