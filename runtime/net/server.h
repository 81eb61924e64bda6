/* The server's side of prediction, for any transport. It trusts nothing but input. Each client has a peer, which runs
 * that client's character tick by tick as its moves arrive; so characters on a server are at ticks of their own. */
#pragma once

#include "gait/net.h"
#include "net/changes.h"
#include "net/protocol.h"
#include "world/world.h"

typedef struct gait_peer gait_peer;

typedef struct gait_peer_def {
    gait_character *character;
    const gait_changes *changes; /* or NULL */
    bool needs_state;            /* the client does not have the character's state yet, as when it joins */
} gait_peer_def;

/* A peer's memory is fixed here; no packet makes it grow. */
gait_peer *gait_peer_create(const gait_peer_def *def, gait_error *error);
void gait_peer_destroy(gait_peer *peer);
gait_peer_counts gait_peer_counts_of(const gait_peer *peer);
void gait_add_peer_counts(gait_peer_counts *sum, const gait_peer *peer);

void gait_peer_receive(gait_peer *peer, gait_bytes packet);
/* One tick of the server's clock for the first `count` characters, whose peers are listed by id - 1. Each peer runs
 * the moves that are due. A character whose peer is NULL is the server's own, and takes one tick. */
bool gait_serve_tick(gait_world *world, gait_peer *const *peers, size_t count, gait_error *error);
/* For a host that causes events between ticks, and takes them from the character before the next send. */
void gait_peer_keep_news(gait_peer *peer);
/* Call once after each tick. Empty when there is nothing to send; valid until the next call. */
gait_bytes gait_peer_send(gait_peer *peer);
