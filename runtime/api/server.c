/* Prediction's peers and snapshots' senders, behind a host's transport. */
#include "api/server.h"

#include "core/error.h"
#include "net/server.h"
#include "net/snapshots/sender.h"

typedef struct seat {
    gait_peer *peer; /* NULL for a character without a client */
    gait_sender *sender;
} seat;

struct gait_net_server {
    gait_net_def def;
    gait_world *world;
    gait_source source;
    GAIT_ARRAY(seat) seats; /* by character id - 1 */
};

bool gait_read_net_def(const gait_net_def *def, gait_snapshot_settings *settings, gait_error *error) {
    *settings = (gait_snapshot_settings){.remote_mode = GAIT_SNAPSHOT_PLAYBACK, .bandwidth = def->bandwidth};
    for (int tier = 0; tier < GAIT_TIERS; tier++) {
        const gait_policy policy = settings->tiers[tier] = def->tiers[tier];
        if ((uint32_t)policy.sync_mode > GAIT_SYNC_ACKED_DELTA ||
            !isfinite(policy.rate_hz + policy.cost_ratio + policy.safety_interval + policy.smoothing_time)) {
            return gait_fail(error, "a policy needs finite numbers, and the sync mode GAIT_SYNC_FULL_ONLY, "
                                    "GAIT_SYNC_ACCUMULATED_DELTA or GAIT_SYNC_ACKED_DELTA");
        }
    }
    return (def->send && def->bandwidth >= 0) ||
           gait_fail(error, "a network needs `send`, and a bandwidth of 0 or more");
}

static seat seat_of(const gait_net_server *server, int32_t id) {
    return (uint32_t)id <= server->seats.count ? server->seats.items[id - 1] : (seat){0};
}

static gait_vec3 seen_position(void *context, const gait_character *viewer, int32_t other_id) {
    return gait_position_seen_from(seat_of(context, viewer->id).sender, viewer, other_id);
}

gait_net_server *gait_net_server_create(gait_world *world, const gait_net_def *def, gait_error *error) {
    gait_source source = {.world = world};
    if (!gait_read_net_def(def, &source.settings, error) ||
        (world->server && !gait_fail(error, "the world already has a server"))) {
        return NULL;
    }
    gait_net_server *server = gait_allocate(&world->allocator, 1, sizeof *server);
    if (!server) {
        gait_fail_memory(error);
        return NULL;
    }
    *server = (gait_net_server){.def = *def, .world = world, .source = source};
    world->server = world->seen_context = server;
    world->seen_position = seen_position;
    if (!gait_source_capture(&server->source, error)) {
        gait_net_server_destroy(server);
        return NULL;
    }
    return server;
}

static void empty_seat(seat *taken) {
    gait_peer_destroy(taken->peer);
    gait_sender_destroy(taken->sender);
    *taken = (seat){0};
}

void gait_net_server_destroy(gait_net_server *server) {
    if (!server) {
        return;
    }
    gait_world *world = server->world;
    for (uint32_t i = 0; i < server->seats.count; i++) {
        empty_seat(&server->seats.items[i]);
    }
    gait_source_free(&server->source);
    world->server = NULL;
    world->seen_position = NULL;
    gait_free(&world->allocator, server->seats.items);
    gait_free(&world->allocator, server);
}

bool gait_net_server_add_client(gait_net_server *server, gait_character_id id, gait_error *error) {
    gait_character *character = gait_world_character(server->world, id);
    if (!character || seat_of(server, character->id).peer) {
        return gait_fail(error, character ? "the character already has a client" : "the character's id is stale");
    }
    while (server->seats.count < id.number) {
        if (!GAIT_PUSH(&server->world->allocator, server->seats, (seat){0})) {
            return gait_fail_memory(error);
        }
    }
    seat *taken = &server->seats.items[id.number - 1];
    if (gait_source_capture(&server->source, error)) {
        taken->sender = gait_sender_create(&server->source, character->id, error);
    }
    if (taken->sender) {
        taken->peer = gait_peer_create(&(gait_peer_def){.character = character, .needs_state = true}, error);
    }
    if (!taken->peer) {
        empty_seat(taken);
    }
    return taken->peer != NULL;
}

