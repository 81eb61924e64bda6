/* The search of gait/explore.h, for `gait explore`. */
#include "tools/explore.h"

#include "lua/tables.h"
#include "lua/vec3.h"
#include "sim/host.h"
#include "sim/lists.h"

#define EXPLORER_TYPE "gait.explorer"

typedef struct search {
    gait_explorer *explorer;
    gait_pool *pool;
    gait_names buttons;
} search;

static search *check_search(lua_State *L) {
    search *self = luaL_checkudata(L, 1, EXPLORER_TYPE);
    luaL_argcheck(L, self->explorer, 1, "is closed");
    return self;
}

static int close_search(lua_State *L) {
    search *self = luaL_checkudata(L, 1, EXPLORER_TYPE);
    gait_explorer_destroy(self->explorer);
    gait_pool_destroy(self->pool);
    *self = (search){0};
    return 0;
}

/* explorer { worlds, seed, budget, unused_buttons, avoided, most_bytes, plays_at_random }. Close it before its worlds.
 */
static int create(lua_State *L) {
    gait_world *worlds[GAIT_MAX_THREADS];
    gait_explorer_def def = {.worlds = worlds,
                             .seed = (uint64_t)gait_get_integer(L, 1, "seed", 1),
                             .budget = gait_get_integer(L, 1, "budget", 0),
                             .unused_buttons = (uint64_t)gait_get_integer(L, 1, "unused_buttons", 0),
                             .most_bytes = (size_t)gait_get_integer(L, 1, "most_bytes", 0),
                             .plays_at_random = gait_get_flag(L, 1, "plays_at_random", false)};
    lua_getfield(L, 1, "avoided");
    const size_t avoided_count = lua_rawlen(L, -1);
    const char **avoided = (const char **)lua_newuserdatauv(L, avoided_count * sizeof *avoided, 0);
    for (size_t i = 0; i < avoided_count; i++) {
        lua_rawgeti(L, -2, (lua_Integer)i + 1);
        avoided[i] = luaL_checkstring(L, -1);
        lua_pop(L, 1);
    }
    def.avoided = (gait_names){avoided, (uint32_t)avoided_count};
    lua_getfield(L, 1, "worlds");
    while (def.world_count < GAIT_MAX_THREADS && lua_rawgeti(L, -1, def.world_count + 1) != LUA_TNIL) {
        worlds[def.world_count++] = gait_check_host(L, -1)->world;
        lua_pop(L, 1);
    }
    search *self = lua_newuserdatauv(L, sizeof *self, 0);
    *self = (search){0};
    luaL_setmetatable(L, EXPLORER_TYPE);
    gait_error error;
    if (def.world_count > 1) {
        def.run_jobs = gait_pool_run;
        def.jobs_context = self->pool = gait_pool_create(NULL, def.world_count - 1, &error);
    }
    if ((def.run_jobs && !self->pool) || !(self->explorer = gait_explorer_create(&def, &error))) {
        return gait_return_error(L, &error);
    }
    self->buttons = gait_library_status(gait_world_library(worlds[0])).buttons;
    return 1;
}

static int push_outcome(lua_State *L, bool (*work)(gait_explorer *, gait_error *)) {
    gait_error error;
    lua_pushboolean(L, true);
    return work(check_search(L)->explorer, &error) ? 1 : gait_return_error(L, &error);
}

static int run_round(lua_State *L) {
    return push_outcome(L, gait_explorer_search);
}

static int conclude(lua_State *L) {
    return push_outcome(L, gait_explorer_conclude);
}

static int status(lua_State *L) {
    const gait_explorer_report report = gait_explorer_status(check_search(L)->explorer);
    lua_newtable(L);
    gait_set_integer(L, "ticks", report.ticks);
    gait_set_integer(L, "cells", report.cell_count);
    gait_set_integer(L, "places", report.place_count);
    gait_set_integer(L, "unsettled", report.unsettled_count);
    gait_set_number(L, "cell_size", report.cell_size);
    return 1;
}

static void set_position(lua_State *L, gait_vec3 position) {
    gait_push_vec3(L, position);
    lua_setfield(L, -2, "position");
}

static void set_flag(lua_State *L, const char *name, bool flag) {
    lua_pushboolean(L, flag);
    lua_setfield(L, -2, name);
}

static void push_stretch(lua_State *L, const search *self, gait_stretch stretch) {
    lua_newtable(L);
    gait_set_integer(L, "ticks", stretch.ticks);
    gait_set_integer(L, "yaw", stretch.yaw);
    gait_set_integer(L, "pitch", stretch.pitch);
    gait_set_integer(L, "forward", stretch.forward);
    lua_newtable(L);
    for (uint32_t i = 0; i < self->buttons.count; i++) {
        if (stretch.buttons >> i & 1) {
            set_flag(L, self->buttons.items[i], true);
        }
    }
    lua_setfield(L, -2, "buttons");
}

static int findings(lua_State *L) {
    static const char *const KINDS[] = {"trigger", "start", "trap", "fall", "error"};
    const search *self = check_search(L);
    lua_newtable(L);
    for (uint32_t i = 0; i < gait_explorer_status(self->explorer).finding_count; i++) {
        const gait_discovery finding = gait_explorer_discovery(self->explorer, i);
        lua_newtable(L);
        gait_set_text(L, "kind", KINDS[finding.kind]);
        gait_set_text(L, "text", finding.text);
        gait_set_integer(L, "ticks", finding.ticks);
        set_flag(L, "is_reached", finding.is_reached);
        set_position(L, finding.position);
        lua_newtable(L);
        for (uint32_t at = 0; at < finding.stretch_count; at++) {
            push_stretch(L, self, finding.route[at]);
            lua_rawseti(L, -2, at + 1);
        }
        lua_setfield(L, -2, "route");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int places(lua_State *L) {
    const gait_explorer *explorer = check_search(L)->explorer;
    lua_newtable(L);
    for (uint32_t i = 0; i < gait_explorer_status(explorer).place_count; i++) {
        const gait_reached_place place = gait_explorer_place(explorer, i);
        lua_createtable(L, 0, 3);
        set_position(L, place.position);
        gait_set_integer(L, "ticks", place.ticks);
        set_flag(L, "leads_back", place.leads_back);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

void gait_open_explore(lua_State *L) {
    static const luaL_Reg METHODS[] = {
        {"search", run_round}, {"conclude", conclude},    {"status", status},     {"findings", findings},
        {"places", places},    {"__close", close_search}, {"__gc", close_search}, {NULL, NULL}};
    gait_register_userdata(L, EXPLORER_TYPE, METHODS);
    lua_pushcfunction(L, create);
    lua_setfield(L, -2, "explorer");
}
