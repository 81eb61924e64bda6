#include "host/policies.h"

#include "files/level_tables.h"
#include "lua/tables.h"

const char *const GAIT_REMOTE_MODE_NAMES[] = {"RemoteDynamic", "SnapshotPlayback", NULL};
static const char *const SYNC_MODES[] = {"FullOnly", "AccumulatedDirtyBodyDelta", "AckedDelta", NULL};

static gait_policy read_policy(lua_State *L, int table) {
    return (gait_policy){(gait_sync_mode)gait_get_choice(L, table, "sync_mode", SYNC_MODES),
                         gait_get_number(L, table, "target_snapshot_rate_hz", 0),
                         gait_get_number(L, table, "delta_to_full_fallback_cost_ratio", 0),
                         gait_get_number(L, table, "safety_full_snapshot_interval", 0),
                         gait_get_number(L, table, "passive_smoothing_time", 0),
                         gait_get_flag(L, table, "enable_sleep_suppression", true)};
}

gait_remote_mode gait_get_remote_mode(lua_State *L, int table) {
    return (gait_remote_mode)gait_get_choice(L, table, "remote_physics_mode", GAIT_REMOTE_MODE_NAMES);
}

void gait_get_policies(lua_State *L, int table, gait_policy tiers[GAIT_TIERS]) {
    lua_getfield(L, table, "tiers");
    for (int tier = 0; tier < GAIT_TIERS; tier++) {
        lua_getfield(L, -1, GAIT_TIER_NAMES[tier]);
        tiers[tier] = read_policy(L, lua_gettop(L));
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}
