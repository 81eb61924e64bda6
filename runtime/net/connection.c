#include "net/connection.h"
#include "logic/tags.h"

#include "world/assemblies.h"

gait_connection *gait_connection_create(const gait_connection_kind *kind, size_t size, gait_world *world,
                                        const gait_net_def *def, gait_error *error) {
    gait_snapshot_settings settings;
    if (!gait_check_not_networked(world, error) || !gait_read_snapshot_settings(def, &settings, error) ||
        (world->def.level->bodies.count > 0 && !gait_world_need_physics(world, error))) {
        return NULL;
    }
    gait_connection *connection = gait_allocate(&world->allocator, 1, size);
    if (!connection) {
        gait_fail_memory(error);
        return NULL;
    }
    *connection = (gait_connection){.kind = kind, .world = world, .settings = settings};
    return connection;
}

void gait_connection_destroy(gait_connection *connection) {
    if (!connection) {
        return;
    }
    for (uint32_t i = 0; i < connection->seats.count; i++) {
        if (connection->seats.items[i]) {
            gait_free_seat(connection, connection->seats.items[i], false);
        }
    }
    connection->kind->close(connection);
    gait_free(&connection->world->allocator, (void *)connection->seats.items);
    gait_free(&connection->world->allocator, connection);
}

/* Seats -------------------------------------------------------------------------------------------------------------*/

gait_seat *gait_seat_from(const gait_connection *connection, uint32_t index) {
    while (index < connection->seats.count && !connection->seats.items[index]) {
        index++;
    }
    return index < connection->seats.count ? connection->seats.items[index] : NULL;
}

gait_seat *gait_seat_of(const gait_connection *connection, gait_character_id id) {
    const bool is_in_range = connection && id.number - 1 < connection->seats.count;
    gait_seat *seat = is_in_range ? connection->seats.items[id.number - 1] : NULL;
    return seat && seat->id.generation == id.generation ? seat : NULL;
}

bool gait_connection_has_client(const gait_connection *connection, gait_character_id id) {
    return gait_seat_of(connection, id) != NULL;
}

static void add_counts(gait_client_counts *sum, const gait_seat *seat) {
    const gait_client_counts counts = gait_client_counts_of(seat->client);
    sum->corrections += counts.corrections;
    sum->bytes_up += counts.bytes_up;
    sum->bytes_down += counts.bytes_down;
    sum->malformed += counts.malformed;
    sum->largest_error = gait_max(sum->largest_error, counts.largest_error);
}

gait_client_counts gait_connection_client_counts(const gait_connection *connection) {
    if (!connection) {
        return (gait_client_counts){0};
    }
    gait_client_counts sum = connection->past_counts;
    for (GAIT_EACH_SEAT(seat, connection)) {
        add_counts(&sum, seat);
    }
    return sum;
}

void gait_free_seat(gait_connection *connection, gait_seat *seat, bool is_leaving) {
    connection->kind->close_seat(connection, seat, is_leaving);
    gait_client_destroy(seat->client);
    gait_receiver_destroy(seat->receiver);
    gait_free(&connection->world->allocator, seat);
}

void gait_connection_leave(gait_connection *connection, gait_character_id id) {
    gait_seat *seat = gait_seat_of(connection, id);
    if (seat) {
        add_counts(&connection->past_counts, seat);
        connection->seats.items[id.number - 1] = NULL;
        gait_free_seat(connection, seat, true);
    }
}

static void drop_the_removed(gait_connection *connection) {
    for (uint32_t i = 0; i < connection->seats.count; i++) {
        const gait_seat *seat = connection->seats.items[i];
        if (seat && !gait_world_character(connection->world, seat->id)) {
            gait_connection_leave(connection, seat->id);
        }
    }
}

static bool can_join(const gait_connection *connection, gait_character_id id, gait_error *error) {
    if (!gait_world_character(connection->world, id)) {
        return gait_fail(error, "the character's id is stale");
    }
    if (gait_seat_of(connection, id)) {
        return gait_fail(error, "the character has already joined");
    }
    return id.number <= connection->seats.count + 1 ||
           gait_fail(error, "an earlier character could not join the server");
}

