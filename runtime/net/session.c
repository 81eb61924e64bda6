#include "net/session.h"

#include <string.h>

#include "gait/base.h"

static void free_seat(const gait_allocator *allocator, gait_seat *seat) {
    gait_client_destroy(seat->client);
    gait_sender_destroy(seat->sender);
    gait_receiver_destroy(seat->receiver);
    gait_forget_changes_before(&seat->changes, allocator, INT64_MAX);
    gait_free(allocator, seat->changes.items);
    gait_link_free(&seat->up);
    gait_link_free(&seat->down);
    gait_free(allocator, seat);
}

static gait_vec3 seen_on_server(void *context, const gait_character *viewer, int32_t other_id) {
    const gait_session *session = context;
    const bool is_seated = (uint32_t)viewer->id <= session->seats.count;
    return gait_position_seen_from(is_seated ? session->seats.items[viewer->id - 1]->sender : NULL, viewer, other_id);
}

static gait_vec3 seen_on_client(void *context, const gait_character *viewer, int32_t other_id) {
    const gait_session *session = context;
    const bool is_seated = (uint32_t)viewer->id <= session->seats.count;
    return gait_position_shown(is_seated ? session->seats.items[viewer->id - 1]->receiver : NULL, viewer, other_id);
}

bool gait_session_replicate(gait_session *session, const gait_snapshot_settings *settings, gait_error *error) {
    session->source = (gait_source){.world = session->server_world, .settings = *settings};
    session->server_world->seen_position = seen_on_server;
    session->client_world->seen_position = seen_on_client;
    session->server_world->seen_context = session->client_world->seen_context = session;
    return gait_source_capture(&session->source, error);
}

static bool open_snapshots(gait_session *session, gait_seat *seat, gait_error *error) {
    const gait_world *world = session->client_world;
    if (!session->source.world) {
        return true;
    }
    const gait_receiver_def def = {&world->allocator, world->def.level, world->def.library, session->source.settings,
                                   world->def.tick_rate};
    seat->sender = gait_sender_create(&session->source, seat->authoritative->id, error);
    seat->receiver = seat->sender ? gait_receiver_create(&def, error) : NULL;
    return seat->receiver && gait_source_capture(&session->source, error);
}

bool gait_session_join(gait_session *session, gait_character *predicted, gait_character *authoritative,
                       gait_error *error) {
    const gait_allocator *allocator = &session->client_world->allocator;
    const size_t count = session->seats.count + 1;
    const bool has_room =
        GAIT_RESERVE(allocator, session->seats, count) && GAIT_RESERVE(allocator, session->peers, count);
    gait_seat *seat = has_room ? gait_allocate(allocator, 1, sizeof *seat) : NULL;
    if (!seat) {
        return gait_fail_memory(error);
    }
    memcpy(authoritative->state, predicted->state, predicted->library->state.defaults.count);
    gait_character_refresh(authoritative);
    session->server_world->is_published = false;
    const uint64_t seed = (session->client_world->def.seed << 20) + 2 * count;
    *seat = (gait_seat){.predicted = predicted,
                        .authoritative = authoritative,
                        .up = {.allocator = allocator, .random = seed},
                        .down = {.allocator = allocator, .random = seed + 1}};
    seat->client = open_snapshots(session, seat, error)
                       ? gait_client_create(&(gait_client_def){predicted, &seat->changes, false}, error)
                       : NULL;
    gait_peer *peer =
        seat->client ? gait_peer_create(&(gait_peer_def){authoritative, &seat->changes, false}, error) : NULL;
    if (!peer) {
        free_seat(allocator, seat);
        return false;
    }
    session->seats.items[session->seats.count++] = seat;
    session->peers.items[session->peers.count++] = peer;
    return true;
}

void gait_session_leave(gait_session *session, uint32_t seat) {
    gait_world_vacate(session->seats.items[seat]->authoritative);
}

/* The first seat from `index` on whose client has not left, or their count. */
static uint32_t taken_from(const gait_session *session, uint32_t index) {
    while (index < session->seats.count && gait_is_vacated(session->seats.items[index]->authoritative)) {
        index++;
    }
    return index;
}

