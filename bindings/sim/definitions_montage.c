#include "lua/vec3.h"
#include "sim/definitions.h"

static void read_key(lua_State *L, int item, void *into, void *context) {
    (void)context;
    lua_getfield(L, item, "at");
    *(gait_key *)into = (gait_key){gait_get_number(L, item, "frame", 0), gait_check_vec3(L, item + 1),
                                   gait_get_number(L, item, "yaw", 0)};
}

static gait_track keep_track(lua_State *L, int table, const char *key) {
    gait_track track;
    track.keys = gait_keep_list(L, table, key, sizeof(gait_key), read_key, NULL, &track.count);
    return track;
}

static void read_point(lua_State *L, int item, void *into, void *context) {
    (void)context;
    *(gait_track *)into = keep_track(L, item, "keys");
}

static void read_notify(lua_State *L, int item, void *into, void *context) {
    (void)context;
    *(gait_notify *)into = (gait_notify){gait_keep_text(L, gait_get_text(L, item, "name")),
                                         gait_get_number(L, item, "frame", 0), gait_get_number(L, item, "to", 0)};
}

static void read_section(lua_State *L, int item, void *into, void *context) {
    (void)context;
    *(gait_section *)into = (gait_section){gait_get_number(L, item, "frame", 0), gait_get_number(L, item, "to", 0),
                                           gait_get_index(L, item, "next")};
}

static void read_warp(lua_State *L, int item, void *into, void *context) {
    (void)context;
    *(gait_warp *)into = (gait_warp){gait_get_number(L, item, "frame", 0), gait_get_number(L, item, "to", 0),
                                     gait_get_index(L, item, "target"), gait_get_vec3(L, item, "point")};
}

/* add_montage(scope, callbacks, timeline) */
static int add_montage(lua_State *L) {
    gait_library *library = gait_library_of(L);
    const gait_scope *scope = lua_touserdata(L, 1);
    gait_montage montage = {.name = scope->name,
                            .fps = gait_get_number(L, 3, "fps", 0),
                            .length = gait_get_number(L, 3, "length", 0),
                            .rate = gait_get_number(L, 2, "rate", 1),
                            .blend_in = gait_get_number(L, 2, "blend_in", 0),
                            .blend_out = gait_get_number(L, 2, "blend_out", 0),
                            .keeps_gravity = gait_get_flag(L, 2, "gravity", false),
                            .is_airborne = gait_get_flag(L, 2, "airborne", false),
                            .root = keep_track(L, 3, "root")};
    montage.notifies = gait_keep_list(L, 3, "notifies", sizeof(gait_notify), read_notify, NULL, &montage.notify_count);
    montage.sections =
        gait_keep_list(L, 3, "sections", sizeof(gait_section), read_section, NULL, &montage.section_count);
    montage.warps = gait_keep_list(L, 3, "warps", sizeof(gait_warp), read_warp, NULL, &montage.warp_count);
    montage.points = gait_keep_list(L, 3, "points", sizeof(gait_track), read_point, NULL, &montage.point_count);
    montage.section_names = gait_keep_names(L, 3, "section_names", &montage.section_count);
    montage.target_names = gait_keep_names(L, 3, "target_names", &montage.target_count);
    montage.point_names = gait_keep_names(L, 3, "point_names", &montage.point_count);
    gait_error error;
    bool ok = gait_library_add_handler(library, &montage.handlers, gait_check_handler(L, 2, scope, NULL), &error) &&
              GAIT_PUSH(&library->allocator, library->montages.all, montage) &&
              GAIT_PUSH(&library->allocator, library->montages.names, montage.name);
    return gait_finish_definition(L, ok, &error);
}

/* hook_montage(scope, callbacks, index) */
static int hook_montage(lua_State *L) {
    gait_library *library = gait_library_of(L);
    gait_handlers *handlers = &library->montages.all.items[luaL_checkinteger(L, 3) - 1].handlers;
    gait_error error;
    bool ok = gait_library_add_handler(library, handlers, gait_check_handler(L, 2, lua_touserdata(L, 1), NULL), &error);
    return gait_finish_definition(L, ok, &error);
}

static int montage_names(lua_State *L) {
    gait_push_names(L, gait_library_of(L)->montages.names.items, gait_library_of(L)->montages.names.count);
    return 1;
}

const luaL_Reg gait_montage_definitions[] = {
    {"add_montage", add_montage}, {"hook_montage", hook_montage}, {"montage_names", montage_names}, {NULL, NULL}};
