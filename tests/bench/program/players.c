/* A server and its clients, as a game would run them: through the public API, with a world for each. */
#include <lauxlib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "benchmarks.h"
#include "gait.h"
#include "gait/net.h"
#include "gait/system.h"
#include "gait/vectors.h"

enum {
    TICK_RATE = 60,
    WARM_UP_TICKS = 2 * TICK_RATE,
    LANE_TICKS = 16, /* more than any packet takes */
};

#define DELAY 0.1   /* seconds, each way */
#define JITTER 0.01 /* seconds, early or late */
#define LOSS 0.1
#define TURNS_A_SECOND 1.0 /* on average, as are the jumps */
#define JUMPS_A_SECOND (1.0 / 3)
#define FASTEST_TURN 180.0 /* degrees a second */
#define APRON 2000.0       /* cm of floor around the square, on which to turn back */
#define THICKNESS 100.0    /* cm, of the floor and the walls */
#define WALL_HEIGHT 1000.0 /* cm; too high for a jump from another's head */

typedef struct packet {
    struct packet *next;
    uint32_t size;
    uint8_t data[];
} packet;

/* One direction of one client's link. */
typedef struct lane {
    packet *due[LANE_TICKS]; /* by the tick of arrival, which wraps around */
    uint64_t random;
} lane;

typedef struct totals {
    double client_seconds;
    uint64_t client_ticks, bytes_up, bytes_down, corrections;
} totals;

typedef struct player {
    struct match *match;
    gait_world *world;
    gait_net_client *client;
    gait_character_id id, id_on_server;
    lane up, down;
    double ticks_owed;
    double yaw, turn_rate; /* degrees, and degrees a second */
    uint64_t random;
} player;

typedef struct match {
    double side; /* cm */
    bool has_walls;
    gait_level *level;
    gait_library *library;
    gait_allocator server_allocator;
    size_t server_bytes;
    gait_world *world;
    gait_net_server *server;
    player *players; /* by their number on the server - 1 */
    uint32_t player_count;
    uint32_t tick;
    totals totals;
} match;

/* The link ----------------------------------------------------------------------------------------------------------*/

static double random_within(uint64_t *random, double limit) {
    return limit * (2 * gait_random(random) - 1);
}

static void post(lane *way, uint32_t tick, gait_bytes bytes) {
    const uint32_t arrival = tick + (uint32_t)lround((DELAY + random_within(&way->random, JITTER)) * TICK_RATE);
    packet *sent = gait_random(&way->random) < LOSS ? NULL : malloc(sizeof *sent + bytes.size);
    if (!sent) {
        return;
    }
    *sent = (packet){.size = bytes.size};
    memcpy(sent->data, bytes.data, bytes.size);
    packet **end = &way->due[arrival % LANE_TICKS];
    while (*end) {
        end = &(*end)->next;
    }
    *end = sent;
}

/* The caller frees it. */
static packet *take_due(lane *way, uint32_t tick) {
    packet *first = way->due[tick % LANE_TICKS];
    way->due[tick % LANE_TICKS] = first ? first->next : NULL;
    return first;
}

static void empty_lane(lane *way) {
    for (uint32_t tick = 0; tick < LANE_TICKS; tick++) {
        for (packet *left; (left = take_due(way, tick));) {
            free(left);
        }
    }
}

static void send_up(void *context, gait_character_id id, gait_bytes bytes) {
    (void)id;
    player *sender = context;
    sender->match->totals.bytes_up += bytes.size;
    post(&sender->up, sender->match->tick, bytes);
}

static void send_down(void *context, gait_character_id id, gait_bytes bytes) {
    match *game = context;
    game->totals.bytes_down += bytes.size;
    post(&game->players[id.number - 1].down, game->tick, bytes);
}

/* Setting up --------------------------------------------------------------------------------------------------------*/

static bool add_box(gait_level *level, gait_vec3 min, gait_vec3 max, gait_error *error) {
    const gait_solid_def solid = gait_default_solid_def();
    return gait_level_add_solid(level, &solid, error) && gait_level_add_box(level, min, max, error);
}

static bool add_walls(gait_level *level, double inner, gait_error *error) {
    const double outer = inner + THICKNESS;
    return add_box(level, v3(-outer, -outer, 0), v3(-inner, outer, WALL_HEIGHT), error) &&
           add_box(level, v3(inner, -outer, 0), v3(outer, outer, WALL_HEIGHT), error) &&
           add_box(level, v3(-inner, -outer, 0), v3(inner, -inner, WALL_HEIGHT), error) &&
           add_box(level, v3(-inner, inner, 0), v3(inner, outer, WALL_HEIGHT), error);
}

