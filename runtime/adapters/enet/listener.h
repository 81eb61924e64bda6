/* The server's end of UDP. It takes clients through the handshake, and hands on only authentic packets. Its memory is
 * bounded by the number of its slots. */
#pragma once

#include "adapters/enet/wire.h"

enum { GAIT_MOST_CLIENTS = 1024 };

typedef struct gait_listener_counts {
    gait_wire_counts dropped;
    uint64_t joined, left, timed_out, refused;
    uint64_t unfinished; /* handshakes */
} gait_listener_counts;

typedef enum gait_news_kind {
    GAIT_NEWS_NONE,
    GAIT_NEWS_REQUEST, /* a client that agrees on everything wants to join: answer it at once */
    GAIT_NEWS_REFUSED,
    GAIT_NEWS_PACKET,
    GAIT_NEWS_LEFT,
    GAIT_NEWS_TIMED_OUT,
} gait_news_kind;

typedef struct gait_news {
    gait_news_kind kind;
    uint32_t slot;
    ENetAddress address;
    uint32_t start;    /* of a request; unchecked */
    uint32_t reasons;  /* of a refusal */
    gait_bytes packet; /* valid until the listener is next used */
} gait_news;

typedef struct gait_listener gait_listener;

/* Port 0 picks a free one. */
gait_listener *gait_listen(const gait_endpoint_def *def, uint32_t most_clients, gait_error *error);
/* Says goodbye to the clients. */
void gait_listener_close(gait_listener *listener);
ENetAddress gait_listener_address(const gait_listener *listener);
/* More than the clients, since a handshake needs one too. */
uint32_t gait_listener_slot_count(const gait_listener *listener);
gait_listener_counts gait_listener_counts_of(const gait_listener *listener);

/* Call it until there is no news, which is at the deadline (by gait_clock_seconds), however much arrives. */
gait_news gait_listener_next(gait_listener *listener, double deadline);
/* Admits the client when `reasons` is 0. */
void gait_listener_answer(gait_listener *listener, uint32_t slot, uint32_t reasons);
/* It goes out with the next call for news. An empty packet is not sent. */
void gait_listener_send(gait_listener *listener, uint32_t slot, gait_bytes packet);
