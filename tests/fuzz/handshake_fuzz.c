/* The handshake and the sealed messages after it, between a real listener and a real caller. ENet's hosts are replaced
 * below by queues in memory, so no socket opens.
 *
 * An input is a choice of keys and terms, then steps: either end takes what waits for it, or is sent a message, plain
 * or under the other end's seal, or a datagram for its screen. */
#include <stdlib.h>
#include <string.h>

#include "adapters/enet/caller.h"
#include "adapters/enet/listener.h"
#include "net/protocol.h"
#include "support.h"

enum { SERVER, CLIENT, ENDS };
enum { TURN_STEP, PLAIN_STEP, SEALED_STEP, DATAGRAM_STEP, LOSS_STEP, STEP_KINDS };
enum { NO_KEYS = 0, SAME_KEYS = 4, OTHER_KEYS = 7 }; /* some of the choices */
enum { MOST_STEPS = 40, MOST_WAITING = 256, LONGEST_MESSAGE = 2048, HANDSHAKE_TURNS = 6 };

/* In place of ENet ------------------------------------------------------------------------------------------------- */

typedef struct fake_host {
    ENetHost host;
    ENetEvent waiting[MOST_WAITING];
    size_t first, count;
} fake_host;

static fake_host *hosts[ENDS];

static void post(int end, ENetEventType type, ENetPacket *packet) {
    fake_host *to = hosts[end];
    if (to && to->count < MOST_WAITING) {
        to->waiting[(to->first + to->count++) % MOST_WAITING] = (ENetEvent){type, to->host.peers, .packet = packet};
    } else {
        enet_packet_destroy(packet);
    }
}

ENetHost *enet_host_create(const ENetAddress *address, size_t peers, size_t channels, enet_uint32 in, enet_uint32 out) {
    (void)channels, (void)in, (void)out;
    fake_host *made = hosts[hosts[SERVER] ? CLIENT : SERVER] = calloc(1, sizeof *made);
    EXPECT(made);
    made->host = (ENetHost){.address = *address, .peers = calloc(peers, sizeof(ENetPeer)), .peerCount = peers};
    return &made->host;
}

void enet_host_destroy(ENetHost *host) {
    for (ENetEvent event; enet_host_service(host, &event, 0) > 0;) {
        enet_packet_destroy(event.packet);
    }
    hosts[host == (ENetHost *)hosts[SERVER] ? SERVER : CLIENT] = NULL;
    free(host->peers);
    free(host);
}

ENetPeer *enet_host_connect(ENetHost *host, const ENetAddress *address, size_t channels, enet_uint32 data) {
    (void)address, (void)channels, (void)data;
    post(SERVER, ENET_EVENT_TYPE_CONNECT, NULL);
    post(CLIENT, ENET_EVENT_TYPE_CONNECT, NULL);
    return host->peers;
}

int enet_host_service(ENetHost *host, ENetEvent *event, enet_uint32 timeout) {
    (void)timeout;
    fake_host *own = (fake_host *)host;
    if (own->count == 0) {
        return 0;
    }
    *event = own->waiting[own->first++ % MOST_WAITING];
    own->count--;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        event->peer->state = ENET_PEER_STATE_CONNECTED;
    }
    return 1;
}

int enet_peer_send(ENetPeer *peer, enet_uint8 channel, ENetPacket *packet) {
    (void)channel;
    post(hosts[SERVER] && peer == hosts[SERVER]->host.peers ? CLIENT : SERVER, ENET_EVENT_TYPE_RECEIVE, packet);
    return 0;
}

void enet_peer_reset(ENetPeer *peer) {
    peer->state = ENET_PEER_STATE_DISCONNECTED;
}

void enet_host_flush(ENetHost *host) {
    (void)host;
}

void enet_peer_throttle_configure(ENetPeer *peer, enet_uint32 interval, enet_uint32 up, enet_uint32 down) {
    (void)peer, (void)interval, (void)up, (void)down;
}

/* The target ------------------------------------------------------------------------------------------------------- */

static gait_shared_key keys[3]; /* none, and two that differ */

typedef struct connection {
    gait_listener *listener;
    gait_caller caller;
    bool may_join, has_joined;
} connection;

static void take_turn(connection *self, int end) {
    gait_bytes packet;
    if (end == CLIENT) {
        (void)gait_caller_receive(&self->caller, 0, &packet, &last_error);
        return;
    }
    for (gait_news news; (news = gait_listener_next(self->listener, 0)).kind != GAIT_NEWS_NONE;) {
        if (news.kind == GAIT_NEWS_REQUEST) {
            EXPECT(self->may_join);
            self->has_joined = true;
            gait_listener_answer(self->listener, news.slot, news.start > 0 ? GAIT_NO_SUCH_START : 0);
        } else if (news.kind == GAIT_NEWS_PACKET) {
            EXPECT(self->has_joined && news.packet.size <= GAIT_LARGEST_MOVES_PACKET);
            gait_listener_send(self->listener, news.slot, news.packet);
        }
    }
}

