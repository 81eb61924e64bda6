#include "tools/snapshots.h"

#include "files/level_tables.h"
#include "lua/tables.h"
#include "tools/bodies.h"
#include "tools/net.h"
#include "world/assemblies.h"

static const char *const SYNC_MODES[] = {"FullOnly", "AccumulatedDirtyBodyDelta", "AckedDelta", NULL};
static const char *const REMOTE_MODES[] = {"RemoteDynamic", "SnapshotPlayback", NULL};
static const char *const FULL_REASONS[GAIT_FULL_REASONS] = {"mode", "no_baseline", "cost_ratio", "safety"};

static gait_policy read_policy(lua_State *L, int table) {
    return (gait_policy){(gait_sync_mode)gait_get_choice(L, table, "sync_mode", SYNC_MODES),
                         gait_get_number(L, table, "target_snapshot_rate_hz", 0),
                         gait_get_number(L, table, "delta_to_full_fallback_cost_ratio", 0),
                         gait_get_number(L, table, "safety_full_snapshot_interval", 0),
                         gait_get_number(L, table, "passive_smoothing_time", 0),
                         gait_get_flag(L, table, "enable_sleep_suppression", true)};
}

static gait_snapshot_settings read_settings(lua_State *L, int table) {
    gait_snapshot_settings settings = {
        .remote_mode = (gait_remote_mode)gait_get_choice(L, table, "remote_physics_mode", REMOTE_MODES),
        .bandwidth = gait_get_number(L, table, "bandwidth", 0)};
    lua_getfield(L, table, "tiers");
    for (int tier = 0; tier < GAIT_TIERS; tier++) {
        lua_getfield(L, -1, GAIT_TIER_NAMES[tier]);
        settings.tiers[tier] = read_policy(L, lua_gettop(L));
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return settings;
}

gait_snapshot_settings gait_get_snapshot_settings(lua_State *L, int table) {
    const bool is_given = lua_getfield(L, table, "snapshots") == LUA_TTABLE;
    const gait_snapshot_settings settings =
        is_given ? read_settings(L, lua_gettop(L)) : gait_default_snapshot_settings();
    lua_pop(L, 1);
    return settings;
}

static int choose_remote_mode(lua_State *L) {
    gait_world *world = gait_check_host(L, 1)->world;
    gait_remote_mode mode = gait_get_snapshot_settings(L, 2).remote_mode;
    gait_error notice = {0}, error;
    mode = world->physics ? gait_usable_remote_mode(mode, world->physics, &notice) : mode;
    if (mode == GAIT_SNAPSHOT_PLAYBACK && !gait_choose_physics(world, "kinematic", 0, &error)) {
        gait_raise(L, &error);
    }
    lua_pushstring(L, REMOTE_MODES[mode]);
    lua_pushstring(L, notice.message[0] ? notice.message : NULL);
    return 2;
}

static int replicate(lua_State *L) {
    gait_session *session = gait_check_session(L);
    luaL_argcheck(L, !session->source.world && session->seats.count == 0, 1, "has already begun");
    const gait_snapshot_settings settings = gait_get_snapshot_settings(L, 2);
    gait_error error;
    if (!gait_session_replicate(session, &settings, &error)) {
        gait_raise(L, &error);
    }
    return 0;
}

static int set_tier(lua_State *L) {
    gait_source *source = &gait_check_session(L)->source;
    gait_set_tier(source, gait_check_ordinal(L, 2, UINT32_MAX),
                  (gait_tier)luaL_checkoption(L, 3, NULL, GAIT_TIER_NAMES));
    return 0;
}

/* Argument 2 is the id of the client's character. */
static const gait_seat *check_seat(lua_State *L, const gait_session *session) {
    luaL_argcheck(L, session->source.world, 1, "has no snapshots");
    return session->seats.items[gait_check_ordinal(L, 2, session->seats.count)];
}

static int snapshot_counts(lua_State *L) {
    const gait_seat *seat = check_seat(L, gait_check_session(L));
    const gait_snapshot_counts counts = gait_sender_counts(seat->sender, gait_check_ordinal(L, 3, UINT32_MAX));
    lua_newtable(L);
    gait_set_integer(L, "fulls", (lua_Integer)counts.fulls);
    gait_set_integer(L, "deltas", (lua_Integer)counts.deltas);
    gait_set_integer(L, "items", (lua_Integer)counts.items);
    gait_set_integer(L, "bytes", (lua_Integer)((counts.bits + 7) / 8));
    lua_newtable(L);
    for (int reason = 0; reason < GAIT_FULL_REASONS; reason++) {
        gait_set_integer(L, FULL_REASONS[reason], (lua_Integer)counts.reasons[reason]);
    }
    lua_setfield(L, -2, "reasons");
    return 1;
}

static const gait_receiver *check_receiver(lua_State *L) {
    gait_connection *connection = gait_check_host(L, 1)->connection;
    const uint32_t index = gait_check_ordinal(L, 2, UINT32_MAX);
    const gait_receiver *receiver = connection ? connection->receiver_of(connection, index) : NULL;
    luaL_argcheck(L, receiver, 2, "gets no snapshots");
    return receiver;
}

static int remote_body(lua_State *L) {
    const gait_receiver *receiver = check_receiver(L);
    const gait_world *world = gait_check_host(L, 1)->world;
    const uint32_t body = gait_check_ordinal(L, 3, world->def.level->bodies.count);
    const bool is_shown = lua_toboolean(L, 4);
    gait_body_replica replica;
    int64_t tick;
    if (!gait_remote_body(receiver, body, is_shown, &replica, &tick)) {
        return 0;
    }
    /* The clients share one world, whose bodies follow the first one's snapshots. */
    const bool is_in_world = is_shown && (world->physics->has_dynamics || lua_tointeger(L, 2) == 1);
    lua_newtable(L);
    gait_set_transform(L, is_in_world ? gait_body_state(world, body).transform
                                      : (gait_transform){replica.position, replica.rotation});
    gait_set_flag(L, "asleep", replica.is_asleep);
    gait_set_integer(L, "tick", tick);
    return 1;
}

/* A tag's parents come too, and are listed if anything has spelled them out. */
static void push_tags(lua_State *L, const gait_tag_spellings *spellings, const uint32_t *hashes) {
    lua_newtable(L);
    for (int i = 0; i < GAIT_REPLICATED_TAGS && hashes[i]; i++) {
        for (uint32_t known = 0; known < spellings->known.count; known++) {
            if (spellings->known.items[known].hash == hashes[i]) {
                lua_pushstring(L, spellings->known.items[known].text);
                lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
            }
        }
    }
}

static int remote_character(lua_State *L) {
    const gait_library *library = gait_check_host(L, 1)->world->def.library;
    const int32_t id = (int32_t)gait_check_ordinal(L, 3, GAIT_MAX_CHARACTERS) + 1;
    gait_character_replica replica;
    int64_t tick;
    if (!gait_remote_character(check_receiver(L), id, lua_toboolean(L, 4), &replica, &tick)) {
        return 0;
    }
    lua_newtable(L);
    gait_set_integer(L, "tick", tick);
    gait_set_vec3(L, "position", replica.position);
    gait_set_number(L, "yaw", replica.yaw);
    gait_set_flag(L, "grounded", replica.flags & GAIT_REPLICA_GROUNDED);
    gait_set_flag(L, "crouched", replica.flags & GAIT_REPLICA_CROUCHED);
    gait_set_text(L, "mode", (uint32_t)replica.mode < library->mode_count ? library->mode_names[replica.mode] : NULL);
    if ((uint32_t)replica.montage - 1 < library->montages.names.count) {
        gait_set_text(L, "montage", library->montages.names.items[replica.montage - 1]);
        gait_set_number(L, "frame", replica.frame);
    }
    push_tags(L, library->logic.spellings, replica.tags);
    lua_setfield(L, -2, "tags");
    return 1;
}

void gait_open_snapshots(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"choose_remote_mode", choose_remote_mode},
                                         {"replicate", replicate},
                                         {"set_tier", set_tier},
                                         {"snapshot_counts", snapshot_counts},
                                         {"remote_body", remote_body},
                                         {"remote_character", remote_character},
                                         {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
