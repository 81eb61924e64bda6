#include "adapters/enet/game_server.h"

#include <math.h>
#include <stdio.h>

#include "collision/geometry.h"
#include "core/error.h"
#include "core/os.h"

#define LONGEST_CATCH_UP 0.25 /* seconds; after a longer stall the rest is skipped */

struct gait_game_server {
    gait_game_server_def def;
    gait_listener *listener;
    double due;                   /* when the next tick is, in seconds */
    gait_peer_counts past_counts; /* of those who have gone */
    uint32_t slot_count;
    gait_peer **peers;           /* by slot, or NULL */
    gait_character **characters; /* likewise */
    bool *is_playing;            /* by character id - 1 */
};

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
        server->peers = (gait_peer **)gait_allocate(NULL, count, sizeof(gait_peer *));
        server->characters = (gait_character **)gait_allocate(NULL, count, sizeof(gait_character *));
        server->is_playing = gait_allocate(NULL, count, sizeof(bool));
        if (server->peers && server->characters && server->is_playing) {
            server->slot_count = count;
            return server;
        }
        gait_fail_memory(error);
    }
    gait_game_server_destroy(server);
    return NULL;
}

void gait_game_server_destroy(gait_game_server *server) {
    if (!server) {
        return;
    }
    for (uint32_t slot = 0; server->peers && slot < server->slot_count; slot++) {
        gait_peer_destroy(server->peers[slot]);
    }
    gait_listener_close(server->listener);
    gait_free(NULL, (void *)server->peers);
    gait_free(NULL, (void *)server->characters);
    gait_free(NULL, server->is_playing);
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
    for (uint32_t slot = 0; slot < server->slot_count; slot++) {
        if (server->peers[slot]) {
            add_counts(&sum, server->peers[slot]);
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
    while (server->is_playing[index]) {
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
    gait_peer *peer =
        character ? gait_peer_create(&(gait_peer_def){.character = character, .needs_state = true}, &error) : NULL;
    if (!peer) {
        if (character) {
            gait_world_vacate(character);
        }
        tell(server, GAIT_SCRIPT_FAILED, NULL, error.message);
        return GAIT_SPAWN_FAILED;
    }
    server->peers[request->slot] = peer;
    server->characters[request->slot] = character;
    server->is_playing[character->id - 1] = true;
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
    add_counts(&server->past_counts, server->peers[news->slot]);
    gait_peer_destroy(server->peers[news->slot]);
    gait_world_vacate(character);
    server->is_playing[character->id - 1] = false;
    server->peers[news->slot] = NULL;
    server->characters[news->slot] = NULL;
}

static void hear_clients(gait_game_server *server) {
    for (gait_news news; (news = gait_listener_next(server->listener, server->due)).kind != GAIT_NEWS_NONE;) {
        if (news.kind == GAIT_NEWS_PACKET) {
            gait_peer_receive(server->peers[news.slot], news.packet);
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
        gait_event_log *log = &world->characters.items[i]->actor.events;
        if (!server->is_playing[i] || log->forwarded == log->records.count) {
            gait_keep_first_events(log, 0);
        }
    }
}

void gait_game_server_tick(gait_game_server *server) {
    gait_world *world = server->def.world;
    server->due = fmax(server->due, gait_clock_seconds() - LONGEST_CATCH_UP) + 1.0 / world->def.tick_rate;
    hear_clients(server);
    gait_error error;
    if (!gait_serve_tick(world, server->peers, server->slot_count, &error)) {
        tell(server, GAIT_SCRIPT_FAILED, NULL, error.message);
    }
    for (uint32_t slot = 0; slot < server->slot_count; slot++) {
        if (server->peers[slot]) {
            gait_listener_send(server->listener, slot, gait_peer_send(server->peers[slot]));
        }
    }
    forget_events(server);
}