static void take_step(connection *self, gait_bytes *input) {
    const uint32_t step = take_byte(input), kind = step / ENDS % STEP_KINDS;
    const int end = (int)(step % ENDS);
    if (kind == TURN_STEP) {
        take_turn(self, end);
        return;
    }
    if (kind == LOSS_STEP) {
        post(end, ENET_EVENT_TYPE_DISCONNECT, NULL);
        return;
    }
    ENetHost *host = &hosts[end]->host;
    gait_bytes message = take_bytes(input, (uint32_t)take_number(input, 2) % LONGEST_MESSAGE);
    if (kind == PLAIN_STEP) {
        post(end, ENET_EVENT_TYPE_RECEIVE, enet_packet_create(message.data, message.size, 0));
    } else if (kind == SEALED_STEP) {
        gait_wire *from = hosts[end == SERVER ? CLIENT : SERVER]->host.peers->data;
        const gait_message_kind inner = (gait_message_kind)take_byte(&message);
        gait_send_sealed(from, from->lines, inner, message);
    } else {
        ENetPacket *copy = enet_packet_create(message.data, message.size, 0); /* so that reading past it is noticed */
        host->receivedData = copy->data;
        host->receivedDataLength = copy->dataLength;
        (void)host->intercept(host, NULL);
        enet_packet_destroy(copy);
    }
}

/* Returns whether the client got in. */
static bool run(gait_bytes input) {
    const uint32_t choice = take_byte(&input), server_key = choice % 3, client_key = choice / 3 % 3;
    gait_endpoint_def def = {"127.0.0.1", .key = keys[server_key], .timeout = 1e6, .largest_packet = LONGEST_MESSAGE};
    connection self = {gait_listen(&def, 1, &last_error), .may_join = server_key == client_key};
    def.key = keys[client_key];
    def.terms = (gait_terms){.version = choice >> 6 & 1, .level = choice >> 7};
    EXPECT(self.listener && gait_caller_open(&self.caller, &def, 0, &last_error));
    for (int steps = 0; input.size > 0 && steps < MOST_STEPS; steps++) {
        take_step(&self, &input);
    }
    take_turn(&self, SERVER);
    take_turn(&self, CLIENT);
    const bool is_admitted = self.caller.is_admitted;
    gait_caller_close(&self.caller);
    gait_listener_close(self.listener);
    return is_admitted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    run((gait_bytes){data, (uint32_t)size});
    return 0;
}

static void put_message(seed *made, int kind, int end, uint8_t first, gait_bytes rest) {
    put_number(made, kind * ENDS + end, 1);
    put_number(made, 1 + rest.size, 2);
    put_number(made, first, 1);
    put_bytes(made, rest);
}

/* The two shake hands for some turns, and then each is sent what the other might say. */
static void make_seed(uint8_t choice, int turns) {
    seed made = {.data = {choice}, .size = 1};
    for (int turn = 1; turn <= turns; turn++) {
        put_number(&made, TURN_STEP * ENDS + turn % ENDS, 1);
    }
    EXPECT(turns < HANDSHAKE_TURNS || run((gait_bytes){made.data, made.size}) == (choice != OTHER_KEYS));
    const gait_greeting greeting = {.has_key = choice != NO_KEYS};
    const gait_join join = {0};
    const gait_refusal refusal = {.reasons = {GAIT_SERVER_FULL}};
    const uint8_t ping[] = {0, ENET_PROTOCOL_COMMAND_PING, 0, 0, 0};
    put_message(&made, PLAIN_STEP, SERVER, GAIT_MESSAGE_HELLO, GAIT_BODY(greeting));
    put_message(&made, PLAIN_STEP, SERVER, GAIT_MESSAGE_JOIN, GAIT_BODY(join));
    put_message(&made, SEALED_STEP, SERVER, GAIT_MESSAGE_JOIN, GAIT_BODY(join));
    put_message(&made, SEALED_STEP, SERVER, GAIT_MESSAGE_GAME, GAIT_BODY(ping));
    put_message(&made, DATAGRAM_STEP, SERVER, 0, GAIT_BODY(ping));
    put_message(&made, PLAIN_STEP, CLIENT, GAIT_MESSAGE_REFUSAL, GAIT_BODY(refusal));
    save_seed(&made);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    for (uint8_t i = 1; i < 3; i++) {
        const uint8_t secret[GAIT_SHORTEST_SECRET] = {i};
        EXPECT(gait_derive_key(GAIT_BODY(secret), &keys[i], &last_error));
    }
    for (int turns = 0; turns <= HANDSHAKE_TURNS; turns += 2) {
        make_seed(NO_KEYS, turns);
        make_seed(SAME_KEYS, turns);
        make_seed(OTHER_KEYS, turns);
    }
    return 0;
}
