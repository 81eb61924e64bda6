/* Timing what is not a tick: a rollback, and building a level's tree. */
#include <string.h>

#include "benchmarks.h"
#include "files/level.h"
#include "gait/system.h"
#include "scene/level.h"
#include "sim/host.h"

static int time_rollbacks(lua_State *L) {
    gait_world *world = gait_check_host(L, 1)->world;
    const lua_Integer repeats = luaL_checkinteger(L, 2);
    const size_t size = gait_world_saved_size(world);
    void *saved = lua_newuserdatauv(L, size, 0), *copy = lua_newuserdatauv(L, size, 0);
    gait_error error;
    const double start = gait_clock_seconds();
    for (lua_Integer i = 0; i < repeats; i++) {
        gait_world_save(world, saved);
        if (!gait_world_restore(world, saved, &error)) {
            gait_raise(L, &error);
        }
    }
    const double middle = gait_clock_seconds();
    void *(*volatile copy_bytes)(void *, const void *, size_t) = memcpy; /* or the compiler drops the repeats */
    for (lua_Integer i = 0; i < repeats; i++) {
        copy_bytes(copy, saved, size);
        copy_bytes(saved, copy, size);
    }
    lua_pushnumber(L, middle - start);
    lua_pushnumber(L, gait_clock_seconds() - middle);
    lua_pushinteger(L, gait_library_status(gait_world_library(world)).state.block_size);
    return 3;
}

static bool copy_triangles(gait_level *level, const gait_stored_triangles *triangles, gait_error *error) {
    bool ok = gait_level_add_solid(level, &(gait_solid_def){0}, error);
    for (uint32_t i = 0; ok && i < triangles->count; i++) {
        const gait_stored_triangle *stored = &triangles->items[i];
        const gait_vec3 corners[] = {gait_stored_corner(stored, 0), gait_stored_corner(stored, 1),
                                     gait_stored_corner(stored, 2)};
        ok = gait_level_add_triangles(level, corners, 3, (const uint32_t[]){0, 1, 2}, 1, error);
    }
    return ok;
}

static int time_tree(lua_State *L) {
    const gait_level *original = gait_check_level(L, 1);
    gait_error error;
    gait_level *level = gait_level_create(NULL, &error);
    bool ok = level && copy_triangles(level, &original->still->triangles, &error);
    const double start = gait_clock_seconds();
    ok = ok && gait_level_finish(level, &error);
    const double seconds = gait_clock_seconds() - start;
    const size_t kept = ok ? level->still->triangles.capacity * sizeof(gait_stored_triangle) +
                                 level->still->tree.capacity * sizeof(gait_bvh_node)
                           : 0;
    gait_level_destroy(level);
    if (!ok) {
        gait_raise(L, &error);
    }
    lua_pushnumber(L, seconds);
    lua_pushinteger(L, (lua_Integer)kept);
    return 2;
}

void gait_open_bench_costs(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"time_rollbacks", time_rollbacks}, {"time_tree", time_tree}, {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
