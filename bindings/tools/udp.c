#include "tools/udp.h"

#include "gait/program.h"
#include "gait/udp.h"
#include "host/library.h"
#include "lua/tables.h"
#include "sim/host.h"
#include "sim/subject.h"
#include "tools/net.h"

/* They stay valid while the table holds the string. `data` is NULL if it has none. */
static gait_bytes get_bytes(lua_State *L, int table, const char *key) {
    size_t size = 0;
    const char *text = lua_getfield(L, table, key) == LUA_TSTRING ? lua_tolstring(L, -1, &size) : NULL;
    lua_pop(L, 1);
    return (gait_bytes){(const uint8_t *)text, (uint32_t)size};
}

/* Reads a native.Endpoint, and pushes its parameter block. */
static bool read_endpoint(lua_State *L, int index, const gait_host *host, gait_udp_def *def, gait_error *error) {
    luaL_checktype(L, index, LUA_TTABLE);
    def->host = gait_get_text(L, index, "host");
    def->port = (uint16_t)gait_get_integer(L, index, "port", 0);
    def->secret = get_bytes(L, index, "key");
    def->timeout = gait_get_number(L, index, "timeout", 0);
    def->net = gait_get_net_def(L, index);
    def->sources = get_bytes(L, index, "sources");
    def->other_settings = get_bytes(L, index, "other_settings");
    def->settings_list = get_bytes(L, index, "settings_list");
    lua_getfield(L, index, "params");
    def->param_block = gait_read_params(L, -1, host->scripts, error);
    return def->param_block != NULL;
}

/* Clients -----------------------------------------------------------------------------------------------------------*/

/* The world gets its connection with its first client, since without one there is nothing to pace. */
static int connect_character(lua_State *L) {
    gait_host *host = gait_check_host(L, 1);
    const gait_character_id id = gait_character_id_of(gait_check_reader(L, 2));
    const uint32_t start = (uint32_t)luaL_checkinteger(L, 4);
    gait_connection *connection = host->connection;
    gait_udp_def def = gait_default_udp_def();
    gait_error error;
    if (!connection && read_endpoint(L, 3, host, &def, &error)) {
        connection = gait_udp_connect(host->world, &def, &error);
    }
    if (!connection || !gait_udp_join(connection, id, start, &error)) {
        gait_connection_destroy(host->connection ? NULL : connection);
        return gait_return_error(L, &error);
    }
    host->connection = connection;
    lua_pushboolean(L, true);
    return 1;
}

static int seconds_behind(lua_State *L) {
    const gait_connection *connection = gait_check_host(L, 1)->connection;
    luaL_argcheck(L, connection && !gait_connection_is_simulated(connection), 1, "has no real server");
    lua_pushnumber(L, gait_udp_seconds_behind(connection));
    return 1;
}

static int catch_stop_request(lua_State *L) {
    (void)L;
    gait_catch_stop_request();
    return 0;
}

static int is_stop_requested(lua_State *L) {
    lua_pushboolean(L, gait_is_stop_requested());
    return 1;
}

static int obey_stop_request(lua_State *L) {
    (void)L;
    gait_obey_stop_request();
    return 0;
}

/* The server, which runs until a signal comes -----------------------------------------------------------------------*/

enum { WORLD = 1, ENDPOINT, REPORT };

typedef struct reporter {
    lua_State *L;
    const gait_world *world;
    const char *name;
    gait_udp_event event;
    bool has_failed; /* its error is then on top of the stack */
} reporter;

static void set_count(lua_State *L, const char *key, uint64_t count) {
    lua_pushinteger(L, (lua_Integer)count);
    lua_setfield(L, -2, key);
}

static int call_report(lua_State *L) {
    const reporter *job = lua_touserdata(L, 2);
    lua_settop(L, 1);
    lua_newtable(L);
    gait_set_text(L, "event", job->name);
    set_count(L, "tick", (uint64_t)gait_world_tick(job->world));
    gait_set_text(L, "address", job->event.address);
    gait_set_text(L, "message", job->event.message);
    gait_set_text(L, "character", job->event.name);
    lua_call(L, 1, 0);
    return 0;
}

