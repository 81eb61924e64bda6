/* What a benchmark prepares before the clock starts: places to stand, input, and the level's triangles for a peer. */
#include <string.h>

#include "files/level.h"
#include "gait/math.h"
#include "lua/tables.h"
#include "lua/vec3.h"
#include "movement/input.h"
#include "scene/depenetrate.h"
#include "tools/bench.h"

enum { TRIES_FOR_EACH_PLACE = 2000 };

#define GENTLE_NORMAL_Z 0.85 /* about 32 degrees */
#define CLEARANCE 10.0       /* cm; enough for a capsule's round end on such a slope */
#define SHORTEST_LEG 0.5     /* seconds on one heading */
#define LONGEST_LEG 2.0
#define SECONDS_BETWEEN_JUMPS 5.0

/* Every triangle is as likely as any other, so a level's detailed parts get the crowd and a vast empty plain does not.
 */
static bool try_place(gait_collider *collider, uint64_t *random, gait_vec3 *place) {
    const gait_stored_triangles *triangles = &collider->scene->still->triangles;
    const gait_stored_triangle *triangle = &triangles->items[(uint32_t)(gait_random(random) * triangles->count)];
    const gait_vec3 a = gait_stored_corner(triangle, 0), b = gait_stored_corner(triangle, 1);
    const gait_vec3 c = gait_stored_corner(triangle, 2);
    if (fabs(v3_normalized(v3_cross(v3_sub(b, a), v3_sub(c, a))).z) < GENTLE_NORMAL_Z) {
        return false;
    }
    const gait_vec3 on_edge = v3_lerp(b, c, gait_random(random));
    *place = v3_raised(v3_lerp(a, on_edge, sqrt(gait_random(random))), CLEARANCE);
    return place->z > collider->scene->kill_z && gait_fits(collider, *place);
}

static int standing_places(lua_State *L) {
    const gait_level *level = gait_check_level(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    const size_t wanted = (uint16_t)gait_get_integer(L, 2, "count", 1);
    uint64_t random = (uint64_t)gait_get_integer(L, 2, "seed", 1);
    gait_vec3 *places = lua_newuserdatauv(L, wanted * sizeof *places, 0);
    gait_scene scene;
    gait_collider collider = {.scene = &scene,
                              .radius = gait_get_number(L, 2, "radius", 0),
                              .half_height = gait_get_number(L, 2, "half_height", 0)};
    const bool has_scene = gait_scene_init(&scene, NULL, level, 1);
    size_t found = 0;
    for (int tries = 0;
         has_scene && level->still->triangles.count > 0 && found < wanted && tries < TRIES_FOR_EACH_PLACE;) {
        const bool fits = try_place(&collider, &random, &places[found]);
        found += fits;
        tries = fits ? 0 : tries + 1;
    }
    gait_collider_free(&collider);
    gait_scene_free(&scene);
    lua_createtable(L, (int)found, 0);
    for (size_t i = 0; i < found; i++) {
        gait_push_vec3(L, places[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int wandering_input(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    const size_t count = (uint16_t)gait_get_integer(L, 1, "characters", 1);
    const size_t ticks = (uint32_t)gait_get_integer(L, 1, "ticks", 1), size = count * ticks * sizeof(gait_input);
    const double dt = 1 / gait_get_number(L, 1, "tick_rate", 60);
    uint64_t random = (uint64_t)gait_get_integer(L, 1, "seed", 1);
    luaL_Buffer buffer;
    char *bytes = luaL_buffinitsize(L, &buffer, size);
    for (size_t character = 0; character < count; character++) {
        double yaw = 0, leg_left = 0;
        for (size_t tick = 0; tick < ticks; tick++) {
            if (leg_left <= 0) {
                yaw = 360 * gait_random(&random);
                leg_left = SHORTEST_LEG + (LONGEST_LEG - SHORTEST_LEG) * gait_random(&random);
            }
            leg_left -= dt;
            const bool jumps = gait_random(&random) < dt / SECONDS_BETWEEN_JUMPS;
            const gait_input input = gait_quantize_input(1, 0, yaw, 0, jumps ? GAIT_BUTTON_JUMP : 0);
            memcpy(bytes + (tick * count + character) * sizeof input, &input, sizeof input);
        }
    }
    luaL_pushresultsize(&buffer, size);
    return 1;
}

static int packed_triangles(lua_State *L) {
    const gait_stored_triangles *triangles = &gait_check_level(L, 1)->still->triangles;
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (uint32_t i = 0; i < triangles->count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            const gait_vec3 point = gait_stored_corner(&triangles->items[i], corner);
            const float floats[3] = {(float)point.x, (float)point.y, (float)point.z};
            luaL_addlstring(&buffer, (const char *)floats, sizeof floats);
        }
    }
    luaL_pushresult(&buffer);
    return 1;
}

void gait_open_bench_workload(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"standing_places", standing_places},
                                         {"wandering_input", wandering_input},
                                         {"packed_triangles", packed_triangles},
                                         {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
