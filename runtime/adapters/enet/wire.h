/* What a server and a client share: an ENet host that carries screened, sealed and unreliable messages. */
#pragma once

#include <enet/enet.h>

#undef near /* from windows.h, which ENet includes there */

#include "adapters/enet/handshake.h"

enum { GAIT_ADDRESS_TEXT = 24 };

#define GAIT_REPEAT_EVERY 0.1 /* seconds, for a step of the handshake or a sign of life */

/* Either end's. */
typedef struct gait_endpoint_def {
    const char *host; /* the server's name or IPv4 address */
    uint16_t port;
    gait_shared_key key; /* needed unless the host is a loopback address */
    gait_terms terms;
    gait_bytes settings_list; /* optional lines, each with its "\n", for a refusal to compare; borrowed */
    double timeout;           /* seconds of silence that end a connection */
    size_t largest_packet;    /* that the server sends */
} gait_endpoint_def;

/* Of what was dropped. */
typedef struct gait_wire_counts {
    uint64_t malformed;       /* truncated, oversized or random */
    uint64_t unauthenticated; /* from a stranger, or with a bad seal */
    uint64_t replayed;
    uint64_t flooded;
} gait_wire_counts;

/* One connection. */
typedef struct gait_line {
    ENetPeer *peer;
    gait_nonces nonces;
    gait_seal seal;
    bool has_seal;
    double last_heard, last_sent; /* seconds; only a sealed message counts as heard */
    double last_arrival;          /* seconds; of any datagram */
    double allowance;             /* datagrams that could still come at that moment */
} gait_line;

/* It must not move once open. */
typedef struct gait_wire {
    gait_endpoint_def def;
    bool is_server;
    ENetAddress address; /* the server's */
    ENetHost *host;
    gait_line *lines; /* by peer */
    uint8_t *message; /* the last one received, or being sent */
    gait_wire_counts counts;
} gait_wire;

typedef enum gait_arrival_kind {
    GAIT_ARRIVED_NOTHING,
    GAIT_ARRIVED_DROPPED,
    GAIT_ARRIVED_CONNECTION,
    GAIT_ARRIVED_LOSS, /* ENet gave up on the connection */
    GAIT_ARRIVED_PLAIN,
    GAIT_ARRIVED_SEALED,
    GAIT_ARRIVED_FORGERY,
} gait_arrival_kind;

typedef struct gait_arrival {
    gait_arrival_kind kind;
    gait_line *line;
    gait_message_kind message;
    gait_bytes body; /* valid until the wire is next used */
} gait_arrival;

/* Refuses any address but loopback without a key. Opens no socket to it. */
bool gait_resolve_endpoint(const gait_endpoint_def *def, ENetAddress *address, gait_error *error);
void gait_format_address(ENetAddress address, char text[GAIT_ADDRESS_TEXT]);

/* `wire` starts as zeros but for `def` and `is_server`. Close it even if this fails. */
bool gait_wire_open(gait_wire *wire, size_t line_count, gait_error *error);
void gait_wire_close(gait_wire *wire);
/* Sends what is queued, and waits until the deadline (by gait_clock_seconds) for one arrival. */
gait_arrival gait_wire_receive(gait_wire *wire, double deadline);
/* These queue a message. One that cannot be queued is lost, as any may be. */
void gait_send_plain(gait_line *line, gait_message_kind kind, gait_bytes body);
void gait_send_sealed(gait_wire *wire, gait_line *line, gait_message_kind kind, gait_bytes body);
/* Frees the line for another connection. */
void gait_hang_up(gait_wire *wire, gait_line *line, bool says_goodbye);
