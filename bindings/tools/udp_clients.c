/* A scenario's characters as the clients of a real server, paced in real time. */
#include <math.h>

#include "adapters/enet/caller.h"
#include "gait/system.h"
#include "net/snapshots/remote.h"
#include "sim/character.h"
#include "tools/snapshots.h"
#include "tools/udp.h"

#define LONGEST_CATCH_UP 0.5 /* seconds; after a longer stall the server has moved the characters itself */
#define JOINING_POLL 0.005   /* seconds */

typedef struct seat {
    gait_caller caller;
    gait_client *client;
    gait_receiver *receiver;
    const gait_character *character;
} seat;

typedef struct remote {
    gait_connection connection;
    gait_snapshot_settings snapshots;
    double dt, due;             /* seconds; `due` is the end of the last tick, and 0 before the first */
    GAIT_ARRAY(seat *) seats;   /* by character id - 1 */
    GAIT_ARRAY(seat *) playing; /* those that have not left */
} remote;

static void free_seat(seat *taken) {
    gait_client_destroy(taken->client);
    gait_receiver_destroy(taken->receiver);
    gait_caller_close(&taken->caller);
    gait_free(NULL, taken);
}

static bool hear(seat *taken, double deadline, gait_error *error) {
    for (gait_bytes packet; gait_caller_receive(&taken->caller, deadline, &packet, error);) {
        if (packet.size == 0) {
            return true;
        }
        if (gait_receiver_receive(taken->receiver, packet)) {
            gait_client_count_other_traffic(taken->client, 0, packet.size);
        } else if (!gait_client_receive(taken->client, packet, error)) {
            return false;
        }
    }
    return false;
}

static bool hear_all(const remote *link, double deadline, gait_error *error) {
    for (uint32_t i = 0; i < link->playing.count; i++) {
        if (!hear(link->playing.items[i], deadline, error)) {
            return false;
        }
    }
    return true;
}

/* The bodies follow the first client's snapshots, up to the tick of the character that is furthest ahead; past the
 * last pose a body would seem to stand still. */
static void drive_bodies(const remote *link) {
    const gait_character *foremost = link->playing.items[0]->character;
    for (uint32_t i = 1; i < link->playing.count; i++) {
        const gait_character *own = link->playing.items[i]->character;
        foremost = own->state->tick > foremost->state->tick ? own : foremost;
    }
    gait_follow_server_bodies(link->playing.items[0]->receiver, foremost);
}

static void acknowledge_snapshots(seat *taken) {
    const gait_bytes packet = gait_receiver_tick(taken->receiver, taken->character->state->tick);
    gait_client_count_other_traffic(taken->client, packet.size, 0);
    gait_caller_send(&taken->caller, packet);
}

static bool prepare(gait_connection *connection, gait_error *error) {
    (void)error;
    const remote *link = (remote *)connection;
    if (link->playing.count > 0) {
        drive_bodies(link);
    }
    for (uint32_t i = 0; i < link->playing.count; i++) {
        gait_client_prepare(link->playing.items[i]->client);
    }
    return true;
}

/* The characters share a world, and so one pace: the mean of what each would like. */
static bool exchange(gait_connection *connection, gait_error *error) {
    remote *link = (remote *)connection;
    double scale = link->playing.count > 0 ? 0 : 1;
    for (uint32_t i = 0; i < link->playing.count; i++) {
        seat *taken = link->playing.items[i];
        gait_client_record(taken->client);
        gait_caller_send(&taken->caller, gait_client_send(taken->client));
        scale += gait_client_time_scale(taken->client) / link->playing.count;
    }
    const double now = gait_clock_seconds();
    link->due = (link->due > 0 ? fmax(link->due, now - LONGEST_CATCH_UP) : now) + link->dt / scale;
    const bool ok = hear_all(link, link->due, error);
    for (uint32_t i = 0; i < link->playing.count; i++) {
        acknowledge_snapshots(link->playing.items[i]);
    }
    return ok;
}

static gait_client *client_of(gait_connection *connection, uint32_t index) {
    const remote *link = (remote *)connection;
    return index < link->seats.count ? link->seats.items[index]->client : NULL;
}

static const gait_receiver *receiver_of(gait_connection *connection, uint32_t index) {
    const remote *link = (remote *)connection;
    return index < link->seats.count ? link->seats.items[index]->receiver : NULL;
}