bool gait_session_prepare(gait_session *session, gait_error *error) {
    const uint32_t first = taken_from(session, 0);
    if (session->source.world && session->client_world->physics && first < session->seats.count) {
        gait_drive_remote_bodies(session->seats.items[first]->receiver, session->client_world);
    }
    for (uint32_t i = taken_from(session, 0); i < session->seats.count; i = taken_from(session, i + 1)) {
        gait_seat *seat = session->seats.items[i];
        const int64_t needed_from =
            gait_client_acknowledged_tick(seat->client) - gait_ticks_in(&seat->predicted->actor, 1);
        gait_forget_changes_before(&seat->changes, seat->predicted->actor.allocator, needed_from);
        if (!gait_note_change(&seat->changes, seat->predicted, gait_client_recorded_state(seat->client))) {
            return gait_fail_memory(error);
        }
        gait_client_prepare(seat->client);
    }
    return true;
}

typedef struct downlink {
    gait_session *session;
    gait_seat *seat;
} downlink;

static bool send_down(void *context, gait_bytes packet) {
    const downlink *way = context;
    return gait_link_send(&way->seat->down, &way->session->conditions, way->session->server_time, packet);
}

static bool tick_server(gait_session *session, gait_error *error) {
    for (uint32_t i = taken_from(session, 0); i < session->seats.count; i = taken_from(session, i + 1)) {
        for (gait_bytes packet;
             (packet = gait_link_receive(&session->seats.items[i]->up, session->server_time)).size > 0;) {
            if (!session->source.world || !gait_sender_receive(session->seats.items[i]->sender, packet)) {
                gait_peer_receive(session->peers.items[i], packet);
            }
        }
    }
    bool ok = gait_serve_tick(session->server_world, session->peers.items, session->peers.count, error);
    ok = ok && (!session->source.world || gait_source_capture(&session->source, error));
    for (uint32_t i = taken_from(session, 0); ok && i < session->seats.count; i = taken_from(session, i + 1)) {
        downlink way = {session, session->seats.items[i]};
        ok = (send_down(&way, gait_peer_send(session->peers.items[i])) &&
              (!way.seat->sender || gait_sender_send(way.seat->sender, send_down, &way))) ||
             gait_fail_memory(error);
    }
    return ok;
}

static bool hear_server(gait_session *session, gait_seat *seat, gait_error *error) {
    for (gait_bytes packet; (packet = gait_link_receive(&seat->down, session->time)).size > 0;) {
        if (seat->receiver && gait_receiver_receive(seat->receiver, packet)) {
            gait_client_count_other_traffic(seat->client, 0, packet.size);
        } else if (!gait_client_receive(seat->client, packet, error)) {
            return false;
        }
    }
    const gait_bytes acknowledgement =
        seat->receiver ? gait_receiver_tick(seat->receiver, seat->predicted->state->tick) : (gait_bytes){0};
    gait_client_count_other_traffic(seat->client, acknowledgement.size, 0);
    return gait_link_send(&seat->up, &session->conditions, session->time, acknowledgement) || gait_fail_memory(error);
}

bool gait_session_exchange(gait_session *session, gait_error *error) {
    const double dt = 1.0 / session->client_world->def.tick_rate;
    const uint32_t first = taken_from(session, 0);
    const double scale = first < session->seats.count ? gait_client_time_scale(session->seats.items[first]->client) : 1;
    session->time += dt / (session->clock_rate * scale);
    bool ok = true;
    for (uint32_t i = taken_from(session, 0); i < session->seats.count; i = taken_from(session, i + 1)) {
        gait_seat *seat = session->seats.items[i];
        gait_client_record(seat->client);
        ok = ok && (gait_link_send(&seat->up, &session->conditions, session->time, gait_client_send(seat->client)) ||
                    gait_fail_memory(error));
    }
    while (ok && session->server_time + dt <= session->time + 1e-9) {
        session->server_time += dt;
        ok = tick_server(session, error);
    }
    for (uint32_t i = taken_from(session, 0); ok && i < session->seats.count; i = taken_from(session, i + 1)) {
        ok = hear_server(session, session->seats.items[i], error);
    }
    return ok;
}

void gait_session_free(gait_session *session) {
    const gait_allocator *allocator = &session->client_world->allocator;
    for (uint32_t i = 0; i < session->seats.count; i++) {
        gait_peer_destroy(session->peers.items[i]);
        free_seat(allocator, session->seats.items[i]);
    }
    if (session->source.world) {
        gait_source_free(&session->source);
        session->server_world->seen_position = session->client_world->seen_position = NULL;
    }
    gait_free(allocator, session->seats.items);
    gait_free(allocator, session->peers.items);
}