static bool build_level(match *game, gait_error *error) {
    const double edge = game->side / 2 + APRON;
    game->level = gait_level_create(NULL, error);
    return game->level && add_box(game->level, v3(-edge, -edge, -THICKNESS), v3(edge, edge, 0), error) &&
           (!game->has_walls || add_walls(game->level, game->side / 2, error)) && gait_level_finish(game->level, error);
}

static gait_world *create_world(const match *game, const gait_allocator *allocator, gait_error *error) {
    gait_world_def def = gait_default_world_def();
    def.allocator = allocator;
    def.level = game->level;
    def.library = game->library;
    def.tick_rate = TICK_RATE;
    return gait_world_create(&def, error);
}

static bool open_server(match *game, gait_error *error) {
    gait_net_def def = gait_default_net_def();
    def.send = send_down;
    def.context = game;
    game->server_allocator = gait_counting_allocator(&game->server_bytes);
    game->world = create_world(game, &game->server_allocator, error);
    game->server = game->world ? gait_net_server_create(game->world, &def, error) : NULL;
    return game->server != NULL;
}

/* In the middle of its own cell of a grid. */
static gait_vec3 start_of(const match *game, uint32_t index) {
    const uint32_t columns = (uint32_t)ceil(sqrt(game->player_count)), column = index % columns, row = index / columns;
    return v3(game->side * ((column + 0.5) / columns - 0.5), game->side * ((row + 0.5) / columns - 0.5), 0);
}

static bool join(match *game, uint32_t index, gait_error *error) {
    player *joiner = &game->players[index];
    const uint64_t seed = 3 * (uint64_t)index;
    *joiner = (player){.match = game, .random = seed + 1, .up.random = seed + 2, .down.random = seed + 3};
    joiner->yaw = random_within(&joiner->random, 180);
    gait_character_def character = gait_default_character_def();
    character.position = start_of(game, index);
    joiner->id_on_server = gait_world_add_character(game->world, &character, error);
    if (!joiner->id_on_server.number || !gait_net_server_add_client(game->server, joiner->id_on_server, error)) {
        return false;
    }
    joiner->world = create_world(game, NULL, error);
    if (!joiner->world) {
        return false;
    }
    gait_net_def def = gait_default_net_def();
    def.send = send_up;
    def.context = joiner;
    joiner->id = gait_world_add_character(joiner->world, &character, error);
    joiner->client = joiner->id.number ? gait_net_client_create(joiner->world, joiner->id, &def, error) : NULL;
    return joiner->client != NULL;
}

static bool open_match(match *game, gait_error *error) {
    game->library = gait_library_create(NULL, error);
    bool ok = game->library && gait_library_finish(game->library, error) && build_level(game, error) &&
              open_server(game, error);
    for (uint32_t i = 0; ok && i < game->player_count; i++) {
        ok = join(game, i, error);
    }
    return ok;
}

static void close_match(match *game) {
    gait_net_server_destroy(game->server);
    gait_world_destroy(game->world);
    for (player *each = game->players; each < game->players + game->player_count; each++) {
        gait_net_client_destroy(each->client);
        gait_world_destroy(each->world);
        empty_lane(&each->up);
        empty_lane(&each->down);
    }
    gait_library_destroy(game->library);
    gait_level_destroy(game->level);
}

/* Playing -----------------------------------------------------------------------------------------------------------*/

/* Runs in curves. One that has left the square turns until it heads back, which keeps the density. */
static void wander(player *self) {
    gait_character *character = gait_world_character(self->world, self->id);
    const gait_vec3 at = v3_flat(gait_character_status(character).position);
    if (gait_random(&self->random) < TURNS_A_SECOND / TICK_RATE) {
        self->turn_rate = random_within(&self->random, FASTEST_TURN);
    }
    const bool is_outside = fmax(fabs(at.x), fabs(at.y)) > self->match->side / 2;
    const bool heads_back = v3_dot(gait_heading(self->yaw), at) < -v3_length(at) / 2;
    self->yaw += (is_outside ? (heads_back ? 0 : FASTEST_TURN) : self->turn_rate) / TICK_RATE;
    gait_controls controls = gait_default_controls();
    controls.forward = 1;
    controls.look_yaw = remainder(self->yaw, 360);
    controls.buttons = gait_random(&self->random) < JUMPS_A_SECOND / TICK_RATE ? GAIT_BUTTON_JUMP : 0;
    gait_character_control(character, controls);
}

