/* The timed loop. The clock covers what a host does each tick: hand over input, step, and take the events. */
#include "tools/bench.h"

#include <string.h>

#include "gait/system.h"
#include "movement/drive.h"
#include "sim/host.h"
#include "world/task_input.h"

typedef struct track {
    gait_vec3 spawn, last;
} track;

typedef struct tally {
    double distance; /* cm, horizontal */
    double grounded_ticks, events, respawns;
} tally;

static void count_event(void *context, gait_character_id character, const gait_event *event) {
    (void)character, (void)event;
    ((tally *)context)->events++;
}

/* `inputs` holds one unaligned gait_input for each character, or is NULL. */
static bool run_tick(gait_world *world, const char *inputs, tally *work, gait_error *error) {
    for (uint32_t i = 0; inputs && i < world->characters.count; i++) {
        memcpy(&world->characters.items[i]->next_input, inputs + i * sizeof(gait_input), sizeof(gait_input));
    }
    bool ok = gait_world_step(world, error);
    gait_world_take_events(world, count_event, work);
    return ok;
}

static bool tally_and_respawn(gait_world *world, track *tracks, tally *work, gait_error *error) {
    for (uint32_t i = 0; i < world->characters.count; i++) {
        gait_character *character = world->characters.items[i];
        work->distance += v3_length(v3_flat(v3_sub(character->state->position, tracks[i].last)));
        work->grounded_ticks += character->state->grounded;
        if (character->state->fell_out) {
            work->respawns++;
            gait_world_open(world);
            gait_teleport(character, tracks[i].spawn);
            if (!gait_world_close(world, character, error)) {
                return false;
            }
        }
        tracks[i].last = character->state->position;
    }
    return true;
}

/* What each character was given in the last tick, with what its tasks supplied. */
static void record_inputs(const gait_world *world, char *inputs) {
    for (uint32_t i = 0; i < world->characters.count; i++) {
        gait_character *character = world->characters.items[i];
        const bool has_tree = gait_tree_in(character->actor.logic, character->state) != NULL;
        const gait_input input =
            has_tree ? gait_input_with_tasks(character, gait_tree_run_in(character->actor.logic, character->state))
                     : character->next_input;
        memcpy(inputs + i * sizeof input, &input, sizeof input);
    }
}

static void set_number(lua_State *L, const char *key, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, key);
}

static int time_ticks(lua_State *L) {
    gait_world *world = ((gait_host *)gait_check_object(L, 1, GAIT_LUA_WORLD))->world;
    luaL_argcheck(L, world, 1, "the world is closed");
    const lua_Integer ticks = luaL_checkinteger(L, 2);
    luaL_argcheck(L, ticks > 0 && ticks <= INT32_MAX, 2, "out of range");
    size_t input_size;
    const char *inputs = luaL_optlstring(L, 3, NULL, &input_size);
    const size_t count = world->characters.count, tick_size = count * sizeof(gait_input);
    luaL_argcheck(L, !inputs || input_size == (size_t)ticks * tick_size, 3, "made for another crowd or duration");

    char *recording = lua_toboolean(L, 4) ? lua_newuserdatauv(L, (size_t)ticks * tick_size, 0) : NULL;
    track *tracks = lua_newuserdatauv(L, count * sizeof *tracks, 0);
    for (size_t i = 0; i < count; i++) {
        tracks[i].spawn = tracks[i].last = world->characters.items[i]->state->position;
    }
    tally work = {0};
    gait_error error;
    lua_newtable(L);
    lua_createtable(L, (int)ticks, 0);
    for (lua_Integer tick = 0; tick < ticks; tick++) {
        const double start = gait_clock_seconds();
        const bool ok = run_tick(world, inputs ? inputs + (size_t)tick * tick_size : NULL, &work, &error);
        lua_pushnumber(L, gait_clock_seconds() - start);
        lua_rawseti(L, -2, tick + 1);
        if (recording) {
            record_inputs(world, recording + (size_t)tick * tick_size);
        }
        if (!ok || !tally_and_respawn(world, tracks, &work, &error)) {
            return gait_return_error(L, &error);
        }
    }
    lua_setfield(L, -2, "seconds");
    if (recording) {
        lua_pushlstring(L, recording, (size_t)ticks * tick_size);
        lua_setfield(L, -2, "input");
    }
    set_number(L, "distance", work.distance);
    set_number(L, "grounded_ticks", work.grounded_ticks);
    set_number(L, "events", work.events);
    set_number(L, "respawns", work.respawns);
    return 1;
}

void gait_open_bench(lua_State *L) {
    lua_pushcfunction(L, time_ticks);
    lua_setfield(L, -2, "time_ticks");
    lua_pushinteger(L, sizeof(gait_input));
    lua_setfield(L, -2, "input_size");
    gait_open_bench_workload(L);
}
