/* A server at 60 Hz and two clients that have joined it, 500 m apart. One plays honestly throughout. Tests speak for
 * the other, or to it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "net/client.h"
#include "net/link.h"
#include "net/server.h"

enum { HONEST, OTHER, SEATS };
enum { NET_TICK_RATE = 60, REWIND_TICKS = NET_TICK_RATE / 2, NET_ROOM = 70000 };

typedef struct net_end {
    size_t allocations;
    gait_allocator allocator;
    gait_world *world;
} net_end;

typedef struct net_seat {
    net_end end;
    gait_character *hero, *twin; /* in its own world, and in the server's */
    gait_net_client *client;
    gait_link up, down;
    const struct net_rig *rig;
    bool is_cut_off;         /* what it sends is lost, and so is what it is sent */
    gait_peer_counts joined; /* the server's counts of it, once it had joined */
} net_seat;

typedef struct net_rig {
    uint64_t random;
    gait_level *level;
    gait_library *library; /* has one montage and one tree */
    net_end end;
    gait_net_server *server;
    net_seat seats[SEATS];
    gait_error error;
    uint8_t buffer[NET_ROOM]; /* for the packets that a test makes */
} net_rig;

/* For cmocka. OTHER is left cut off. */
int open_net_rig(void **state);
int close_net_rig(void **state);
#define NET_TEST(function) cmocka_unit_test_setup_teardown(function, open_net_rig, close_net_rig)

/* One tick of a client that runs in circles and jumps. */
void predict(net_rig *self, int seat);
/* One tick of the server and of the clients that are not cut off. It asserts that the server rewinds at most once, and
 * by no more than 0.5 s. Returns the ticks that were run again. */
uint64_t serve(net_rig *self);
/* Since it joined. */
gait_peer_counts counts_of_peer(const net_rig *self, int seat);

uint32_t random_below(uint64_t *random, uint32_t limit);
gait_bytes noise(net_rig *self, uint32_t size);
/* Gives the first bytes of the buffer a valid checksum. */
gait_bytes sealed(net_rig *self, size_t size);
/* A copy with a few bits flipped, and a valid checksum. */
gait_bytes mutated(net_rig *self, gait_bytes packet);
