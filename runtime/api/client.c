/* Prediction's client and snapshots' receiver, behind a host's transport. */
#include "api/server.h"

#include "gait/base.h"
#include "net/client.h"
#include "net/display.h"
#include "net/snapshots/remote.h"
#include "world/assemblies.h"

struct gait_net_client {
    gait_net_def def;
    gait_character *character;
    gait_client *prediction;
    gait_receiver *receiver;
    gait_display display;
};

static gait_vec3 seen_position(void *context, const gait_character *viewer, int32_t other_id) {
    return gait_position_shown(((const gait_net_client *)context)->receiver, viewer, other_id);
}

static bool open_client(gait_net_client *client, gait_error *error) {
    gait_world *world = client->character->world;
    gait_receiver_def def = {&world->allocator, world->def.level, world->def.library,
                             .tick_rate = world->def.tick_rate};
    if (!gait_read_net_def(&client->def, &def.settings, error) ||
        (def.level->bodies.count > 0 && !gait_world_need_physics(world, error))) {
        return false;
    }
    client->receiver = gait_receiver_create(&def, error);
    if (client->receiver) {
        client->prediction = gait_client_create(&(gait_client_def){client->character, .needs_state = true}, error);
    }
    return client->prediction != NULL;
}

gait_net_client *gait_net_client_create(gait_world *world, gait_character_id id, const gait_net_def *def,
                                        gait_error *error) {
    gait_character *character = gait_world_character(world, id);
    if (!character || world->seen_position) {
        gait_fail(error, character ? "the world already has a client or a server" : "the character's id is stale");
        return NULL;
    }
    gait_net_client *client = gait_allocate(&world->allocator, 1, sizeof *client);
    if (!client) {
        gait_fail_memory(error);
        return NULL;
    }
    *client = (gait_net_client){.def = *def, .character = character};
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
        gait_world *world = client->character->world;
        gait_client_destroy(client->prediction);
        gait_receiver_destroy(client->receiver);
        world->seen_position = NULL;
        gait_free(&world->allocator, client);
    }
}

bool gait_net_client_receive(gait_net_client *client, gait_bytes packet, gait_error *error) {
    if (gait_receiver_receive(client->receiver, packet)) {
        gait_client_count_other_traffic(client->prediction, 0, packet.size);
        return true;
    }
    const bool ok = gait_client_receive(client->prediction, packet, error);
    gait_display_shift(&client->display, client->character, gait_client_take_shift(client->prediction));
    return ok;
}

bool gait_net_client_is_ready(const gait_net_client *client) {
    return gait_client_is_ready(client->prediction);
}

static void send_up(const gait_net_client *client, gait_bytes packet) {
    if (packet.size > 0) {
        client->def.send(client->def.context, gait_character_id_of(client->character), packet);
    }
}

bool gait_net_client_step(gait_net_client *client, gait_error *error) {
    gait_character *character = client->character;
    if (!gait_net_client_is_ready(client)) {
        return true;
    }
    const gait_bytes acknowledgement = gait_receiver_tick(client->receiver, character->state->tick);
    gait_client_count_other_traffic(client->prediction, acknowledgement.size, 0);
    send_up(client, acknowledgement);
    gait_follow_server_bodies(client->receiver, character);

    gait_client_prepare(client->prediction);
    gait_display_begin_tick(&client->display, character);
    const bool ok = gait_world_step(character->world, error);
    gait_client_record(client->prediction);
    gait_display_end_tick(&client->display, character, gait_client_take_shift(client->prediction));
    send_up(client, gait_client_send(client->prediction));
    return ok;
}

double gait_net_client_time_scale(const gait_net_client *client) {
    return gait_client_time_scale(client->prediction);
}

gait_vec3 gait_net_client_drawn_position(const gait_net_client *client, double share) {
    return gait_display_position(&client->display, client->character, share >= 0 ? gait_min(share, 1) : 0);
}

bool gait_net_client_replica(const gait_net_client *client, uint32_t number, gait_replica *replica) {
    const gait_library *library = client->character->library;
    gait_character_replica shown;
    if (number == 0 || number > GAIT_MOST_REPLICATED_CHARACTERS ||
        !gait_remote_character(client->receiver, (int32_t)number, true, &shown, &(int64_t){0})) {
        return false;
    }
    *replica = (gait_replica){.position = shown.position,
                              .yaw = shown.yaw,
                              .mode = library->mode_names[shown.mode],
                              .montage = shown.montage ? library->montages.names.items[shown.montage - 1] : NULL,
                              .montage_frame = shown.frame,
                              .grounded = shown.flags & GAIT_REPLICA_GROUNDED,
                              .crouched = shown.flags & GAIT_REPLICA_CROUCHED};
    return true;
}