static void leave(gait_connection *connection, uint32_t index) {
    remote *link = (remote *)connection;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < link->playing.count; i++) {
        seat *taken = link->playing.items[i];
        if ((uint32_t)taken->character->id == index + 1) {
            gait_caller_close(&taken->caller);
        } else {
            link->playing.items[kept++] = taken;
        }
    }
    link->playing.count = kept;
}

static void close_remote(gait_connection *connection) {
    remote *link = (remote *)connection;
    for (uint32_t i = 0; i < link->seats.count; i++) {
        free_seat(link->seats.items[i]);
    }
    gait_free(NULL, (void *)link->seats.items);
    gait_free(NULL, (void *)link->playing.items);
    gait_free(NULL, link);
}

static bool wait_for_state(const remote *link, seat *joining, gait_error *error) {
    while (!gait_client_is_ready(joining->client)) {
        if (!hear(joining, gait_clock_seconds() + JOINING_POLL, error) || !hear_all(link, 0, error)) {
            return false;
        }
    }
    return true;
}

static bool join(remote *link, gait_character *character, const gait_endpoint_def *def, uint32_t start,
                 gait_error *error) {
    if ((uint32_t)character->id != link->seats.count + 1) {
        return gait_fail(error, "an earlier character could not join the server");
    }
    const bool has_room =
        GAIT_RESERVE(NULL, link->seats, character->id) && GAIT_RESERVE(NULL, link->playing, character->id);
    seat *joining = has_room ? gait_allocate(NULL, 1, sizeof *joining) : NULL;
    if (!joining) {
        return gait_fail_memory(error);
    }
    gait_keep_first_events(&character->actor.events, 0); /* those of its spawning come from the server */
    joining->client = gait_client_create(&(gait_client_def){.character = character, .needs_state = true}, error);
    const gait_world *world = character->world;
    const gait_receiver_def snapshots = {&world->allocator, world->def.level, world->def.library, link->snapshots,
                                         world->def.tick_rate};
    joining->character = character;
    joining->receiver = joining->client ? gait_receiver_create(&snapshots, error) : NULL;
    if (!joining->receiver || !gait_caller_open(&joining->caller, def, start, error) ||
        !wait_for_state(link, joining, error)) {
        free_seat(joining);
        return false;
    }
    link->seats.items[link->seats.count++] = link->playing.items[link->playing.count++] = joining;
    return true;
}

/* The world gets its connection with its first client, since without one there is nothing to pace. */
static int connect_character(lua_State *L) {
    gait_host *host = gait_check_host(L, 1);
    gait_character *character = gait_check_reader(L, 2);
    const uint32_t start = (uint32_t)luaL_checkinteger(L, 4);
    luaL_argcheck(L, !host->connection || host->connection->close == close_remote, 1, "has a simulated link");
    const gait_snapshot_settings snapshots = gait_get_snapshot_settings(L, 3);
    gait_endpoint_def def;
    gait_error error;
    if (!gait_read_endpoint(L, 3, host, &def, &error)) {
        return gait_return_error(L, &error);
    }
    remote *link = host->connection ? (remote *)host->connection : gait_allocate(NULL, 1, sizeof *link);
    if (!link) {
        gait_raise_text(L, "out of memory");
    }
    link->snapshots = snapshots;
    if (!join(link, character, &def, start, &error)) {
        if (!host->connection) {
            close_remote(&link->connection);
        }
        return gait_return_error(L, &error);
    }
    link->connection = (gait_connection){.before_step = prepare,
                                         .after_step = exchange,
                                         .client_of = client_of,
                                         .close = close_remote,
                                         .receiver_of = receiver_of,
                                         .leave = leave};
    link->dt = character->dt;
    host->connection = &link->connection;
    lua_pushboolean(L, true);
    return 1;
}

static int seconds_behind(lua_State *L) {
    const gait_connection *connection = gait_check_host(L, 1)->connection;
    luaL_argcheck(L, connection && connection->close == close_remote, 1, "has no real server");
    const remote *link = (const remote *)connection;
    lua_pushnumber(L, link->due > 0 ? gait_clock_seconds() - link->due : 2 * link->dt);
    return 1;
}

void gait_open_udp_clients(lua_State *L) {
    lua_pushcfunction(L, seconds_behind);
    lua_setfield(L, -2, "seconds_behind");
    lua_pushcfunction(L, connect_character);
    lua_setfield(L, -2, "connect");
}
