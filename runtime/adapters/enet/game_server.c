#include "adapters/enet/game_server.h"

#include <math.h>
#include <stdio.h>

#include "api/server.h"
#include "gait/base.h"
#include "gait/system.h"
#include "scene/geometry.h"

#define LONGEST_CATCH_UP 0.25 /* seconds; after a longer stall the rest is skipped */

struct gait_game_server {
    gait_game_server_def def;
    gait_listener *listener;
    double due;                   /* when the next tick is, in seconds */
    gait_peer_counts past_counts; /* of those who have gone */
    gait_net_server *net;
    gait_character **characters; /* by slot, or NULL */
    uint32_t *slots;             /* by character id - 1 */
};

static void send_down(void *context, gait_character_id id, gait_bytes packet) {
    const gait_game_server *server = context;
    gait_listener_send(server->listener, server->slots[id.number - 1], packet);
}

gait_game_server *gait_game_server_create(const gait_game_server_def *def, gait_error *error) {
    gait_game_server *server = gait_allocate(NULL, 1, sizeof *server);
    if (!server) {
        gait_fail_memory(error);
        return NULL;
    }
    server->def = *def;
    server->due = gait_clock_seconds();
    server->listener = gait_listen(&def->endpoint, def->most_clients, error);
    if (server->listener) {
        const uint32_t count = gait_listener_slot_count(server->listener);
        server->characters = (gait_character **)gait_allocate(NULL, count, sizeof(gait_character *));
        server->slots = gait_allocate(NULL, count, sizeof *server->slots);
        if (server->characters && server->slots) {
            server->net = gait_net_server_open(def->world, def->snapshots, send_down, server, error);
        } else {
            gait_fail_memory(error);
        }
    }
    if (!server->net) {
        gait_game_server_destroy(server);
        return NULL;
    }
    return server;
}

void gait_game_server_destroy(gait_game_server *server) {
    if (!server) {
        return;
    }
    gait_net_server_destroy(server->net);
    gait_listener_close(server->listener);
    gait_free(NULL, (void *)server->characters);
    gait_free(NULL, server->slots);
    gait_free(NULL, server);
}

const gait_listener *gait_game_server_listener(const gait_game_server *server) {
    return server->listener;
}

static void add_counts(gait_peer_counts *sum, const gait_peer *peer) {
    const gait_peer_counts counts = gait_peer_counts_of(peer);
    sum->packets += counts.packets;
    sum->bytes += counts.bytes;
    sum->malformed += counts.malformed;
    sum->stale += counts.stale;
    sum->flooded += counts.flooded;
    sum->clamped += counts.clamped;
    sum->held_back += counts.held_back;
    sum->forced += counts.forced;
    sum->corrections += counts.corrections;
}

gait_peer_counts gait_game_server_counts(const gait_game_server *server) {
    gait_peer_counts sum = server->past_counts;
    for (uint32_t slot = 0; slot < gait_listener_slot_count(server->listener); slot++) {
        if (server->characters[slot]) {
            add_counts(&sum, gait_net_server_peer(server->net, server->characters[slot]));
        }
    }
    return sum;
}

static void tell(const gait_game_server *server, gait_server_event_kind kind, const gait_news *news,
                 const char *message) {
    char address[GAIT_ADDRESS_TEXT];
    gait_server_event event = {.kind = kind, .message = message};
    if (news) {
        gait_format_address(news->address, address);
        event.address = address;
        event.character = server->characters[news->slot];
    }
    server->def.tell(server->def.context, &event);
}

static void tell_refusal(const gait_game_server *server, const gait_news *news, uint32_t reasons) {
    gait_error why = {""};
    gait_explain_refusal(reasons, &why);
    tell(server, GAIT_CLIENT_REFUSED, news, why.message);
}

