#include "net/client.h"

#include <string.h>

#include "actor/history.h"
#include "gait/base.h"
#include "net/predicted_events.h"
#include "world/sound_state.h"

#define HISTORY_SECONDS 4.0
#define BYTES_A_SECOND 1900.0 /* it sends every tick while this allows, and less often when its input is busy */
#define LONGEST_GAP                                                                                                    \
    0.1 /* seconds between packets, whatever they cost, so that a few losses do not outlast the server's wait */
#define TOLERATED_LEAD 0.07 /* seconds either way, which jitter alone can explain */
#define MOST_TIME_SCALING 0.1
#define LONGEST_CATCH_UP 60.0 /* seconds */

struct gait_client {
    gait_client_def def;
    const gait_allocator *allocator; /* its character's, who may be gone before it is destroyed */
    gait_client_counts counts;
    uint64_t correction;
    int64_t acknowledged_tick;
    double lead;        /* seconds ahead of the server's clock, smoothed */
    double send_credit; /* bytes */
    int32_t ticks_since_send;
    uint32_t first_predicted_event;
    gait_vec3 shift;
    gait_predicted_events events;
    uint8_t packet[GAIT_LARGEST_MOVES_PACKET];
    gait_history history;
    gait_input *inputs; /* by tick, in a ring as long as the history */
    uint8_t *spares;    /* two blocks, for decoding */
};

static const gait_table *table_of(const gait_client *client) {
    return &client->def.character->library->state;
}

static gait_state *state_at(const gait_client *client, int64_t tick) {
    return gait_history_at(&client->history, tick);
}

static bool remembers(const gait_client *client, int64_t tick) {
    return tick >= client->history.oldest && tick <= client->def.character->state->tick;
}

static void remember(gait_client *client) {
    const gait_character *character = client->def.character;
    gait_history_record(&client->history, &character->actor);
    client->inputs[character->state->tick % client->history.capacity] = character->next_input;
}

gait_client *gait_client_create(const gait_client_def *def, gait_error *error) {
    def->character->world->is_networked = true;
    const gait_actor *actor = &def->character->actor;
    const size_t capacity = (size_t)gait_ticks_in(actor, HISTORY_SECONDS) + 1;
    const size_t spares_size = 2 * (size_t)def->character->library->state.defaults.count;
    gait_client *client =
        gait_allocate(actor->allocator, 1, sizeof *client + spares_size + capacity * sizeof(gait_input));
    if (!client || !gait_history_init(&client->history, actor, HISTORY_SECONDS)) {
        gait_free(actor->allocator, client);
        gait_fail_memory(error);
        return NULL;
    }
    client->def = *def;
    client->events.forgotten_tick = -1;
    client->spares = (uint8_t *)(client + 1);
    client->inputs = (void *)(client->spares + spares_size);
    client->acknowledged_tick = def->character->state->tick;
    remember(client);
    client->allocator = def->character->actor.allocator;
    return client;
}

void gait_client_destroy(gait_client *client) {
    if (client) {
        const gait_allocator *allocator = client->allocator;
        gait_history_free(&client->history, allocator);
        gait_free_events(allocator, &client->events.told);
        gait_free_events(allocator, &client->events.truth);
        gait_free(allocator, client);
    }
}

bool gait_client_is_ready(const gait_client *client) {
    return !client->def.needs_state || client->correction > 0;
}

gait_client_counts gait_client_counts_of(const gait_client *client) {
    return client->counts;
}

const gait_state *gait_client_recorded_state(const gait_client *client) {
    return state_at(client, client->def.character->state->tick);
}

int64_t gait_client_acknowledged_tick(const gait_client *client) {
    return client->acknowledged_tick;
}

void gait_client_prepare(gait_client *client) {
    client->first_predicted_event = client->def.character->actor.events.records.count;
}

void gait_client_record(gait_client *client) {
    remember(client);
    gait_note_told_events(&client->events, &client->def.character->actor, client->first_predicted_event,
                          client->def.character->state->tick - client->history.capacity);
}

