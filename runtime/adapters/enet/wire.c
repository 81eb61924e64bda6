#include "adapters/enet/wire.h"

#include <math.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "adapters/enet/screen.h"
#include "gait/base.h"
#include "gait/memory.h"
#include "gait/system.h"
#include "net/protocol.h"
#include "platform/problem.h"

enum {
    WRAPPING = 2 + GAIT_SEAL_OVERHEAD, /* the outer and the inner kind, and the seal */
    MOST_WAITING_PACKETS = 64,
    GOODBYES = 3, /* nothing answers one, so it is repeated against loss */
};

/* An honest client sends about 100 datagrams a second. After a stall, of the server or of the link, all that it sent
 * meanwhile comes at once. */
#define MOST_A_SECOND 640.0 /* datagrams from one client, in the long run */
#define LONGEST_BURST 512.0 /* datagrams; those of a stall as long as the default timeout */

static bool is_loopback(ENetAddress address) {
    return ENET_NET_TO_HOST_32(address.host) >> 24 == 127;
}

bool gait_resolve_endpoint(const gait_endpoint_def *def, ENetAddress *address, gait_error *error) {
    address->port = def->port;
    if (enet_address_set_host_ip(address, def->host) != 0 && enet_address_set_host(address, def->host) != 0) {
        return gait_fail(error, "cannot find an IPv4 address for '%s'", def->host);
    }
    return is_loopback(*address) || def->key.is_set ||
           gait_fail(error, "%s is not a loopback address, so it needs a key", def->host);
}

void gait_format_address(ENetAddress address, char text[GAIT_ADDRESS_TEXT]) {
    const uint8_t *part = (const uint8_t *)&address.host;
    (void)snprintf(text, GAIT_ADDRESS_TEXT, "%d.%d.%d.%d:%d", part[0], part[1], part[2], part[3], address.port);
}

static bool is_flooding(gait_line *line) {
    const double now = gait_clock_seconds();
    line->allowance = fmin(line->allowance + (now - line->last_arrival) * MOST_A_SECOND, LONGEST_BURST);
    line->last_arrival = now;
    if (line->allowance < 1) {
        return true;
    }
    line->allowance--;
    return false;
}

/* One that has just left counts too: ENet ignores its last words, and they are no sign of trouble. */
static bool is_from_peer(const ENetHost *host, uint32_t index) {
    const ENetPeer *peer = index < host->peerCount ? &host->peers[index] : NULL;
    return peer && peer->address.host == host->receivedAddress.host && peer->address.port == host->receivedAddress.port;
}

/* Returns 1 to keep the datagram from ENet. */
static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    gait_wire *wire = host->peers[0].data; /* a host has no such pointer of its own */
    uint32_t index;
    if (!gait_screen_datagram((gait_bytes){host->receivedData, (uint32_t)host->receivedDataLength}, wire->is_server,
                              &index)) {
        wire->counts.malformed++;
    } else if (index != GAIT_NEW_PEER && !is_from_peer(host, index)) {
        wire->counts.unauthenticated++;
    } else if (index != GAIT_NEW_PEER && wire->is_server && is_flooding(&wire->lines[index])) {
        wire->counts.flooded++;
    } else {
        return 0;
    }
    return 1;
}

bool gait_wire_open(gait_wire *wire, size_t line_count, gait_error *error) {
    if (!gait_resolve_endpoint(&wire->def, &wire->address, error)) {
        return false;
    }
    if (sodium_init() < 0 || enet_initialize() != 0) {
        return gait_fail(error, "cannot start libsodium and ENet");
    }
    const size_t largest = WRAPPING + wire->def.largest_packet + GAIT_LARGEST_MOVES_PACKET;
    wire->lines = gait_allocate(NULL, line_count, sizeof *wire->lines);
    wire->message = gait_allocate(NULL, 1, largest);
    if (!wire->lines || !wire->message) {
        return gait_fail_memory(error);
    }
    /* The client of a loopback server listens on loopback alone too. */
    const ENetAddress local = {is_loopback(wire->address) ? ENET_HOST_TO_NET_32(0x7F000001) : ENET_HOST_ANY, 0};
    wire->host = enet_host_create(wire->is_server ? &wire->address : &local, line_count, 1, 0, 0);
    if (!wire->host) {
        return gait_fail(error, "cannot open a socket for %s:%d: %s", wire->def.host, wire->def.port,
                         gait_system_problem());
    }
    wire->address = wire->is_server ? wire->host->address : wire->address;
    wire->host->maximumPacketSize = largest;
    wire->host->maximumWaitingData = MOST_WAITING_PACKETS * (wire->is_server ? ENET_HOST_DEFAULT_MTU : largest);
    wire->host->intercept = intercept;
    wire->host->peers[0].data = wire;
    for (size_t i = 0; i < line_count; i++) {
        wire->lines[i].peer = &wire->host->peers[i];
    }
    return true;
}

void gait_wire_close(gait_wire *wire) {
    if (wire->host) {
        sodium_memzero(wire->lines, wire->host->peerCount * sizeof *wire->lines);
        enet_host_destroy(wire->host);
        enet_deinitialize();
    }
    gait_free(NULL, wire->lines);
    gait_free(NULL, wire->message);
    sodium_memzero(wire, sizeof *wire);
}

