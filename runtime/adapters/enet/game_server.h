/* A world's gait_net_server over UDP, in real time: each client that joins gets a character. */
#pragma once

#include "adapters/enet/listener.h"
#include "net/server.h"
#include "net/snapshots/policy.h"

typedef enum gait_server_event_kind {
    GAIT_CLIENT_JOINED,
    GAIT_CLIENT_LEFT,
    GAIT_CLIENT_TIMED_OUT,
    GAIT_CLIENT_REFUSED,
    GAIT_SCRIPT_FAILED,
} gait_server_event_kind;

typedef struct gait_server_event {
    gait_server_event_kind kind;
    const gait_character *character; /* of one who joined or is going, or NULL */
    const char *address, *message;   /* either may be NULL */
} gait_server_event;

/* The world starts empty. It and the parameters must outlive the server. */
typedef struct gait_game_server_def {
    gait_world *world;
    const void *params;
    uint32_t ignored_channels; /* a bit for each of the level's */
    gait_endpoint_def endpoint;
    uint32_t most_clients;
    const gait_snapshot_settings *snapshots;
    void (*tell)(void *context, const gait_server_event *event);
    void *context;
} gait_game_server_def;

typedef struct gait_game_server gait_game_server;

gait_game_server *gait_game_server_create(const gait_game_server_def *def, gait_error *error);
void gait_game_server_destroy(gait_game_server *server);
const gait_listener *gait_game_server_listener(const gait_game_server *server);
/* Summed over all clients, past and present. */
gait_peer_counts gait_game_server_counts(const gait_game_server *server);
/* Hears the clients until the next tick is due, and runs it. */
void gait_game_server_tick(gait_game_server *server);