/* The oldest moves come first, since the server cannot go on without them. */
static gait_bytes write_moves(gait_client *client) {
    const gait_character *character = client->def.character;
    gait_moves moves;
    moves.correction = client->correction;
    moves.first_tick =
        1 + (client->acknowledged_tick > client->history.oldest ? client->acknowledged_tick : client->history.oldest);
    const int64_t unacknowledged = character->state->tick + 1 - moves.first_tick;
    gait_bytes packet = {0};
    for (int64_t count = unacknowledged < GAIT_MOST_MOVES ? unacknowledged : GAIT_MOST_MOVES; count > 0 && !packet.size;
         count /= 2) {
        for (moves.count = 0; moves.count < count; moves.count++) {
            moves.inputs[moves.count] = client->inputs[(moves.first_tick + moves.count) % client->history.capacity];
        }
        moves.check = gait_check_state(character->library, state_at(client, moves.first_tick + count - 1));
        packet = gait_write_moves(&moves, client->packet);
    }
    return packet;
}

void gait_client_count_other_traffic(gait_client *client, uint32_t bytes_up, uint32_t bytes_down) {
    client->send_credit -= bytes_up;
    client->counts.bytes_up += bytes_up;
    client->counts.bytes_down += bytes_down;
}

gait_bytes gait_client_send(gait_client *client) {
    const gait_character *character = client->def.character;
    const double earned = BYTES_A_SECOND * character->dt;
    client->send_credit = gait_clamp(client->send_credit + earned, -BYTES_A_SECOND * LONGEST_GAP, earned);
    if (client->send_credit <= 0 && ++client->ticks_since_send < gait_ticks_in(&character->actor, LONGEST_GAP)) {
        return (gait_bytes){0};
    }
    gait_bytes packet = write_moves(client);
    client->ticks_since_send = 0;
    client->send_credit -= packet.size;
    client->counts.bytes_up += packet.size;
    return packet;
}

typedef struct correction {
    uint64_t number;
    const gait_state *state;
    int64_t agreed_tick;
    bool differs;
    int64_t first_tick; /* on which a difference is known */
    gait_difference difference;
} correction;

static void note_if_different(const gait_client *client, const gait_state *actual, correction *found) {
    gait_difference difference;
    if (remembers(client, actual->tick) &&
        gait_table_difference(table_of(client), state_at(client, actual->tick), actual, &difference)) {
        found->differs = true;
        found->first_tick = actual->tick;
        found->difference = difference;
    }
}

/* Decodes it whole before anything is changed. The evidence comes newest first. */
static bool read_correction(gait_client *client, gait_bits *bits, int64_t tick, correction *found) {
    const gait_table *table = table_of(client);
    gait_state *state = memcpy(client->spares, table->defaults.items, table->defaults.count);
    if (!gait_get_state(bits, table, state) || state->tick != tick ||
        !gait_is_state_sound(client->def.character, state, &(gait_error){""})) {
        return false;
    }
    found->state = state;
    note_if_different(client, state, found);
    gait_state *earlier = memcpy(client->spares + table->defaults.count, state, table->defaults.count);
    const uint64_t evidence_count = gait_get_count(bits);
    for (uint64_t i = 0; i < evidence_count; i++) {
        if (i == GAIT_MOST_EVIDENCE || !gait_get_state(bits, table, earlier)) {
            return false;
        }
        note_if_different(client, earlier, found);
    }
    found->agreed_tick = (int64_t)gait_get_count(bits);
    gait_keep_first_events(&client->events.truth, 0);
    return gait_get_events(bits, client->def.character->actor.allocator, &client->events.truth);
}

static void run_again(gait_client *client, gait_input input) {
    gait_character *character = client->def.character;
    gait_apply_changes(client->def.changes, character);
    character->next_input = input;
    gait_world_tick_one(character);
    gait_keep_first_events(&character->actor.outbox, 0); /* what it sent to others went out the first time */
    remember(client);
}

static void explain(gait_client *client, const correction *found, double error) {
    const bool is_known = found->differs;
    client->counts.corrections++;
    client->counts.largest_error = gait_max(client->counts.largest_error, error);
    GAIT_EMIT(&client->def.character->actor, "corrected",
              GAIT_COUNT("first_tick", is_known ? found->first_tick : found->state->tick),
              GAIT_TEXT("field", is_known ? found->difference.field : "tick"),
              GAIT_TEXT("predicted", is_known ? found->difference.values[0] : "out of step with the server"),
              GAIT_TEXT("actual", is_known ? found->difference.values[1] : "resynchronized"),
              GAIT_AMOUNT("error", error));
}

