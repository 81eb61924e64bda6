/* A scenario's world as the clients of a simulated server. */
#include "tools/net.h"

#include "lua/tables.h"
#include "sim/character.h"

typedef struct simulated {
    gait_connection connection;
    gait_session session;
} simulated;

static gait_session *session_of(gait_connection *connection) {
    return &((simulated *)connection)->session;
}

static bool prepare(gait_connection *connection, gait_error *error) {
    return gait_session_prepare(session_of(connection), error);
}

static bool exchange(gait_connection *connection, gait_error *error) {
    return gait_session_exchange(session_of(connection), error);
}

static gait_client *client_of(gait_connection *connection, uint32_t index) {
    const gait_session *session = session_of(connection);
    return index < session->seats.count ? session->seats.items[index]->client : NULL;
}

static const gait_receiver *receiver_of(gait_connection *connection, uint32_t index) {
    const gait_session *session = session_of(connection);
    return index < session->seats.count ? session->seats.items[index]->receiver : NULL;
}

static void leave(gait_connection *connection, uint32_t index) {
    gait_session_leave(session_of(connection), index);
}

static void close_session(gait_connection *connection) {
    gait_session_free(session_of(connection));
    gait_free(NULL, connection);
}

gait_session *gait_check_session(lua_State *L) {
    gait_connection *connection = gait_check_host(L, 1)->connection;
    luaL_argcheck(L, connection && connection->close == close_session, 1, "has no simulated link");
    return session_of(connection);
}

static int set_link(lua_State *L) {
    gait_session *session = gait_check_session(L);
    gait_link_conditions *link = &session->conditions;
    *link = (gait_link_conditions){
        gait_get_number(L, 2, "rtt_ms", link->rtt_ms),       gait_get_number(L, 2, "jitter_ms", link->jitter_ms),
        gait_get_number(L, 2, "loss", link->loss),           gait_get_number(L, 2, "burst", link->burst),
        gait_get_number(L, 2, "duplicate", link->duplicate), gait_get_number(L, 2, "reorder", link->reorder)};
    session->clock_rate = gait_get_number(L, 2, "clock_rate", session->clock_rate);
    return 0;
}

static int simulate_server(lua_State *L) {
    gait_host *host = gait_check_host(L, 1), *server = gait_check_host(L, 2);
    luaL_argcheck(L, !host->connection && !server->client_host && host != server, 1, "is already connected");
    simulated *link = gait_allocate(NULL, 1, sizeof *link);
    if (!link) {
        gait_raise_text(L, "out of memory");
    }
    link->connection = (gait_connection){prepare, exchange, client_of, close_session, receiver_of, leave};
    link->session = (gait_session){.client_world = host->world, .server_world = server->world, .clock_rate = 1};
    host->connection = &link->connection;
    server->client_host = host->id;
    return 0;
}

static int join_server(lua_State *L) {
    gait_error error;
    if (!gait_session_join(gait_check_session(L), gait_check_reader(L, 2), gait_check_reader(L, 3), &error)) {
        gait_raise(L, &error);
    }
    return 0;
}

static int keep_server_news(lua_State *L) {
    const gait_session *session = gait_check_session(L);
    for (uint32_t i = 0; i < session->peers.count; i++) {
        gait_peer_keep_news(session->peers.items[i]);
    }
    return 0;
}

static void add_to(lua_State *L, const char *key, uint64_t amount) {
    lua_pushinteger(L, gait_get_integer(L, -1, key, 0) + (lua_Integer)amount);
    lua_setfield(L, -2, key);
}

void gait_add_peer_counts(lua_State *L, gait_peer_counts counts) {
    add_to(L, "malformed", counts.malformed);
    add_to(L, "stale", counts.stale);
    add_to(L, "flooded", counts.flooded);
    add_to(L, "clamped", counts.clamped);
    add_to(L, "held_back", counts.held_back);
    add_to(L, "forced", counts.forced);
}

static int net_counts(lua_State *L) {
    gait_host *host = gait_check_host(L, 1);
    gait_connection *connection = host->connection;
    lua_newtable(L);
    double largest_error = 0;
    for (uint32_t i = 0; i <= host->world->characters.count; i++) { /* one past the end, so that every key is there */
        const gait_client *client = connection ? connection->client_of(connection, i) : NULL;
        const gait_client_counts counts = client ? gait_client_counts_of(client) : (gait_client_counts){0};
        add_to(L, "corrections", counts.corrections);
        add_to(L, "malformed", counts.malformed);
        add_to(L, "bytes_up", counts.bytes_up);
        add_to(L, "bytes_down", counts.bytes_down);
        largest_error = gait_max(largest_error, counts.largest_error);
        const bool has_peer = client && connection->close == close_session;
        gait_add_peer_counts(L, has_peer ? gait_peer_counts_of(session_of(connection)->peers.items[i])
                                         : (gait_peer_counts){0});
    }
    lua_pushnumber(L, largest_error);
    lua_setfield(L, -2, "largest_error");
    if (connection && connection->close == close_session) {
        lua_pushnumber(L, session_of(connection)->server_time);
        lua_setfield(L, -2, "server_seconds");
    }
    return 1;
}

void gait_open_net(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"simulate_server", simulate_server},   {"join_server", join_server}, {"set_link", set_link},
        {"keep_server_news", keep_server_news}, {"net_counts", net_counts},   {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
