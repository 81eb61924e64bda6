#include "net/session.h"

#include <string.h>

/* A seat, with the server's end of it and the links between. */
typedef struct linked_seat {
    gait_seat seat;
    gait_session *session;
    gait_character_id twin;
    gait_peer *peer;
    gait_sender *sender;
    gait_changes changes;
    gait_link up, down;
} linked_seat;

static linked_seat *linked(gait_seat *seat) {
    return (linked_seat *)seat;
}

/* A tick ------------------------------------------------------------------------------------------------------------*/

static void drop_those_without_twin(gait_session *session) {
    for (uint32_t i = 0; i < session->connection.seats.count; i++) {
        gait_seat *seat = session->connection.seats.items[i];
        if (seat && !gait_world_character(session->source.world, linked(seat)->twin)) {
            gait_connection_leave(&session->connection, seat->id);
        }
    }
}

static bool prepare(gait_connection *connection, gait_error *error) {
    const gait_seat *first = gait_seat_from(connection, 0);
    if (first && connection->world->physics) {
        gait_drive_remote_bodies(first->receiver, connection->world);
    }
    for (GAIT_EACH_SEAT(seat, connection)) {
        gait_changes *changes = &linked(seat)->changes;
        const int64_t needed_from =
            gait_client_acknowledged_tick(seat->client) - gait_ticks_in(&seat->character->actor, 1);
        gait_forget_changes_before(changes, &connection->world->allocator, needed_from);
        if (!gait_note_change(changes, seat->character, gait_client_recorded_state(seat->client))) {
            return gait_fail_memory(error);
        }
        gait_client_prepare(seat->client);
    }
    return true;
}

static bool send_up(linked_seat *own, gait_bytes packet) {
    return gait_link_send(&own->up, &own->session->conditions, own->session->time, packet);
}

static bool send_down(void *context, gait_bytes packet) {
    linked_seat *own = context;
    return gait_link_send(&own->down, &own->session->conditions, own->session->server_time, packet);
}

static bool tick_server(gait_session *session, gait_error *error) {
    for (GAIT_EACH_SEAT(seat, &session->connection)) {
        linked_seat *own = linked(seat);
        for (gait_bytes packet; (packet = gait_link_receive(&own->up, session->server_time)).size > 0;) {
            if (!gait_sender_receive(own->sender, packet)) {
                gait_peer_receive(own->peer, packet);
            }
        }
    }
    if (!gait_serve_tick(session->source.world, session->peers.items, session->peers.count, error) ||
        !gait_source_capture(&session->source, error)) {
        return false;
    }
    for (GAIT_EACH_SEAT(seat, &session->connection)) {
        linked_seat *own = linked(seat);
        if (!send_down(own, gait_peer_send(own->peer)) || !gait_sender_send(own->sender, send_down, own)) {
            return gait_fail_memory(error);
        }
    }
    return true;
}

static bool hear_server(linked_seat *own, gait_error *error) {
    for (gait_bytes packet; (packet = gait_link_receive(&own->down, own->session->time)).size > 0;) {
        if (!gait_seat_receive(&own->seat, packet, error)) {
            return false;
        }
    }
    return send_up(own, gait_seat_acknowledge(&own->seat)) || gait_fail_memory(error);
}

static bool exchange(gait_connection *connection, gait_error *error) {
    gait_session *session = gait_session_of(connection);
    drop_those_without_twin(session);
    const double dt = 1.0 / connection->world->def.tick_rate;
    const gait_seat *first = gait_seat_from(connection, 0);
    session->time += dt / (session->conditions.clock_rate * (first ? gait_client_time_scale(first->client) : 1));
    bool ok = true;
    for (GAIT_EACH_SEAT(seat, connection)) {
        gait_client_record(seat->client);
        ok = ok && (send_up(linked(seat), gait_client_send(seat->client)) || gait_fail_memory(error));
    }
    while (ok && session->server_time + dt <= session->time + 1e-9) {
        session->server_time += dt;
        ok = tick_server(session, error);
    }
    for (GAIT_EACH_SEAT(seat, connection)) {
        ok = ok && hear_server(linked(seat), error);
    }
    return ok;
}