/* A state from outside the history, after a long outage or on joining, restarts the history there. */
static void take_correction(gait_client *client, const correction *found) {
    gait_character *character = client->def.character;
    const int64_t now = character->state->tick, tick = found->state->tick;
    const bool is_joining = !gait_client_is_ready(client), replays = remembers(client, tick) && !is_joining;
    const gait_vec3 shown = character->state->position;
    const double error = v3_distance(replays ? state_at(client, tick)->position : shown, found->state->position);
    const gait_input latest = character->next_input;
    const uint32_t first_new_event = character->actor.events.records.count;
    client->correction = found->number;
    client->history.oldest = replays ? client->history.oldest : tick;
    client->acknowledged_tick = tick;
    memcpy(character->state, found->state, table_of(client)->defaults.count);
    memcpy(state_at(client, tick), found->state, table_of(client)->defaults.count);
    gait_character_refresh(character);
    while (replays && character->state->tick < now) {
        run_again(client, client->inputs[(character->state->tick + 1) % client->history.capacity]);
    }
    character->next_input = latest;
    gait_reconcile_events(&client->events, &character->actor, first_new_event, found->agreed_tick);
    if (!is_joining && (found->differs || !replays)) {
        explain(client, found, error);
        client->shift = v3_add(client->shift, v3_sub(character->state->position, shown));
    }
}

/* A client that has stalled would send only moves that the server has already made without it. */
static void catch_up(gait_client *client, int64_t server_clock) {
    gait_character *character = client->def.character;
    const int64_t most_lead = gait_ticks_in(&character->actor, GAIT_MOST_LEAD),
                  behind = server_clock - character->state->tick;
    if (behind <= most_lead || behind > gait_ticks_in(&character->actor, LONGEST_CATCH_UP)) {
        return;
    }
    const gait_input idle = {.yaw = character->next_input.yaw, .pitch = character->next_input.pitch};
    gait_client_prepare(client);
    while (character->state->tick < server_clock + most_lead) {
        run_again(client, idle);
    }
    gait_client_record(client);
    client->lead = 0;
}

bool gait_client_receive(gait_client *client, gait_bytes packet, gait_error *error) {
    gait_character *character = client->def.character;
    client->counts.bytes_down += packet.size;
    gait_bits bits = {0};
    const gait_packet_kind kind = gait_open_packet(packet, &bits);
    const int64_t tick = (int64_t)gait_get_count(&bits), wait = gait_get_signed(&bits), lead = gait_get_signed(&bits);
    correction found = {.number = kind == GAIT_PACKET_CORRECTION ? gait_get_count(&bits) : 0};
    const bool corrects = found.number == client->correction + 1;
    if ((kind != GAIT_PACKET_ACKNOWLEDGEMENT && kind != GAIT_PACKET_CORRECTION) || bits.has_overrun ||
        tick > GAIT_LAST_TICK || (corrects && !read_correction(client, &bits, tick, &found))) {
        client->counts.malformed++;
        return true;
    }
    if (!corrects && (!gait_client_is_ready(client) || tick <= client->acknowledged_tick)) {
        return true;
    }
    gait_world_open(character->world);
    if (corrects) {
        take_correction(client, &found);
    }
    client->acknowledged_tick = tick < character->state->tick ? tick : character->state->tick;
    client->lead += ((double)lead * character->dt - client->lead) * 0.1;
    catch_up(client, tick + wait);
    character->actor.events.heard = character->actor.events.records.count; /* the news is for the host alone */
    return gait_world_close(character->world, character, error);
}

gait_vec3 gait_client_take_shift(gait_client *client) {
    gait_vec3 shift = client->shift;
    client->shift = GAIT_ZERO;
    return shift;
}

double gait_client_time_scale(const gait_client *client) {
    const double excess = client->lead - gait_clamp(client->lead, -TOLERATED_LEAD, TOLERATED_LEAD);
    return 1 - gait_clamp(excess, -MOST_TIME_SCALING, MOST_TIME_SCALING);
}
