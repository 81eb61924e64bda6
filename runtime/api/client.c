/* Prediction's client and snapshots' receiver, behind a host's transport. */
#include "api/server.h"

#include "gait/base.h"
#include "net/connection.h"
#include "net/display.h"
#include "world/assemblies.h"

struct gait_net_client {
    gait_net_def def;
    gait_world *world;
    gait_seat seat;
    gait_display display;
};

static gait_vec3 seen_position(void *context, const gait_character *viewer, int32_t other_id) {
    return gait_position_shown(((const gait_net_client *)context)->seat.receiver, viewer, other_id);
}

static bool open_client(gait_net_client *client, gait_error *error) {
    gait_world *world = client->world;
    gait_receiver_def def = {&world->allocator, world->def.level, world->def.library,
                             .tick_rate = world->def.tick_rate};
    if (!gait_read_net_def(&client->def, &def.settings, error) ||
        (def.level->bodies.count > 0 && !gait_world_need_physics(world, error))) {
        return false;
    }
    client->seat.receiver = gait_receiver_create(&def, error);
    if (client->seat.receiver) {
        client->seat.client =
            gait_client_create(&(gait_client_def){client->seat.character, .needs_state = true}, error);
    }
    return client->seat.client != NULL;
}

gait_net_client *gait_net_client_create(gait_world *world, gait_character_id id, const gait_net_def *def,
                                        gait_error *error) {
    if (!gait_check_not_networked(world, error)) {
        return NULL;
    }
    gait_character *character = gait_world_character(world, id);
    if (!character || !def) {
        gait_fail(error, character ? "the definition is NULL" : "the character's id is stale");
        return NULL;
    }
    gait_net_client *client = gait_allocate(&world->allocator, 1, sizeof *client);
    if (!client) {
        gait_fail_memory(error);
        return NULL;
    }
    *client = (gait_net_client){.def = *def, .world = world, .seat = {.id = id, .character = character}};
    if (!open_client(client, error)) {
        gait_net_client_destroy(client);
        return NULL;
    }
    world->seen_position = seen_position;
    world->seen_context = client;
    return client;
}

void gait_net_client_destroy(gait_net_client *client) {
    if (client) {
        gait_world *world = client->world;
        gait_client_destroy(client->seat.client);
        gait_receiver_destroy(client->seat.receiver);
        world->seen_position = NULL;
        gait_free(&world->allocator, client);
    }
}

static bool check_client(const gait_net_client *client, gait_error *error) {
    if (!client) {
        return gait_fail(error, "the client is NULL");
    }
    return gait_world_character(client->world, client->seat.id) ||
           gait_fail(error, "the client's character was removed");
}

bool gait_net_client_receive(gait_net_client *client, gait_bytes packet, gait_error *error) {
    if (!check_client(client, error)) {
        return false;
    }
    const bool ok = !packet.data || gait_seat_receive(&client->seat, packet, error);
    gait_display_shift(&client->display, client->seat.character, gait_client_take_shift(client->seat.client));
    return ok;
}

bool gait_net_client_is_ready(const gait_net_client *client) {
    return client && gait_client_is_ready(client->seat.client);
}

static void send_up(const gait_net_client *client, gait_bytes packet) {
    if (packet.size > 0) {
        client->def.send(client->def.context, client->seat.id, packet);
    }
}

bool gait_net_client_step(gait_net_client *client, gait_error *error) {
    if (!check_client(client, error)) {
        return false;
    }
    gait_character *character = client->seat.character;
    if (!gait_net_client_is_ready(client)) {
        return true;
    }
    send_up(client, gait_seat_acknowledge(&client->seat));
    gait_follow_server_bodies(client->seat.receiver, character);

    gait_client_prepare(client->seat.client);
    gait_display_begin_tick(&client->display, character);
    const bool ok = gait_world_step(character->world, error);
    gait_client_record(client->seat.client);
    gait_display_end_tick(&client->display, character, gait_client_take_shift(client->seat.client));
    send_up(client, gait_client_send(client->seat.client));
    return ok;
}

double gait_net_client_time_scale(const gait_net_client *client) {
    return check_client(client, NULL) ? gait_client_time_scale(client->seat.client) : 0;
}

gait_vec3 gait_net_client_drawn_position(const gait_net_client *client, double share) {
    if (!check_client(client, NULL)) {
        return GAIT_ZERO;
    }
    return gait_display_position(&client->display, client->seat.character, share >= 0 ? gait_min(share, 1) : 0);
}

bool gait_net_client_replica(const gait_net_client *client, uint32_t number, gait_replica *replica) {
    gait_character_replica shown;
    if (!client || !replica || number == 0 || number > GAIT_MOST_REPLICATED_CHARACTERS ||
        !gait_remote_character(client->seat.receiver, (int32_t)number, true, &shown, &(int64_t){0})) {
        return false;
    }
    *replica = gait_describe_replica(client->world->def.library, &shown);
    return true;
}
