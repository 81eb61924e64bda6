/* Serves a world until a signal comes. */
#include "adapters/enet/game_server.h"
#include "gait/system.h"
#include "lua/tables.h"
#include "scene/geometry.h"
#include "tools/net.h"
#include "tools/snapshots.h"
#include "tools/udp.h"

enum { WORLD = 1, ENDPOINT, REPORT };

typedef struct reporter {
    lua_State *L;
    const gait_world *world;
    const char *name;
    gait_server_event event;
    bool has_failed; /* its error is then on top of the stack */
} reporter;

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void set_count(lua_State *L, const char *key, uint64_t count) {
    lua_pushinteger(L, (lua_Integer)count);
    lua_setfield(L, -2, key);
}

static int call_report(lua_State *L) {
    const reporter *job = lua_touserdata(L, 2);
    lua_settop(L, 1);
    lua_newtable(L);
    set_text(L, "event", job->name);
    set_count(L, "tick", (uint64_t)job->world->tick);
    set_text(L, "address", job->event.address);
    set_text(L, "message", job->event.message);
    set_text(L, "character", job->event.character ? job->event.character->name : NULL);
    lua_call(L, 1, 0);
    return 0;
}

/* Protected, so that an error in Lua cannot jump out of the middle of a tick. */
static void report(reporter *job, const char *name, gait_server_event event) {
    if (job->has_failed) {
        return;
    }
    job->name = name;
    job->event = event;
    lua_pushcfunction(job->L, call_report);
    lua_pushvalue(job->L, REPORT);
    lua_pushlightuserdata(job->L, job);
    job->has_failed = lua_pcall(job->L, 2, 0, 0) != LUA_OK;
}

static void tell(void *context, const gait_server_event *event) {
    static const char *const NAMES[] = {[GAIT_CLIENT_JOINED] = "joined",
                                        [GAIT_CLIENT_LEFT] = "left",
                                        [GAIT_CLIENT_TIMED_OUT] = "timed_out",
                                        [GAIT_CLIENT_REFUSED] = "refused",
                                        [GAIT_SCRIPT_FAILED] = "script_error"};
    report(context, NAMES[event->kind], *event);
}

static void push_counts(lua_State *L, const gait_world *world, gait_listener_counts udp, gait_peer_counts peers) {
    lua_newtable(L);
    set_count(L, "tick", (uint64_t)world->tick);
    set_count(L, "most_at_once", world->characters.count);
    set_count(L, "joined", udp.joined);
    set_count(L, "left", udp.left);
    set_count(L, "timed_out", udp.timed_out);
    set_count(L, "refused", udp.refused);
    set_count(L, "unfinished", udp.unfinished);
    set_count(L, "malformed", udp.dropped.malformed);
    set_count(L, "unauthenticated", udp.dropped.unauthenticated);
    set_count(L, "replayed", udp.dropped.replayed);
    set_count(L, "flooded", udp.dropped.flooded);
    set_count(L, "packets", peers.packets);
    set_count(L, "bytes", peers.bytes);
    set_count(L, "corrections", peers.corrections);
    gait_add_peer_counts(L, peers);
}

static void run_until_signal(gait_game_server *server, reporter *job) {
    gait_catch_stop_request();
    char address[GAIT_ADDRESS_TEXT];
    gait_format_address(gait_listener_address(gait_game_server_listener(server)), address);
    report(job, "listening", (gait_server_event){.address = address});
    while (!gait_is_stop_requested() && !job->has_failed) {
        gait_game_server_tick(server);
    }
    gait_release_stop_request();
}

static uint32_t read_ignored_channels(lua_State *L, const gait_level *level) {
    uint32_t bits = 0;
    lua_getfield(L, ENDPOINT, "ignored_channels");
    for (lua_Integer i = 1; lua_geti(L, -1, i) == LUA_TSTRING; i++, lua_pop(L, 1)) {
        const int channel = gait_find_channel(level, lua_tostring(L, -1));
        bits |= channel >= 0 ? 1U << channel : 0;
    }
    lua_pop(L, 2);
    return bits;
}

static int serve(lua_State *L) {
    const gait_host *host = gait_check_host(L, WORLD);
    luaL_argcheck(L, host->world->characters.count == 0, WORLD, "must be empty");
    luaL_checktype(L, REPORT, LUA_TFUNCTION);
    reporter job = {.L = L, .world = host->world};
    const gait_snapshot_settings snapshots = gait_get_snapshot_settings(L, ENDPOINT);
    gait_game_server_def def = {.world = host->world, .snapshots = &snapshots, .tell = tell, .context = &job};
    gait_error error;
    def.params = gait_read_endpoint(L, ENDPOINT, host, &def.endpoint, &error);
    def.most_clients = (uint32_t)gait_get_integer(L, ENDPOINT, "most_clients", 0);
    def.ignored_channels = read_ignored_channels(L, host->world->def.level);
    gait_game_server *server = def.params ? gait_game_server_create(&def, &error) : NULL;
    if (!server) {
        return gait_return_error(L, &error);
    }
    run_until_signal(server, &job);
    const gait_listener_counts udp = gait_listener_counts_of(gait_game_server_listener(server));
    const gait_peer_counts peers = gait_game_server_counts(server);
    gait_game_server_destroy(server);
    if (job.has_failed) {
        return lua_error(L);
    }
    push_counts(L, host->world, udp, peers);
    return 1;
}

void gait_open_udp_server(lua_State *L) {
    lua_pushcfunction(L, serve);
    lua_setfield(L, -2, "serve");
}