/* Opening, joining and closing --------------------------------------------------------------------------------------*/

static void close_seat(gait_connection *connection, gait_seat *seat, bool is_leaving) {
    gait_session *session = gait_session_of(connection);
    linked_seat *own = linked(seat);
    if (is_leaving) {
        gait_add_peer_counts(&session->past_counts, own->peer);
        session->peers.items[seat->id.number - 1] = NULL;
        gait_world_remove_character(session->source.world, own->twin);
    }
    gait_peer_destroy(own->peer);
    gait_sender_destroy(own->sender);
    gait_forget_changes_before(&own->changes, &connection->world->allocator, INT64_MAX);
    gait_free(&connection->world->allocator, own->changes.items);
    gait_link_free(&own->up);
    gait_link_free(&own->down);
}

static void close_session(gait_connection *connection) {
    gait_session *session = gait_session_of(connection);
    gait_source_free(&session->source);
    session->source.world->seen_position = connection->world->seen_position = NULL;
    gait_free(&connection->world->allocator, (void *)session->peers.items);
}

static const gait_connection_kind SIMULATED = {prepare, exchange, close_seat, close_session};

gait_session *gait_session_of(const gait_connection *connection) {
    return connection && connection->kind == &SIMULATED ? (gait_session *)connection : NULL;
}

bool gait_connection_is_simulated(const gait_connection *connection) {
    return gait_session_of(connection) != NULL;
}

static gait_session *require_session(const gait_connection *connection, gait_error *error) {
    gait_session *session = gait_session_of(connection);
    if (!session) {
        gait_fail(error, "this needs a simulated connection");
    }
    return session;
}

static gait_seat *seat_numbered(const gait_connection *connection, int32_t number) {
    return (uint32_t)number <= connection->seats.count ? connection->seats.items[number - 1] : NULL;
}

static gait_vec3 seen_on_server(void *context, const gait_character *viewer, int32_t other_id) {
    gait_seat *seat = seat_numbered(context, viewer->actor.id);
    return gait_position_seen_from(seat ? linked(seat)->sender : NULL, viewer, other_id);
}

static gait_vec3 seen_on_client(void *context, const gait_character *viewer, int32_t other_id) {
    const gait_seat *seat = seat_numbered(context, viewer->actor.id);
    return gait_position_shown(seat ? seat->receiver : NULL, viewer, other_id);
}

static bool can_serve(const gait_world *server_world, const gait_world *world, gait_error *error) {
    const gait_world_def *here = &world->def, *there = &server_world->def;
    const bool are_alike = here->tick_rate == there->tick_rate &&
                           here->level->bodies.count == there->level->bodies.count &&
                           here->library->state.defaults.count == there->library->state.defaults.count;
    return (world != server_world && are_alike) ||
           gait_fail(error, "the server needs a world of its own, with the same level, library and tick rate");
}

gait_connection *gait_connection_simulate(gait_world *world, gait_world *server_world, const gait_net_def *def,
                                          gait_error *error) {
    if (!gait_check_not_networked(world, error) || !gait_check_not_networked(server_world, error) ||
        !can_serve(server_world, world, error)) {
        return NULL;
    }
    gait_connection *connection = gait_connection_create(&SIMULATED, sizeof(gait_session), world, def, error);
    if (!connection) {
        return NULL;
    }
    gait_session *session = gait_session_of(connection);
    session->conditions = gait_default_link_conditions();
    session->source = (gait_source){.world = server_world, .settings = connection->settings};
    server_world->seen_position = seen_on_server;
    world->seen_position = seen_on_client;
    server_world->seen_context = world->seen_context = connection;
    if (!gait_source_capture(&session->source, error)) {
        gait_connection_destroy(connection);
        return NULL;
    }
    return connection;
}

