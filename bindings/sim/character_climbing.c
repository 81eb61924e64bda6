/* The climbing traces. Each returns two hits, or nil and the reason. */
#include "lua/vec3.h"
#include "movement/floor.h"
#include "movement/traces.h"
#include "sim/character.h"
#include "sim/hit.h"

static const char *const TRACE_NAMES[GAIT_TRACE_KINDS] = {"can_start_climbing", "find_ledge", "has_reached_ledge",
                                                          "can_climb_down",     "can_vault",  "can_hop",
                                                          "has_reached_floor"};

static void push_found(lua_State *L, const gait_character *character, const gait_hit *hit) {
    gait_push_hit(L, gait_check_reference(L, 1).host, hit,
                  hit ? v3_distance(hit->point, character->state->position) : 0,
                  hit && gait_is_walkable(character, hit));
}

static int run(lua_State *L, gait_trace_kind kind, gait_trace_body *body, int direction_index) {
    gait_character *character = gait_check_reader(L, 1);
    gait_vec3 direction = lua_isnoneornil(L, direction_index) ? GAIT_ZERO : gait_check_vec3(L, direction_index);
    const gait_trace_record *record = gait_run_trace(character, kind, body, direction);
    if (!record) {
        gait_raise_text(L, "out of memory");
    }
    if (record->refusal) {
        lua_pushnil(L);
        lua_pushstring(L, record->refusal);
    } else {
        push_found(L, character, &record->hits[0]);
        push_found(L, character, &record->hits[1]);
    }
    return 2;
}

static int can_start_climbing(lua_State *L) {
    return run(L, GAIT_TRACE_WALL, gait_trace_wall, 2);
}

static int find_ledge(lua_State *L) {
    return run(L, GAIT_TRACE_LEDGE, gait_trace_ledge, 2);
}

static int has_reached_ledge(lua_State *L) {
    return run(L, GAIT_TRACE_REACHED_LEDGE, gait_trace_reached_ledge, 2);
}

static int can_climb_down(lua_State *L) {
    return run(L, GAIT_TRACE_CLIMB_DOWN, gait_trace_climb_down, 2);
}

static int can_vault(lua_State *L) {
    return run(L, GAIT_TRACE_VAULT, gait_trace_vault, 2);
}

static int can_hop(lua_State *L) {
    static const char *const WAYS[] = {"up", "down"};
    bool is_down = !lua_isnoneornil(L, 2) && gait_check_name(L, 2, WAYS, GAIT_COUNT_OF(WAYS), "way to hop");
    return run(L, GAIT_TRACE_HOP, is_down ? gait_trace_hop_down : gait_trace_hop_up, 3);
}

static int has_reached_floor(lua_State *L) {
    return run(L, GAIT_TRACE_REACHED_FLOOR, gait_trace_reached_floor, 2);
}

static int find_holds(lua_State *L) {
    static const char *const LIMBS[] = {"left_hand", "right_hand", "left_foot", "right_foot"};
    gait_character *character = gait_check_reader(L, 1);
    gait_hold holds[GAIT_COUNT_OF(LIMBS)];
    gait_find_holds(character, holds);
    lua_createtable(L, 0, GAIT_COUNT_OF(LIMBS));
    for (size_t i = 0; i < GAIT_COUNT_OF(LIMBS); i++) {
        push_found(L, character, holds[i].is_found ? &holds[i].hit : NULL);
        lua_setfield(L, -2, LIMBS[i]);
    }
    return 1;
}

static void push_cast(lua_State *L, const gait_cast *cast) {
    lua_createtable(L, 0, 4);
    gait_push_vec3(L, cast->from);
    lua_setfield(L, -2, "from");
    gait_push_vec3(L, cast->to);
    lua_setfield(L, -2, "to");
    lua_pushboolean(L, cast->has_hit);
    lua_setfield(L, -2, "hit");
    lua_pushboolean(L, cast->is_capsule);
    lua_setfield(L, -2, "capsule");
}

static int last_trace(lua_State *L) {
    const gait_character *character = gait_check_reader(L, 1);
    if (!gait_check_reference(L, 1).host) {
        gait_raise_text(L, "only a scenario can look at an old trace, because it does not roll back");
    }
    const int32_t kind = gait_check_name(L, 2, TRACE_NAMES, GAIT_TRACE_KINDS, "trace");
    if (!character->traces || !character->traces[kind].has_run) {
        lua_pushnil(L);
        return 1;
    }
    const gait_trace_record *record = &character->traces[kind];
    lua_createtable(L, 0, 4);
    lua_pushinteger(L, record->tick);
    lua_setfield(L, -2, "tick");
    lua_pushboolean(L, !record->refusal);
    lua_setfield(L, -2, "passed");
    lua_pushstring(L, record->refusal);
    lua_setfield(L, -2, "reason");
    lua_createtable(L, (int)record->cast_count, 0);
    for (uint32_t i = 0; i < record->cast_count; i++) {
        push_cast(L, &record->casts[i]);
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