void gait_net_server_forget(gait_net_server *server, const gait_character *character) {
    if (seat_of(server, character->id).peer) {
        empty_seat(&server->seats.items[character->id - 1]);
    }
    gait_set_tier(&server->source, gait_group_of_character(server->world->def.level, character->id), GAIT_TIER_NORMAL);
}

void gait_net_server_keep_news(gait_net_server *server, const gait_character *character) {
    gait_peer *peer = seat_of(server, character->id).peer;
    if (peer) {
        gait_peer_keep_news(peer);
    }
}

void gait_net_server_receive(gait_net_server *server, gait_character_id id, gait_bytes packet) {
    const gait_character *character = gait_world_character(server->world, id);
    const seat taken = character ? seat_of(server, character->id) : (seat){0};
    if (taken.peer && !gait_sender_receive(taken.sender, packet)) {
        gait_peer_receive(taken.peer, packet);
    }
}

typedef struct downlink {
    const gait_net_def *def;
    gait_character_id id;
} downlink;

static bool send_down(void *context, gait_bytes packet) {
    const downlink *way = context;
    if (packet.size > 0) {
        way->def->send(way->def->context, way->id, packet);
    }
    return true;
}

static bool send_all(gait_net_server *server, gait_error *error) {
    bool ok = gait_source_capture(&server->source, error);
    for (uint32_t i = 0; ok && i < server->seats.count; i++) {
        const seat taken = server->seats.items[i];
        if (taken.peer) {
            downlink way = {&server->def, gait_character_id_of(server->world->characters.items[i])};
            send_down(&way, gait_peer_send(taken.peer));
            ok = gait_sender_send(taken.sender, send_down, &way) || gait_fail_memory(error);
        }
    }
    return ok;
}

bool gait_net_server_step(gait_net_server *server, gait_error *error) {
    gait_world *world = server->world;
    gait_world_begin_tick(world);
    for (uint32_t i = 0; i < world->characters.count; i++) {
        gait_character *character = world->characters.items[i];
        gait_peer *peer = seat_of(server, character->id).peer;
        if (peer) {
            gait_peer_run_due_moves(peer);
        } else if (!gait_is_vacated(character)) {
            gait_world_tick_one(character);
        }
    }
    const bool ok = gait_world_end_tick(world, error);
    gait_error later; /* the first error is the one to tell */
    return send_all(server, ok ? error : &later) && ok;
}

/* One that no source has, for a stale id. */
static uint32_t group_of(const gait_net_server *server, gait_character_id id) {
    const gait_character *character = gait_world_character(server->world, id);
    return character ? gait_group_of_character(server->world->def.level, character->id) : UINT32_MAX;
}

void gait_net_server_set_character_tier(gait_net_server *server, gait_character_id id, gait_tier tier) {
    gait_error ignored; /* without memory for a new character's group, the next step fails too */
    if ((uint32_t)tier < GAIT_TIERS && gait_source_capture(&server->source, &ignored)) {
        gait_set_tier(&server->source, group_of(server, id), tier);
    }
}

void gait_net_server_set_assembly_tier(gait_net_server *server, uint32_t assembly, gait_tier tier) {
    if ((uint32_t)tier < GAIT_TIERS && assembly < server->world->def.level->assemblies.count) {
        gait_set_tier(&server->source, assembly, tier);
    }
}

gait_tier gait_net_server_character_tier(const gait_net_server *server, gait_character_id id) {
    return gait_tier_of(&server->source, group_of(server, id));
}

gait_tier gait_net_server_assembly_tier(const gait_net_server *server, uint32_t assembly) {
    return gait_tier_of(&server->source, assembly < server->world->def.level->assemblies.count ? assembly : UINT32_MAX);
}

gait_policy gait_net_server_policy(const gait_net_server *server, gait_tier tier) {
    return gait_resolve_policy(&server->source.settings, (uint32_t)tier < GAIT_TIERS ? tier : GAIT_TIER_NORMAL);
}

bool gait_net_server_position_seen(const gait_net_server *server, gait_character_id viewer, gait_character_id other,
                                   gait_vec3 *position) {
    const gait_character *player = gait_world_character(server->world, viewer);
    const gait_sender *sender = player ? seat_of(server, player->id).sender : NULL;
    if (!sender || !gait_world_character(server->world, other)) {
        return false;
    }
    *position = gait_position_seen_from(sender, player, (int32_t)other.number);
    return true;
}
