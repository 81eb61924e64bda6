/* A connection to a real server, paced in real time. */
#include <math.h>

#include "adapters/enet/caller.h"
#include "adapters/enet/udp_def.h"
#include "gait/system.h"
#include "net/connection.h"

#define LONGEST_CATCH_UP 0.5 /* seconds; after a longer stall the server has moved the characters itself */
#define JOINING_POLL 0.005   /* seconds */

typedef struct calling_seat {
    gait_seat seat;
    gait_caller caller;
} calling_seat;

typedef struct udp_connection {
    gait_connection connection;
    gait_arena arena;
    gait_endpoint_def endpoint;
    double due; /* seconds; the end of the last tick, and 0 before the first */
} udp_connection;

static gait_caller *caller_of(gait_seat *seat) {
    return &((calling_seat *)seat)->caller;
}

static bool hear(gait_seat *seat, double deadline, gait_error *error) {
    for (gait_bytes packet; gait_caller_receive(caller_of(seat), deadline, &packet, error);) {
        if (packet.size == 0) {
            return true;
        }
        if (!gait_net_client_receive(seat->client, packet, error)) {
            return false;
        }
    }
    return false;
}

static bool hear_all(const gait_connection *connection, double deadline, gait_error *error) {
    for (GAIT_EACH_SEAT(seat, connection)) {
        if (!hear(seat, deadline, error)) {
            return false;
        }
    }
    return true;
}

static void send_up(void *seat, gait_character_id id, gait_bytes packet) {
    (void)id;
    gait_caller_send(caller_of(seat), packet);
}

static bool wait_for_next_tick(gait_connection *connection, gait_error *error) {
    udp_connection *udp = (udp_connection *)connection;
    const double now = gait_clock_seconds(),
                 rate = connection->stage->def.tick_rate * gait_common_time_scale(connection);
    udp->due = (udp->due > 0 ? fmax(udp->due, now - LONGEST_CATCH_UP) : now) + 1 / rate;
    return hear_all(connection, udp->due, error);
}

static void close_seat(gait_seat *seat, bool is_leaving) {
    (void)is_leaving;
    gait_caller_close(caller_of(seat));
}

static void close_udp(gait_connection *connection) {
    gait_arena_free(&((udp_connection *)connection)->arena);
}

static const gait_connection_kind UDP = {
    .send = send_up, .after_step = wait_for_next_tick, .close_seat = close_seat, .close = close_udp};

gait_connection *gait_udp_connect(gait_world *world, const gait_udp_def *def, gait_error *error) {
    udp_connection *udp =
        (udp_connection *)gait_connection_create(&UDP, sizeof *udp, world, def ? &def->net : NULL, error);
    if (!udp) {
        return NULL;
    }
    udp->arena.allocator = &world->allocator;
    const void *params;
    if (!gait_read_udp_def(world, def, &udp->arena, &udp->endpoint, &params, error)) {
        gait_connection_destroy(&udp->connection);
        return NULL;
    }
    return &udp->connection;
}

static bool wait_for_state(const gait_connection *connection, gait_seat *joining, gait_error *error) {
    while (!gait_net_client_is_ready(joining->client)) {
        if (!hear(joining, gait_clock_seconds() + JOINING_POLL, error) || !hear_all(connection, 0, error)) {
            return false;
        }
    }
    return true;
}

bool gait_udp_join(gait_connection *connection, gait_character_id id, uint32_t start, gait_error *error) {
    if (!connection || connection->kind != &UDP) {
        return gait_fail(error, "this needs a connection from gait_udp_connect");
    }
    gait_seat *seat = gait_seat_create(connection, sizeof(calling_seat), id, error);
    if (!seat) {
        return false;
    }
    gait_keep_first_events(&gait_world_character(connection->stage, id)->actor.events,
                           0); /* those of its spawning come from the server */
    if (!gait_caller_open(caller_of(seat), &((udp_connection *)connection)->endpoint, start, error) ||
        !wait_for_state(connection, seat, error) || !gait_take_seat(seat, error)) {
        gait_free_seat(seat, false);
        return false;
    }
    return true;
}

double gait_udp_seconds_behind(const gait_connection *connection) {
    if (!connection || connection->kind != &UDP) {
        return 0;
    }
    const double due = ((const udp_connection *)connection)->due;
    return due > 0 ? gait_clock_seconds() - due : 2.0 / connection->stage->def.tick_rate;
}
