/* What running ticks again costs a server and a client, beside a third world that steps plainly with the same input.
 * The first character is the client's, and the server's host steers the others. */
#include <lauxlib.h>
#include <string.h>

#include "benchmarks.h"
#include "gait/system.h"
#include "lua/tables.h"
#include "net/client.h"
#include "sim/host.h"

enum {
    WARM_UP_TICKS = 60, /* idle ones, in which the client joins */
    LEAD = 8,           /* ticks by which the client is ahead; it sends at least every 6 */
    TICKS_A_TURN = 120, /* that the plain world runs at a stretch, so that the others leave its caches alone */
    MOST_HELD_BYTES = 1 << 20,
};

#define SIGHT 1e5 /* cm; whoever a character has looked for is its neighbor */

/* Packets on their way, each after its size. */
typedef struct held {
    size_t size;
    uint8_t bytes[MOST_HELD_BYTES];
} held;

typedef struct plain_tick {
    double seconds;
    uint64_t hash;
} plain_tick;

typedef struct samples {
    double *seconds; /* room for one a tick */
    size_t count;
} samples;

typedef struct bench {
    gait_world *plain_world, *server_world, *client_world;
    gait_net_server *server;
    gait_net_client *client;
    uint32_t players;
    int64_t depth, last_tick;
    bool times_client;  /* and not the server */
    gait_input *inputs; /* for each player, by tick from 0 */
    plain_tick *plain;  /* likewise by tick */
    held up, down;
    samples replays, plain_runs; /* in pairs */
    samples steady_steps;        /* of the server, without a rewind */
    uint64_t hash, plain_hash;   /* after the last replay */
} bench;

static const gait_input *inputs_for(const bench *self, int64_t tick) {
    return self->inputs + tick * self->players;
}

static void hold(void *context, gait_character_id id, gait_bytes packet) {
    (void)id;
    held *way = context;
    if (way->size + sizeof packet.size + packet.size <= sizeof way->bytes) {
        memcpy(way->bytes + way->size, &packet.size, sizeof packet.size);
        memcpy(way->bytes + way->size + sizeof packet.size, packet.data, packet.size);
        way->size += sizeof packet.size + packet.size;
    }
}

/* Moves `at` past it. */
static gait_bytes packet_at(const held *way, size_t *at) {
    gait_bytes packet = {way->bytes + *at + sizeof packet.size, 0};
    memcpy(&packet.size, way->bytes + *at, sizeof packet.size);
    *at += sizeof packet.size + packet.size;
    return packet;
}

static void add_sample(samples *list, double seconds) {
    list->seconds[list->count++] = seconds;
}

static bool step_plainly(bench *self, gait_error *error) {
    const int64_t tick = gait_world_tick(self->plain_world) + 1;
    const double start = gait_clock_seconds();
    gait_world_set_inputs(self->plain_world, inputs_for(self, tick), self->players);
    const bool ok = gait_world_step(self->plain_world, error);
    self->plain[tick].seconds = gait_clock_seconds() - start;
    self->plain[tick].hash = gait_world_hash(self->plain_world);
    gait_world_take_events(self->plain_world, NULL, NULL);
    return ok;
}

/* The replay ended at `last_replayed`, and the world may have gone on from there. */
static bool count_replay(bench *self, const gait_world *world, int64_t last_replayed, double seconds,
                         gait_error *error) {
    double plain_seconds = 0;
    for (int64_t tick = last_replayed; tick > last_replayed - self->depth; tick--) {
        plain_seconds += self->plain[tick].seconds;
    }
    add_sample(&self->replays, seconds);
    add_sample(&self->plain_runs, plain_seconds);
    self->hash = gait_world_hash(world);
    self->plain_hash = self->plain[gait_world_tick(world)].hash;
    return self->hash == self->plain_hash ||
           gait_fail(error, "the replay up to tick %lld ended with another hash", (long long)last_replayed);
}

/* The client's packets are held back until the server has guessed at `depth` ticks. */
static bool step_server(bench *self, gait_error *error) {
    const int64_t tick = gait_world_tick(self->server_world);
    if (tick <= WARM_UP_TICKS || tick - gait_net_server_final_tick(self->server) == self->depth) {
        for (size_t at = 0; at < self->up.size;) {
            gait_net_server_receive(self->server, gait_world_character_id(self->server_world, 1),
                                    packet_at(&self->up, &at));
        }
        self->up.size = 0;
    }
    gait_world_set_inputs(self->server_world, inputs_for(self, tick + 1), self->players);
    const uint64_t replayed_before = gait_net_server_counts(self->server).replayed;
    const double start = gait_clock_seconds();
    const bool ok = gait_net_server_step(self->server, error);
    const double seconds = gait_clock_seconds() - start;
    const uint64_t replayed = gait_net_server_counts(self->server).replayed - replayed_before;
    gait_world_take_events(self->server_world, NULL, NULL);
    if (replayed == 0 && tick > WARM_UP_TICKS) {
        add_sample(&self->steady_steps, seconds);
    }
    return ok && (self->times_client || replayed != (uint64_t)self->depth ||
                  count_replay(self, self->server_world, tick, seconds, error));
}

/* No public call replays and does nothing else, nor can a client know its neighbors' newest input. So this tells it
 * that, and makes the call that gait_net_client_step makes when relayed input has proved a guess wrong. */