static bool open_ends(linked_seat *own, gait_character *twin, gait_error *error) {
    gait_session *session = own->session;
    gait_character *character = own->seat.character;
    const gait_world *world = session->connection.world;
    if (!GAIT_RESERVE(&world->allocator, session->peers, own->seat.id.number)) {
        return gait_fail_memory(error);
    }
    memcpy(twin->state, character->state, character->library->state.defaults.count);
    gait_character_refresh(twin);
    session->source.world->is_published = false;
    const uint64_t seed = (world->def.seed << 20) + 2 * (uint64_t)own->seat.id.number;
    own->up = (gait_link){.allocator = &world->allocator, .random = seed};
    own->down = (gait_link){.allocator = &world->allocator, .random = seed + 1};
    own->sender = gait_sender_create(&session->source, twin->actor.id, error);
    if (!own->sender || !gait_source_capture(&session->source, error)) {
        return false;
    }
    own->seat.client = gait_client_create(&(gait_client_def){character, &own->changes, false}, error);
    own->peer = own->seat.client ? gait_peer_create(&(gait_peer_def){twin, &own->changes, false}, error) : NULL;
    return own->peer != NULL;
}

bool gait_connection_join(gait_connection *connection, gait_character_id id, gait_character_id twin,
                          gait_error *error) {
    gait_session *session = require_session(connection, error);
    linked_seat *own = session ? linked(gait_seat_create(connection, sizeof *own, id, error)) : NULL;
    if (!own) {
        return false;
    }
    own->session = session;
    own->twin = twin;
    gait_character *on_server = twin.number == id.number ? gait_world_character(session->source.world, twin) : NULL;
    if (!(on_server ? open_ends(own, on_server, error)
                    : gait_fail(error, "the twin must be the server's character with the same number"))) {
        gait_free_seat(connection, &own->seat, false);
        return false;
    }
    gait_take_seat(connection, &own->seat);
    session->peers.count = connection->seats.count;
    session->peers.items[id.number - 1] = own->peer;
    return true;
}

/* What a host sets and asks -----------------------------------------------------------------------------------------*/

bool gait_connection_set_conditions(gait_connection *connection, const gait_link_conditions *conditions,
                                    gait_error *error) {
    gait_session *session = require_session(connection, error);
    if (!session || !gait_check_link_conditions(conditions, error)) {
        return false;
    }
    session->conditions = *conditions;
    return true;
}

gait_link_conditions gait_connection_conditions(const gait_connection *connection) {
    const gait_session *session = gait_session_of(connection);
    return session ? session->conditions : (gait_link_conditions){0};
}

void gait_connection_keep_server_events(gait_connection *connection) {
    gait_session *session = gait_session_of(connection);
    if (session) {
        drop_those_without_twin(session);
        for (GAIT_EACH_SEAT(seat, connection)) {
            gait_peer_keep_news(linked(seat)->peer);
        }
    }
}

double gait_connection_server_seconds(const gait_connection *connection) {
    const gait_session *session = gait_session_of(connection);
    return session ? session->server_time : 0;
}

gait_peer_counts gait_connection_server_counts(const gait_connection *connection) {
    const gait_session *session = gait_session_of(connection);
    if (!session) {
        return (gait_peer_counts){0};
    }
    gait_peer_counts sum = session->past_counts;
    for (GAIT_EACH_SEAT(seat, connection)) {
        gait_add_peer_counts(&sum, linked(seat)->peer);
    }
    return sum;
}

bool gait_connection_set_tier(gait_connection *connection, uint32_t group, gait_tier tier, gait_error *error) {
    gait_session *session = require_session(connection, error);
    if (!session) {
        return false;
    }
    if (group >= session->source.groups.count || (uint32_t)tier >= GAIT_TIERS) {
        return gait_fail(error, "this needs a group below %u and a tier below GAIT_TIERS, not %u and %d",
                         session->source.groups.count, group, (int)tier);
    }
    gait_set_tier(&session->source, group, tier);
    return true;
}

gait_sent_counts gait_connection_sent_counts(const gait_connection *connection, gait_character_id client,
                                             uint32_t group) {
    gait_seat *seat = gait_session_of(connection) ? gait_seat_of(connection, client) : NULL;
    const gait_snapshot_counts own = seat ? gait_sender_counts(linked(seat)->sender, group) : (gait_snapshot_counts){0};
    gait_sent_counts counts = {own.fulls, own.deltas, .items = own.items, .bytes = (own.bits + 7) / 8};
    memcpy(counts.reasons, own.reasons, sizeof counts.reasons);
    return counts;
}