/* Protected, so that an error in Lua cannot jump out of the middle of a tick. */
static void report(reporter *job, const char *name, gait_udp_event event) {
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

static void tell(void *context, const gait_udp_event *event) {
    static const char *const NAMES[] = {[GAIT_CLIENT_JOINED] = "joined",
                                        [GAIT_CLIENT_LEFT] = "left",
                                        [GAIT_CLIENT_TIMED_OUT] = "timed_out",
                                        [GAIT_CLIENT_REFUSED] = "refused",
                                        [GAIT_SCRIPT_FAILED] = "script_error"};
    report(context, NAMES[event->kind], *event);
}

static void push_counts(lua_State *L, const gait_world *world, gait_udp_counts udp) {
    lua_newtable(L);
    set_count(L, "tick", (uint64_t)gait_world_tick(world));
    set_count(L, "most_at_once", gait_world_highest_number(world));
    set_count(L, "joined", udp.joined);
    set_count(L, "left", udp.left);
    set_count(L, "timed_out", udp.timed_out);
    set_count(L, "refused", udp.refused);
    set_count(L, "unfinished", udp.unfinished);
    set_count(L, "malformed", udp.malformed);
    set_count(L, "unauthenticated", udp.unauthenticated);
    set_count(L, "replayed", udp.replayed);
    set_count(L, "flooded", udp.flooded);
    set_count(L, "packets", udp.peers.packets);
    set_count(L, "bytes", udp.peers.bytes);
    set_count(L, "corrections", udp.peers.corrections);
    gait_add_server_counts(L, udp.peers);
}

static void run_until_signal(gait_udp_server *server, reporter *job) {
    gait_catch_stop_request();
    report(job, "listening", (gait_udp_event){.address = gait_udp_server_address(server)});
    while (!gait_is_stop_requested() && !job->has_failed) {
        gait_udp_server_step(server);
    }
    gait_release_stop_request();
}

/* They last as long as the stack. */
static gait_names read_ignored_channels(lua_State *L) {
    lua_getfield(L, ENDPOINT, "ignored_channels");
    const uint32_t count = (uint32_t)lua_rawlen(L, -1);
    const char **names = (const char **)lua_newuserdatauv(L, count * sizeof *names, 0);
    for (uint32_t i = 0; i < count; i++) {
        names[i] = lua_rawgeti(L, -2, i + 1) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
        lua_pop(L, 1);
    }
    return (gait_names){names, count};
}

static int serve(lua_State *L) {
    const gait_host *host = gait_check_host(L, WORLD);
    luaL_checktype(L, REPORT, LUA_TFUNCTION);
    reporter job = {.L = L, .world = host->world};
    gait_udp_server_def def = gait_default_udp_server_def();
    gait_error error;
    if (!read_endpoint(L, ENDPOINT, host, &def.udp, &error)) {
        return gait_return_error(L, &error);
    }
    def.most_clients = (uint32_t)gait_get_integer(L, ENDPOINT, "most_clients", 0);
    def.ignored_channels = read_ignored_channels(L);
    def.tell = tell;
    def.context = &job;
    gait_udp_server *server = gait_udp_server_create(host->world, &def, &error);
    if (!server) {
        return gait_return_error(L, &error);
    }
    run_until_signal(server, &job);
    const gait_udp_counts counts = gait_udp_server_counts(server);
    gait_udp_server_destroy(server);
    if (job.has_failed) {
        return lua_error(L);
    }
    push_counts(L, host->world, counts);
    return 1;
}

void gait_open_udp(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"connect", connect_character},
                                         {"seconds_behind", seconds_behind},
                                         {"catch_stop_request", catch_stop_request},
                                         {"is_stop_requested", is_stop_requested},
                                         {"obey_stop_request", obey_stop_request},
                                         {"serve", serve},
                                         {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