static bool replay_client(bench *self, gait_error *error) {
    gait_prediction *prediction = &self->client->prediction;
    const int64_t now = gait_world_tick(self->client_world);
    if (!self->times_client || now <= WARM_UP_TICKS + self->depth || now - prediction->base_tick != self->depth ||
        prediction->neighbors.count + 1 != self->players) {
        return true;
    }
    for (uint32_t i = 0; i < prediction->neighbors.count; i++) {
        gait_neighbor *neighbor = &prediction->neighbors.all[i];
        if (neighbor->id.number != gait_number_in(neighbor->identity)) { /* then the hashes cannot be compared */
            return true;
        }
        for (int64_t tick = prediction->base_tick + 1; tick <= now; tick++) {
            gait_learn_input(&neighbor->inputs, tick, inputs_for(self, tick)[neighbor->id.number - 1]);
        }
    }
    const double start = gait_clock_seconds();
    return gait_predict_again(prediction, error) &&
           count_replay(self, self->client_world, now, gait_clock_seconds() - start, error);
}

static bool step_client(bench *self, gait_error *error) {
    bool ok = true;
    for (size_t at = 0; ok && at < self->down.size;) {
        ok = gait_net_client_receive(self->client, packet_at(&self->down, &at), error);
    }
    self->down.size = 0;
    while (ok && gait_net_client_is_ready(self->client) &&
           gait_world_tick(self->client_world) < gait_world_tick(self->server_world) + LEAD) {
        gait_world_set_inputs(self->client_world, inputs_for(self, gait_world_tick(self->client_world) + 1), 1);
        ok = gait_net_client_step(self->client, error) && replay_client(self, error);
    }
    gait_world_take_events(self->client_world, NULL, NULL);
    return ok;
}

static bool open_ends(bench *self, gait_error *error) {
    if (self->times_client) {
        gait_character_nearby(gait_numbered_character(self->server_world, 1), SIGHT, NULL, 0);
    }
    gait_net_def def = gait_default_net_def();
    def.send = hold;
    def.context = &self->down;
    self->server = gait_net_server_create(self->server_world, &def, error);
    def.context = &self->up;
    if (self->server &&
        gait_net_server_add_client(self->server, gait_world_character_id(self->server_world, 1), error)) {
        self->client =
            gait_net_client_create(self->client_world, gait_world_character_id(self->client_world, 1), &def, error);
    }
    return self->client != NULL;
}

static bool run_bench(bench *self, gait_error *error) {
    bool ok = open_ends(self, error);
    while (ok && gait_world_tick(self->plain_world) < self->last_tick) {
        for (int i = 0; ok && i < TICKS_A_TURN && gait_world_tick(self->plain_world) < self->last_tick; i++) {
            ok = step_plainly(self, error);
        }
        while (ok && gait_world_tick(self->server_world) + LEAD <= gait_world_tick(self->plain_world)) {
            ok = step_client(self, error) && step_server(self, error);
        }
    }
    gait_net_client_destroy(self->client);
    gait_net_server_destroy(self->server);
    return ok;
}

static void set_samples(lua_State *L, const char *key, const samples *list) {
    lua_newtable(L);
    for (size_t i = 0; i < list->count; i++) {
        lua_pushnumber(L, list->seconds[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, key);
}

static void push_timing(lua_State *L, const bench *self) {
    lua_newtable(L);
    set_samples(L, "replays", &self->replays);
    set_samples(L, "plain_runs", &self->plain_runs);
    set_samples(L, "steady_steps", &self->steady_steps);
    lua_pushinteger(L, (lua_Integer)self->hash);
    lua_setfield(L, -2, "hash");
    lua_pushinteger(L, (lua_Integer)self->plain_hash);
    lua_setfield(L, -2, "plain_hash");
}

static int time_replays(lua_State *L) {
    size_t input_size;
    const char *input = luaL_checklstring(L, 4, &input_size);
    const int64_t depth = luaL_checkinteger(L, 5);
    const bool times_client = lua_toboolean(L, 6);
    bench *self = memset(lua_newuserdatauv(L, sizeof *self, 0), 0, sizeof *self);
    self->plain_world = gait_check_host(L, 1)->world;
    self->server_world = gait_check_host(L, 2)->world;
    self->client_world = gait_check_host(L, 3)->world;
    self->players = gait_world_highest_number(self->plain_world);
    self->depth = depth;
    self->times_client = times_client;
    const size_t tick_size = self->players * sizeof(gait_input), idle_size = (WARM_UP_TICKS + 1) * tick_size;
    luaL_argcheck(L, tick_size > 0 && input_size % tick_size == 0, 4, "made for another crowd");
    self->last_tick = WARM_UP_TICKS + (int64_t)(input_size / tick_size);
    const size_t ticks = (size_t)self->last_tick + 1;
    self->plain = lua_newuserdatauv(L, ticks * sizeof *self->plain, 0);
    self->replays.seconds = lua_newuserdatauv(L, ticks * sizeof(double), 0);
    self->plain_runs.seconds = lua_newuserdatauv(L, ticks * sizeof(double), 0);
    self->steady_steps.seconds = lua_newuserdatauv(L, ticks * sizeof(double), 0);
    self->inputs = memset(lua_newuserdatauv(L, idle_size + input_size, 0), 0, idle_size);
    memcpy((char *)self->inputs + idle_size, input, input_size);
    for (int64_t tick = WARM_UP_TICKS + 1; tick <= self->last_tick; tick++) {
        self->inputs[tick * self->players].pitch = (int16_t)(1 + tick % 2); /* so the first guess is always wrong */
    }
    gait_error error;
    if (!run_bench(self, &error)) {
        return gait_return_error(L, &error);
    }
    push_timing(L, self);
    return 1;
}

void gait_open_bench_replay(lua_State *L) {
    lua_pushcfunction(L, time_replays);
    lua_setfield(L, -2, "time_replays");
}
