/* The climbing traces. Each returns two hits, or nil and the reason. */
#include "lua/tables.h"
#include "sim/hit.h"
#include "sim/members.h"
#include "sim/values.h"

static const char *const TRACE_NAMES[GAIT_TRACE_KINDS] = {"can_start_climbing", "find_ledge", "has_reached_ledge",
                                                          "can_climb_down",     "can_vault",  "can_hop",
                                                          "has_reached_floor"};

static int run(lua_State *L, gait_trace_kind kind, int direction_index, bool goes_down) {
    const gait_character *character = gait_check_reader(L, 1);
    const gait_vec3 direction = lua_isnoneornil(L, direction_index) ? GAIT_ZERO : gait_check_vec3(L, direction_index);
    const gait_trace_report report = gait_character_run_trace(character, kind, direction, goes_down);
    if (!report.has_run) {
        gait_raise_text(L, "%s", report.refusal);
    }
    gait_push_hit(L, gait_check_reference(L, 1).host, &report.hits[0]);
    if (report.refusal) {
        lua_pushstring(L, report.refusal);
    } else {
        gait_push_hit(L, gait_check_reference(L, 1).host, &report.hits[1]);
    }
    return 2;
}

static int can_start_climbing(lua_State *L) {
    return run(L, GAIT_TRACE_WALL, 2, false);
}

static int find_ledge(lua_State *L) {
    return run(L, GAIT_TRACE_LEDGE, 2, false);
}

static int has_reached_ledge(lua_State *L) {
    return run(L, GAIT_TRACE_REACHED_LEDGE, 2, false);
}

static int can_climb_down(lua_State *L) {
    return run(L, GAIT_TRACE_CLIMB_DOWN, 2, false);
}

static int can_vault(lua_State *L) {
    return run(L, GAIT_TRACE_VAULT, 2, false);
}

static int can_hop(lua_State *L) {
    static const char *const WAYS[] = {"up", "down"};
    bool is_down = !lua_isnoneornil(L, 2) && gait_check_listed(L, 2, WAYS, GAIT_COUNT_OF(WAYS), "way to hop");
    return run(L, GAIT_TRACE_HOP, 3, is_down);
}

static int has_reached_floor(lua_State *L) {
    return run(L, GAIT_TRACE_REACHED_FLOOR, 2, false);
}

static int find_holds(lua_State *L) {
    static const char *const LIMBS[] = {"left_hand", "right_hand", "left_foot", "right_foot"};
    gait_character *character = gait_check_reader(L, 1);
    gait_surface_hit holds[GAIT_COUNT_OF(LIMBS)];
    gait_character_find_holds(character, holds);
    lua_createtable(L, 0, GAIT_COUNT_OF(LIMBS));
    for (size_t i = 0; i < GAIT_COUNT_OF(LIMBS); i++) {
        gait_push_hit(L, gait_check_reference(L, 1).host, &holds[i]);
        lua_setfield(L, -2, LIMBS[i]);
    }
    return 1;
}

static void push_cast(lua_State *L, const gait_cast *cast) {
    lua_createtable(L, 0, 4);
    gait_set_vec3(L, "from", cast->from);
    gait_set_vec3(L, "to", cast->to);
    gait_set_flag(L, "hit", cast->has_hit);
    gait_set_flag(L, "capsule", cast->is_capsule);
}

static int last_trace(lua_State *L) {
    const gait_character *character = gait_check_reader(L, 1);
    if (!gait_check_reference(L, 1).host) {
        gait_raise_text(L, "only a scenario can look at an old trace, because it does not roll back");
    }
    const int32_t kind = gait_check_listed(L, 2, TRACE_NAMES, GAIT_TRACE_KINDS, "trace");
    const gait_trace_report report = gait_character_last_trace(character, (gait_trace_kind)kind);
    if (!report.has_run) {
        lua_pushnil(L);
        return 1;
    }
    lua_createtable(L, 0, 4);
    gait_set_integer(L, "tick", report.tick);
    gait_set_flag(L, "passed", !report.refusal);
    gait_set_text(L, "reason", report.refusal);
    lua_createtable(L, (int)report.cast_count, 0);
    for (uint32_t i = 0; i < report.cast_count; i++) {
        push_cast(L, &report.casts[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "rays");
    return 1;
}

const luaL_Reg gait_climbing_methods[] = {
    {"can_start_climbing", can_start_climbing},
    {"find_ledge", find_ledge},
    {"has_reached_ledge", has_reached_ledge},
    {"can_climb_down", can_climb_down},
    {"can_vault", can_vault},
    {"can_hop", can_hop},
    {"has_reached_floor", has_reached_floor},
    {"find_holds", find_holds},
    {"last_trace", last_trace},
    {NULL, NULL},
};
