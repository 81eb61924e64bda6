/* What a report needs to show the solids that move, rigid bodies among them. */
#include "tools/mover_tracks.h"

#include "files/level.h"
#include "lua/vec3.h"
#include "sim/host.h"

static int mover_poses(lua_State *L) {
    gait_world *world = gait_check_host(L, 1)->world;
    const gait_level *level = world->def.level;
    const int64_t scene_tick = world->scene.tick;
    luaL_Buffer poses;
    luaL_buffinit(L, &poses);
    gait_scene_seek(&world->scene, world->tick);
    for (uint32_t i = 0; i < level->movers.count; i++) {
        const gait_owner owner = level->movers.items[i];
        const gait_pose *pose = &gait_mover_of(&world->scene, owner)->now;
        const gait_vec3 vectors[] = {gait_pose_apply(pose, box_center(gait_solid_of(level, owner)->bounds)),
                                     gait_pose_turn(pose, v3(1, 0, 0)), gait_pose_turn(pose, v3(0, 1, 0))};
        for (size_t v = 0; v < GAIT_COUNT_OF(vectors); v++) {
            const float components[] = {(float)vectors[v].x, (float)vectors[v].y, (float)vectors[v].z};
            luaL_addlstring(&poses, (const char *)components, sizeof components);
        }
    }
    gait_scene_seek(&world->scene, scene_tick);
    luaL_pushresult(&poses);
    return 1;
}

static void append_point(lua_State *L, gait_vec3 point) {
    const double components[] = {point.x, point.y, point.z};
    for (int i = 0; i < 3; i++) {
        lua_pushinteger(L, (lua_Integer)floor(components[i] * 10 + 0.5));
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
}

static void append_box(lua_State *L, gait_vec3 half) {
    static const char CORNERS[] = "013032457476015054237276026064137175"; /* a bit for each axis */
    for (const char *corner = CORNERS; *corner; corner++) {
        const int bits = *corner - '0';
        append_point(L, v3(bits & 1 ? half.x : -half.x, bits & 2 ? half.y : -half.y, bits & 4 ? half.z : -half.z));
    }
}

static int mover_shape(lua_State *L) {
    const gait_level *level = gait_check_level(L, 1);
    const lua_Integer number = luaL_checkinteger(L, 2), most_triangles = luaL_checkinteger(L, 3);
    luaL_argcheck(L, number >= 1 && number <= level->movers.count, 2, "out of range");
    const gait_solid *solid = gait_solid_of(level, level->movers.items[number - 1]);
    const gait_vec3 center = box_center(solid->bounds), half = v3_sub(solid->bounds.max, center);
    lua_newtable(L);
    if (solid->triangles.count > most_triangles) {
        append_box(L, half);
    } else {
        for (uint32_t i = 0; i < 3 * solid->triangles.count; i++) {
            append_point(L, v3_sub(gait_stored_corner(&solid->triangles.items[i / 3], (int)(i % 3)), center));
        }
    }
    lua_pushnumber(L, v3_length(half));
    return 2;
}

void gait_open_mover_tracks(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"mover_poses", mover_poses}, {"mover_shape", mover_shape}, {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