static void prepare_line(const gait_wire *wire, gait_line *line) {
    const enet_uint32 patience_ms = (enet_uint32)(wire->def.timeout * 2000); /* so that our own timeout comes first */
    enet_peer_timeout(line->peer, 0, patience_ms, patience_ms);
    /* Left alone, ENet discards unreliable packets whenever the round trip grows. */
    enet_peer_throttle_configure(line->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    randombytes_buf(wire->is_server ? line->nonces.server : line->nonces.client, GAIT_NONCE_BYTES);
}

static gait_arrival unwrap(gait_wire *wire, gait_line *line, const ENetPacket *packet) {
    const uint32_t size = (uint32_t)packet->dataLength;
    if (size == 0 || (wire->is_server && size > WRAPPING + GAIT_LARGEST_MOVES_PACKET) ||
        (packet->data[0] == GAIT_MESSAGE_SEALED && size < WRAPPING)) {
        wire->counts.malformed++;
        return (gait_arrival){.kind = GAIT_ARRIVED_DROPPED};
    }
    if (packet->data[0] != GAIT_MESSAGE_SEALED) {
        memcpy(wire->message, packet->data, size);
        return (gait_arrival){GAIT_ARRIVED_PLAIN, line, wire->message[0], {wire->message + 1, size - 1}};
    }
    const gait_bytes sealed = {packet->data + 1, size - 1};
    const gait_opening opening = line->has_seal ? gait_open_message(&line->seal, sealed, wire->message) : GAIT_FORGED;
    if (opening != GAIT_OPENED) {
        wire->counts.unauthenticated += opening == GAIT_FORGED;
        wire->counts.replayed += opening == GAIT_REPLAYED;
        return (gait_arrival){.kind = opening == GAIT_FORGED ? GAIT_ARRIVED_FORGERY : GAIT_ARRIVED_DROPPED,
                              .line = line};
    }
    line->last_heard = gait_clock_seconds();
    return (gait_arrival){GAIT_ARRIVED_SEALED, line, wire->message[0], {wire->message + 1, size - WRAPPING}};
}

gait_arrival gait_wire_receive(gait_wire *wire, double deadline) {
    ENetEvent event;
    const double wait_ms = ceil(fmax(deadline - gait_clock_seconds(), 0) * 1000);
    const int result = enet_host_service(wire->host, &event, (enet_uint32)wait_ms);
    if (result <= 0) { /* a datagram that overflows ENet's buffer is an error to it, which harms nothing */
        wire->counts.malformed += result < 0;
        return (gait_arrival){.kind = result < 0 ? GAIT_ARRIVED_DROPPED : GAIT_ARRIVED_NOTHING};
    }
    gait_line *line = &wire->lines[event.peer - wire->host->peers];
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        prepare_line(wire, line);
        return (gait_arrival){.kind = GAIT_ARRIVED_CONNECTION, .line = line};
    }
    if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        return (gait_arrival){.kind = GAIT_ARRIVED_LOSS, .line = line};
    }
    const gait_arrival arrival = unwrap(wire, line, event.packet);
    enet_packet_destroy(event.packet);
    return arrival;
}

static ENetPacket *create_packet(gait_message_kind kind, size_t body_size) {
    ENetPacket *packet =
        enet_packet_create(NULL, 1 + body_size, ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    if (packet) {
        packet->data[0] = (uint8_t)kind;
    }
    return packet;
}

static void queue(gait_line *line, ENetPacket *packet) {
    line->last_sent = gait_clock_seconds();
    if (line->peer->state != ENET_PEER_STATE_CONNECTED || enet_peer_send(line->peer, 0, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void gait_send_plain(gait_line *line, gait_message_kind kind, gait_bytes body) {
    ENetPacket *packet = create_packet(kind, body.size);
    if (packet) {
        memcpy(packet->data + 1, body.data, body.size);
        queue(line, packet);
    }
}

void gait_send_sealed(gait_wire *wire, gait_line *line, gait_message_kind kind, gait_bytes body) {
    const bool fits = WRAPPING + body.size <= wire->host->maximumPacketSize;
    ENetPacket *packet = fits ? create_packet(GAIT_MESSAGE_SEALED, 1 + body.size + GAIT_SEAL_OVERHEAD) : NULL;
    if (!packet) {
        return;
    }
    if (body.size > 0) {
        memmove(wire->message + 1, body.data, body.size);
    }
    wire->message[0] = (uint8_t)kind;
    gait_seal_message(&line->seal, (gait_bytes){wire->message, 1 + body.size}, packet->data + 1);
    queue(line, packet);
}

void gait_hang_up(gait_wire *wire, gait_line *line, bool says_goodbye) {
    for (int i = 0; says_goodbye && line->has_seal && i < GOODBYES; i++) {
        gait_send_sealed(wire, line, GAIT_MESSAGE_GOODBYE, (gait_bytes){0});
        enet_host_flush(wire->host);
    }
    enet_peer_reset(line->peer);
    *line = (gait_line){.peer = line->peer};
}
