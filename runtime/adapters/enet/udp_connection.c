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
        if (!gait_seat_receive(seat, packet, error)) {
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

/* The bodies follow the first client's snapshots, up to the tick of the character that is furthest ahead; past the
 * last pose a body would seem to stand still. */
static void drive_bodies(const gait_connection *connection) {
    const gait_seat *first = gait_seat_from(connection, 0), *foremost = first;
    if (!first) {
        return;
    }
    for (GAIT_EACH_SEAT(seat, connection)) {
        foremost = seat->character->state->tick > foremost->character->state->tick ? seat : foremost;
    }
    gait_follow_server_bodies(first->receiver, foremost->character);
}

static bool prepare(gait_connection *connection, gait_error *error) {
    (void)error;
    drive_bodies(connection);
    for (GAIT_EACH_SEAT(seat, connection)) {
        gait_client_prepare(seat->client);
    }
    return true;
}

/* The characters share a world, and so one pace: the mean of what each would like. */
static bool exchange(gait_connection *connection, gait_error *error) {
    udp_connection *udp = (udp_connection *)connection;
    double scales = 0, count = 0;
    for (GAIT_EACH_SEAT(seat, connection)) {
        gait_client_record(seat->client);
        gait_caller_send(caller_of(seat), gait_client_send(seat->client));
        scales += gait_client_time_scale(seat->client);
        count++;
    }
    const double now = gait_clock_seconds(), rate = connection->world->def.tick_rate * (count > 0 ? scales / count : 1);
    udp->due = (udp->due > 0 ? fmax(udp->due, now - LONGEST_CATCH_UP) : now) + 1 / rate;
    const bool ok = hear_all(connection, udp->due, error);
    for (GAIT_EACH_SEAT(seat, connection)) {
        gait_caller_send(caller_of(seat), gait_seat_acknowledge(seat));
    }
    return ok;
}

static void close_seat(gait_connection *connection, gait_seat *seat, bool is_leaving) {
    (void)connection, (void)is_leaving;
    gait_caller_close(caller_of(seat));
}

static void close_udp(gait_connection *connection) {
    gait_arena_free(&((udp_connection *)connection)->arena);
}

static const gait_connection_kind UDP = {prepare, exchange, close_seat, close_udp};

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
    while (!gait_client_is_ready(joining->client)) {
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
    gait_keep_first_events(&seat->character->actor.events, 0); /* those of its spawning come from the server */
    seat->client = gait_client_create(&(gait_client_def){.character = seat->character, .needs_state = true}, error);
    if (!seat->client || !gait_caller_open(caller_of(seat), &((udp_connection *)connection)->endpoint, start, error) ||
        !wait_for_state(connection, seat, error)) {
        gait_free_seat(connection, seat, false);
        return false;
    }
    gait_take_seat(connection, seat);
    return true;
}

double gait_udp_seconds_behind(const gait_connection *connection) {
    if (!connection || connection->kind != &UDP) {
        return 0;
    }
    const double due = ((const udp_connection *)connection)->due;
    return due > 0 ? gait_clock_seconds() - due : 2.0 / connection->world->def.tick_rate;
}