static void count_correction(void *context, gait_character_id id, const gait_event *event) {
    const player *self = context;
    self->match->totals.corrections += id.number == self->id.number && strcmp(event->name, "corrected") == 0;
}

/* For as long as one tick of the server takes, in which a client that is paced may tick twice, or not at all. */
static bool run_client(player *self, gait_error *error) {
    totals *sums = &self->match->totals;
    bool ok = true;
    double start = gait_clock_seconds();
    for (packet *arrived; ok && (arrived = take_due(&self->down, self->match->tick));) {
        ok = gait_net_client_receive(self->client, (gait_bytes){arrived->data, arrived->size}, error);
        free(arrived);
    }
    sums->client_seconds += gait_clock_seconds() - start;
    self->ticks_owed += gait_net_client_time_scale(self->client);
    while (ok && self->ticks_owed >= 1) {
        wander(self);
        start = gait_clock_seconds();
        ok = gait_net_client_step(self->client, error);
        sums->client_seconds += gait_clock_seconds() - start;
        sums->client_ticks++;
        self->ticks_owed--;
    }
    gait_world_take_events(self->world, count_correction, self);
    return ok;
}

static bool run_tick(match *game, double *server_seconds, gait_error *error) {
    game->tick++;
    const double start = gait_clock_seconds();
    for (player *each = game->players; each < game->players + game->player_count; each++) {
        for (packet *arrived; (arrived = take_due(&each->up, game->tick));) {
            gait_net_server_receive(game->server, each->id_on_server, (gait_bytes){arrived->data, arrived->size});
            free(arrived);
        }
    }
    bool ok = gait_net_server_step(game->server, error);
    *server_seconds = gait_clock_seconds() - start;
    gait_world_take_events(game->world, NULL, NULL);
    for (uint32_t i = 0; ok && i < game->player_count; i++) {
        ok = run_client(&game->players[i], error);
    }
    return ok;
}

static bool warm_up(match *game, gait_error *error) {
    bool ok = true;
    for (double unused; ok && game->tick < WARM_UP_TICKS;) {
        ok = run_tick(game, &unused, error);
    }
    for (uint32_t i = 0; ok && i < game->player_count; i++) {
        ok = gait_net_client_is_ready(game->players[i].client) || gait_fail(error, "client %u has not joined", i + 1);
    }
    game->totals = (totals){0};
    return ok;
}

static void set_number(lua_State *L, const char *key, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

static void push_timing(lua_State *L, const match *game, const double *server_seconds, uint32_t ticks) {
    const double player_seconds = (double)game->player_count * ticks / TICK_RATE;
    lua_newtable(L);
    set_number(L, "client_seconds", game->totals.client_seconds / fmax((double)game->totals.client_ticks, 1));
    set_number(L, "bytes_up_per_second", (double)game->totals.bytes_up / player_seconds);
    set_number(L, "bytes_down_per_second", (double)game->totals.bytes_down / player_seconds);
    lua_pushinteger(L, (lua_Integer)game->totals.corrections);
    lua_setfield(L, -2, "corrections");
    lua_newtable(L);
    for (uint32_t i = 0; i < ticks; i++) {
        lua_pushnumber(L, server_seconds[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "server_ticks");
}

static int time_players(lua_State *L) {
    match game = {.player_count = (uint32_t)luaL_checkinteger(L, 1),
                  .side = luaL_checknumber(L, 2),
                  .has_walls = lua_toboolean(L, 3)};
    const uint32_t ticks = (uint32_t)luaL_checkinteger(L, 4);
    double *server_seconds = lua_newuserdatauv(L, ticks * sizeof *server_seconds, 0);
    game.players = lua_newuserdatauv(L, game.player_count * sizeof *game.players, 0);
    memset(game.players, 0, game.player_count * sizeof *game.players);
    gait_error error;
    bool ok = open_match(&game, &error) && warm_up(&game, &error);
    for (uint32_t i = 0; ok && i < ticks; i++) {
        ok = run_tick(&game, &server_seconds[i], &error);
    }
    const size_t server_bytes = game.server_bytes;
    close_match(&game);
    if (!ok) {
        return luaL_error(L, "%s", error.message);
    }
    push_timing(L, &game, server_seconds, ticks);
    lua_pushinteger(L, (lua_Integer)server_bytes);
    lua_setfield(L, -2, "server_bytes");
    return 1;
}

void gait_open_bench_players(lua_State *L) {
    lua_pushcfunction(L, time_players);
    lua_setfield(L, -2, "time_players");
}