/* In the place of one who has gone, if any has. */
static gait_character *spawn(const gait_game_server *server, gait_start start, gait_error *error) {
    gait_world *world = server->def.world;
    uint32_t index = 0;
    while (index < world->characters.count && gait_net_server_peer(server->net, world->characters.items[index])) {
        index++;
    }
    char name[32];
    (void)snprintf(name, sizeof name, "player%u", index + 1);
    const gait_spawn_def def = {.position = start.at,
                                .yaw = start.yaw,
                                .params = server->def.params,
                                .name = name,
                                .vacant_id = index < world->characters.count ? (int32_t)index + 1 : 0};
    gait_character *character = gait_world_spawn(world, &def, error);
    if (character) {
        character->state->ignored_channels |= server->def.ignored_channels;
        gait_character_refresh(character);
        world->is_published = false;
    }
    return character;
}

/* Returns the reasons to refuse, or 0. */
static uint32_t seat(gait_game_server *server, const gait_news *request) {
    const gait_level *level = server->def.world->def.level;
    const bool has_start = request->start < level->starts.count;
    if (!has_start && request->start > 0) {
        return GAIT_NO_SUCH_START;
    }
    gait_error error;
    gait_character *character =
        spawn(server, has_start ? level->starts.items[request->start] : (gait_start){0}, &error);
    if (!character || !gait_net_server_add_client(server->net, gait_character_id_of(character), &error)) {
        if (character) {
            gait_world_vacate(character);
        }
        tell(server, GAIT_SCRIPT_FAILED, NULL, error.message);
        return GAIT_SPAWN_FAILED;
    }
    server->characters[request->slot] = character;
    server->slots[character->id - 1] = request->slot;
    return 0;
}

static void answer(gait_game_server *server, const gait_news *request) {
    const uint32_t reasons = seat(server, request);
    gait_listener_answer(server->listener, request->slot, reasons);
    if (reasons) {
        tell_refusal(server, request, reasons);
    } else {
        tell(server, GAIT_CLIENT_JOINED, request, NULL);
    }
}

static void unseat(gait_game_server *server, const gait_news *news) {
    tell(server, news->kind == GAIT_NEWS_LEFT ? GAIT_CLIENT_LEFT : GAIT_CLIENT_TIMED_OUT, news, NULL);
    gait_character *character = server->characters[news->slot];
    add_counts(&server->past_counts, gait_net_server_peer(server->net, character));
    gait_net_server_forget(server->net, character);
    gait_world_vacate(character);
    server->characters[news->slot] = NULL;
}

static void hear_clients(gait_game_server *server) {
    for (gait_news news; (news = gait_listener_next(server->listener, server->due)).kind != GAIT_NEWS_NONE;) {
        if (news.kind == GAIT_NEWS_PACKET) {
            gait_net_server_receive(server->net, gait_character_id_of(server->characters[news.slot]), news.packet);
        } else if (news.kind == GAIT_NEWS_REQUEST) {
            answer(server, &news);
        } else if (news.kind == GAIT_NEWS_REFUSED) {
            tell_refusal(server, &news, news.reasons);
        } else {
            unseat(server, &news);
        }
    }
}

/* Nobody reads events here, so they go as soon as the character's peer has had them. */
static void forget_events(const gait_game_server *server) {
    const gait_world *world = server->def.world;
    for (uint32_t i = 0; i < world->characters.count; i++) {
        gait_character *character = world->characters.items[i];
        gait_event_log *log = &character->actor.events;
        if (!gait_net_server_peer(server->net, character) || log->forwarded == log->records.count) {
            gait_keep_first_events(log, 0);
        }
    }
}

void gait_game_server_tick(gait_game_server *server) {
    server->due = fmax(server->due, gait_clock_seconds() - LONGEST_CATCH_UP) + 1.0 / server->def.world->def.tick_rate;
    hear_clients(server);
    gait_error error;
    if (!gait_net_server_step(server->net, &error)) {
        tell(server, GAIT_SCRIPT_FAILED, NULL, error.message);
    }
    forget_events(server);
}
