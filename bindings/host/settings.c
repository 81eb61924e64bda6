/* Unreal ini files, for a host. The values are copied out, so that the settings hold no VM. */
#include <string.h>

#include "host/loading.h"
#include "host/policies.h"
#include "lua/tables.h"

struct gait_lua_settings {
    gait_allocator allocator;
    gait_arena arena; /* owns what the report points to */
    gait_lua_settings_report report;
};

typedef struct settings_request {
    const gait_lua_settings_def *def;
    gait_lua_settings *settings;
} settings_request;

static void *allocate(lua_State *L, gait_arena *arena, size_t count, size_t item_size) {
    void *items = gait_arena_allocate(arena, count, item_size);
    if (!items) {
        gait_raise_text(L, "out of memory");
    }
    return items;
}

static const char *keep_text(lua_State *L, gait_arena *arena, const char *text) {
    return text ? memcpy(allocate(L, arena, strlen(text) + 1, 1), text, strlen(text) + 1) : NULL;
}

/* From the value on top of the stack. */
static gait_entry keep_entry(lua_State *L, gait_arena *arena, const char *key) {
    switch (lua_type(L, -1)) {
    case LUA_TBOOLEAN:
        return gait_boolean_entry(key, lua_toboolean(L, -1));
    case LUA_TNUMBER:
        return gait_number_entry(key, lua_tonumber(L, -1));
    case LUA_TSTRING:
        return gait_text_entry(key, keep_text(L, arena, lua_tostring(L, -1)));
    default:
        return gait_vec3_entry(key, gait_check_vec3(L, lua_gettop(L)));
    }
}

static void keep_params(lua_State *L, int table, gait_lua_settings *settings) {
    lua_getfield(L, table, "params");
    const uint32_t count = (uint32_t)lua_rawlen(L, -1);
    gait_entry *params = allocate(L, &settings->arena, count, sizeof *params);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        const char *name = keep_text(L, &settings->arena, gait_get_text(L, -1, "name"));
        lua_getfield(L, -1, "value");
        params[i] = keep_entry(L, &settings->arena, name);
        lua_pop(L, 2);
    }
    lua_pop(L, 1);
    settings->report.params = params;
    settings->report.param_count = count;
}

static void keep_ignored_channels(lua_State *L, int table, gait_lua_settings *settings) {
    lua_getfield(L, table, "ignored_channels");
    const uint32_t count = (uint32_t)lua_rawlen(L, -1);
    const char **names = (const char **)allocate(L, &settings->arena, count, sizeof *names);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        names[i] = keep_text(L, &settings->arena, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    settings->report.ignored_channels = (gait_names){names, count};
}

static int load_settings(lua_State *L) {
    const settings_request *request = lua_touserdata(L, 2);
    gait_lua_settings *settings = request->settings;
    lua_getfield(L, 1, "settings");
    gait_push_names(L, request->def->ini_files.items, request->def->ini_files.count);
    gait_push_names(L, request->def->classes.items, request->def->classes.count);
    lua_call(L, 2, 1);
    const int table = lua_gettop(L);
    keep_params(L, table, settings);
    keep_ignored_channels(L, table, settings);
    settings->report.body_channel = keep_text(L, &settings->arena, gait_get_text(L, table, "body_channel"));
    settings->report.gravity_z = gait_get_number(L, table, "gravity_z", 0);
    lua_getfield(L, table, "snapshots");
    gait_get_policies(L, lua_gettop(L), settings->report.tiers);
    settings->report.remote_mode = gait_get_remote_mode(L, lua_gettop(L));
    return 0;
}

static bool are_all_given(gait_names names) {
    for (uint32_t i = 0; i < names.count; i++) {
        if (!names.items || !names.items[i]) {
            return false;
        }
    }
    return true;
}

gait_lua_settings_def gait_default_lua_settings_def(void) {
    return (gait_lua_settings_def){0};
}

gait_lua_settings *gait_lua_settings_create(const gait_lua_settings_def *def, gait_error *error) {
    if (!def || !are_all_given(def->ini_files) || !are_all_given(def->classes)) {
        gait_fail(error, "settings need a def, with no NULL among its files and classes");
        return NULL;
    }
    gait_lua_settings *settings = gait_allocate(def->allocator, 1, sizeof *settings);
    if (!settings) {
        gait_fail_memory(error);
        return NULL;
    }
    settings->allocator = def->allocator ? *def->allocator : (gait_allocator){0};
    settings->arena.allocator = &settings->allocator;
    if (!gait_run_loader(def->allocator, def->messages, load_settings, &(settings_request){def, settings}, error)) {
        gait_lua_settings_destroy(settings);
        return NULL;
    }
    return settings;
}

void gait_lua_settings_destroy(gait_lua_settings *settings) {
    if (settings) {
        const gait_allocator allocator = settings->allocator;
        gait_arena_free(&settings->arena);
        gait_free(&allocator, settings);
    }
}

gait_lua_settings_report gait_lua_settings_values(const gait_lua_settings *settings) {
    return settings ? settings->report : (gait_lua_settings_report){0};
}