gait_seat *gait_seat_create(gait_connection *connection, size_t size, gait_character_id id, gait_error *error) {
    drop_the_removed(connection);
    if (!can_join(connection, id, error)) {
        return NULL;
    }
    gait_world *world = connection->world;
    const bool has_room = GAIT_RESERVE(&world->allocator, connection->seats, id.number);
    gait_seat *seat = has_room ? gait_allocate(&world->allocator, 1, size) : NULL;
    if (!seat) {
        gait_fail_memory(error);
        return NULL;
    }
    const gait_receiver_def def = {&world->allocator, world->def.level, world->def.library, connection->settings,
                                   world->def.tick_rate};
    *seat = (gait_seat){id, gait_world_character(world, id), .receiver = gait_receiver_create(&def, error)};
    if (!seat->receiver) {
        gait_free(&world->allocator, seat);
        return NULL;
    }
    return seat;
}

void gait_take_seat(gait_connection *connection, gait_seat *seat) {
    connection->seats.count += seat->id.number > connection->seats.count;
    connection->seats.items[seat->id.number - 1] = seat;
}

/* A tick ------------------------------------------------------------------------------------------------------------*/

bool gait_seat_receive(gait_seat *seat, gait_bytes packet, gait_error *error) {
    if (gait_receiver_receive(seat->receiver, packet)) {
        gait_client_count_other_traffic(seat->client, 0, packet.size);
        return true;
    }
    return gait_client_receive(seat->client, packet, error);
}

gait_bytes gait_seat_acknowledge(gait_seat *seat) {
    const gait_bytes packet = gait_receiver_tick(seat->receiver, seat->character->state->tick);
    gait_client_count_other_traffic(seat->client, packet.size, 0);
    return packet;
}

bool gait_connection_before_step(gait_connection *connection, gait_error *error) {
    if (!connection) {
        return gait_fail(error, "the connection is NULL");
    }
    drop_the_removed(connection);
    return connection->kind->before_step(connection, error);
}

bool gait_connection_after_step(gait_connection *connection, gait_error *error) {
    if (!connection) {
        return gait_fail(error, "the connection is NULL");
    }
    drop_the_removed(connection);
    return connection->kind->after_step(connection, error);
}

/* What a client has of the rest -------------------------------------------------------------------------------------*/

bool gait_connection_remote_body(const gait_connection *connection, gait_character_id client, uint32_t body,
                                 gait_remote_view view, gait_body_snapshot *snapshot) {
    const gait_seat *seat = gait_seat_of(connection, client);
    const bool is_shown = view == GAIT_REMOTE_SHOWN;
    gait_body_replica replica;
    int64_t tick;
    if (!seat || !snapshot || (uint32_t)view > GAIT_REMOTE_SHOWN ||
        !gait_remote_body(seat->receiver, body, is_shown, &replica, &tick)) {
        return false;
    }
    *snapshot = (gait_body_snapshot){tick, {replica.position, replica.rotation}, .asleep = replica.is_asleep};
    /* The clients share one world, whose bodies follow the first one's snapshots. */
    if (is_shown && (connection->world->physics->has_dynamics || client.number == 1)) {
        snapshot->pose = gait_body_state(connection->world, body).transform;
    }
    return true;
}

static void spell_tags(const gait_logic *logic, const uint32_t *hashes, gait_character_snapshot *snapshot) {
    for (int i = 0; i < GAIT_REPLICATED_TAGS && hashes[i]; i++) {
        snapshot->tags[snapshot->tag_count] = gait_spelling_of(logic, hashes[i]);
        snapshot->tag_count += snapshot->tags[snapshot->tag_count] != NULL;
    }
}

bool gait_connection_remote_character(const gait_connection *connection, gait_character_id client, uint32_t number,
                                      gait_remote_view view, gait_character_snapshot *snapshot) {
    const gait_seat *seat = gait_seat_of(connection, client);
    gait_character_replica replica;
    int64_t tick;
    if (!seat || !snapshot || (uint32_t)view > GAIT_REMOTE_SHOWN || number - 1 >= GAIT_MOST_REPLICATED_CHARACTERS ||
        !gait_remote_character(seat->receiver, (int32_t)number, view == GAIT_REMOTE_SHOWN, &replica, &tick)) {
        return false;
    }
    const gait_library *library = connection->world->def.library;
    *snapshot = (gait_character_snapshot){.tick = tick, .replica = gait_describe_replica(library, &replica)};
    spell_tags(&library->logic, replica.tags, snapshot);
    return true;
}

bool gait_world_position_seen(const gait_world *world, uint32_t viewer, uint32_t other, gait_vec3 *position) {
    if (!world || !position || !world->seen_position || viewer == other || viewer - 1 >= world->characters.count ||
        other - 1 >= world->characters.count) {
        return false;
    }
    *position = world->seen_position(world->seen_context, gait_character_at(world, viewer - 1), (int32_t)other);
    return true;
}
