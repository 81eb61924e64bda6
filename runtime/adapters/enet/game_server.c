#include "adapters/enet/game_server.h"

#include <math.h>
#include <stdio.h>

#include "collision/geometry.h"
#include "core/error.h"
#include "core/os.h"
#include "net/snapshots/sender.h"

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
    gait_sender **senders;       /* likewise, or NULL */
    gait_source source;          /* its world is NULL without snapshots */
};

static gait_vec3 seen_position(void *context, const gait_character *viewer, int32_t other_id) {
    const gait_sender *sender = ((const gait_game_server *)context)->senders[viewer->id - 1];
    return gait_position_seen_from(sender, viewer, other_id);
}

static void replicate(gait_game_server *server) {
    gait_world *world = server->def.world;
    if (server->def.snapshots) {
        server->source = (gait_source){.world = world, .settings = *server->def.snapshots};
        world->seen_position = seen_position;
        world->seen_context = server;
    }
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
        server->peers = (gait_peer **)gait_allocate(NULL, count, sizeof(gait_peer *));
        server->characters = (gait_character **)gait_allocate(NULL, count, sizeof(gait_character *));
        server->is_playing = gait_allocate(NULL, count, sizeof(bool));
        server->senders = (gait_sender **)gait_allocate(NULL, count, sizeof(gait_sender *));
        if (server->peers && server->characters && server->is_playing && server->senders) {
            replicate(server);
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
    for (uint32_t slot = 0; server->peers && server->senders && slot < server->slot_count; slot++) {
        gait_peer_destroy(server->peers[slot]);
        gait_sender_destroy(server->senders[slot]);
    }
    if (server->source.world) {
        server->source.world->seen_position = NULL;
        gait_source_free(&server->source);
    }
    gait_free(NULL, (void *)server->senders);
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

static bool open_snapshots(gait_game_server *server, int32_t id, gait_error *error) {
    if (!server->source.world) {
        return true;
    }
    server->senders[id - 1] =
        gait_source_capture(&server->source, error) ? gait_sender_create(&server->source, id, error) : NULL;
    return server->senders[id - 1];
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
    if (!peer || !open_snapshots(server, character->id, &error)) {
        gait_peer_destroy(peer);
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
    gait_sender_destroy(server->senders[character->id - 1]);
    server->senders[character->id - 1] = NULL;
    server->is_playing[character->id - 1] = false;
    server->peers[news->slot] = NULL;
    server->characters[news->slot] = NULL;
}

static void take_packet(gait_game_server *server, const gait_news *news) {
    gait_sender *sender = server->senders[server->characters[news->slot]->id - 1];
    if (!sender || !gait_sender_receive(sender, news->packet)) {
        gait_peer_receive(server->peers[news->slot], news->packet);
    }
}

static void hear_clients(gait_game_server *server) {
    for (gait_news news; (news = gait_listener_next(server->listener, server->due)).kind != GAIT_NEWS_NONE;) {
        if (news.kind == GAIT_NEWS_PACKET) {
            take_packet(server, &news);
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

typedef struct downlink {
    gait_listener *listener;
    uint32_t slot;
} downlink;

static bool send_down(void *context, gait_bytes packet) {
    const downlink *way = context;
    gait_listener_send(way->listener, way->slot, packet);
    return true;
}

static bool send_snapshots(gait_game_server *server, gait_error *error) {
    bool ok = gait_source_capture(&server->source, error);
    for (uint32_t slot = 0; ok && slot < server->slot_count; slot++) {
        const gait_character *character = server->characters[slot];
        ok = !character ||
             gait_sender_send(server->senders[character->id - 1], send_down, &(downlink){server->listener, slot}) ||
             gait_fail_memory(error);
    }
    return ok;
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
    if (server->source.world && !send_snapshots(server, &error)) {
        tell(server, GAIT_SCRIPT_FAILED, NULL, error.message);
    }
    forget_events(server);
}
