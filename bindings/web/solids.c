#include "web/solids.h"

#include "files/level.h"
#include "gait/vectors.h"
#include "lua/tables.h"
#include "sim/host.h"

static void add_point(luaL_Buffer *floats, gait_vec3 point) {
    const float components[] = {(float)point.x, (float)point.y, (float)point.z};
    luaL_addlstring(floats, (const char *)components, sizeof components);
}

static void add_pose(luaL_Buffer *doubles, gait_transform pose) {
    luaL_addlstring(doubles, (const char *)&pose, sizeof pose);
}

static void set_result(lua_State *L, const char *key, luaL_Buffer *buffer) {
    luaL_pushresult(buffer);
    lua_setfield(L, -2, key);
}

static void push_chunk(lua_State *L, const gait_chunk *chunk) {
    const uint32_t count = gait_chunk_status(chunk).triangle_count;
    luaL_Buffer buffer;
    lua_newtable(L);
    luaL_buffinit(L, &buffer);
    for (uint32_t i = 0; i < count; i++) {
        const gait_face face = gait_chunk_face(chunk, i);
        for (int corner = 0; corner < 3; corner++) {
            add_point(&buffer, face.corners[corner]);
        }
    }
    set_result(L, "triangles", &buffer);
    luaL_buffinit(L, &buffer);
    for (uint32_t i = 0; i < count; i++) {
        const int32_t solid = gait_chunk_face(chunk, i).solid;
        luaL_addlstring(&buffer, (const char *)&solid, sizeof solid);
    }
    set_result(L, "owners", &buffer);
}

/* The stack's places while solids are listed. */
enum { CHUNKS = 2, CHUNK_INDICES, SOLIDS };

/* Counted from 0. Adds it to the list the first time. */
static lua_Integer index_of_chunk(lua_State *L, const gait_chunk *chunk) {
    const bool is_known = lua_rawgetp(L, CHUNK_INDICES, chunk) != LUA_TNIL;
    const lua_Integer index = is_known ? lua_tointeger(L, -1) : (lua_Integer)lua_rawlen(L, CHUNKS);
    lua_pop(L, 1);
    if (!is_known) {
        push_chunk(L, chunk);
        lua_rawseti(L, CHUNKS, index + 1);
        lua_pushinteger(L, index);
        lua_rawsetp(L, CHUNK_INDICES, chunk);
    }
    return index;
}

static bool can_move(const gait_solid_report *solid) {
    return solid->moves || solid->prop || solid->body;
}

static void push_solid(lua_State *L, const gait_level *level, int32_t number) {
    static const char *const KINDS[] = {[GAIT_SOLID_BLOCKING] = "blocking",
                                        [GAIT_SOLID_WATER] = "water",
                                        [GAIT_SOLID_TRIGGER] = "trigger",
                                        [GAIT_SOLID_MARKER] = "marker"};
    const gait_solid_report solid = gait_level_solid(level, number);
    const gait_line_report line = gait_level_line(level, number);
    lua_newtable(L);
    gait_set_text(L, "kind", KINDS[solid.kind]);
    gait_set_text(L, "name", solid.name);
    gait_set_flag(L, "moves", can_move(&solid));
    gait_set_integer(L, "chunk", index_of_chunk(L, solid.chunk));
    gait_push_names(L, solid.tags.items, solid.tags.count);
    lua_setfield(L, -2, "tags");
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (uint32_t i = 0; i < line.corner_count; i++) {
        add_point(&buffer, line.corners[i]);
    }
    set_result(L, "line", &buffer);
    luaL_buffinit(L, &buffer);
    add_pose(&buffer, gait_level_solid_pose(level, number, 0));
    set_result(L, "pose", &buffer);
}

static int list_solids(lua_State *L) {
    const gait_level *level = gait_check_level(L, 1);
    const gait_level_report contents = gait_level_status(level);
    lua_settop(L, 1);
    for (int index = CHUNKS; index <= SOLIDS; index++) {
        lua_newtable(L);
    }
    index_of_chunk(L, contents.still);
    for (int32_t number = 1; number <= (int32_t)contents.solid_count; number++) {
        push_solid(L, level, number);
        lua_rawseti(L, SOLIDS, number);
    }
    lua_pushvalue(L, CHUNKS);
    return 2;
}

static int list_moving_solids(lua_State *L) {
    const gait_level *level = gait_check_level(L, 1);
    const int32_t solid_count = (int32_t)gait_level_status(level).solid_count;
    lua_newtable(L);
    for (int32_t number = 1, count = 0; number <= solid_count; number++) {
        const gait_solid_report solid = gait_level_solid(level, number);
        if (can_move(&solid)) {
            lua_pushinteger(L, number);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static int solid_poses(lua_State *L) {
    const gait_world *world = gait_check_host(L, 1)->world;
    luaL_checktype(L, 2, LUA_TTABLE);
    const double share = luaL_checknumber(L, 3);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, 2); i++) {
        lua_rawgeti(L, 2, i);
        const int32_t number = (int32_t)lua_tointeger(L, -1);
        lua_pop(L, 1);
        const gait_solid_poses poses = gait_world_solid_poses(world, number);
        if (!poses.is_absent) {
            luaL_addlstring(&buffer, (const char *)&(double){number}, sizeof(double));
            add_pose(&buffer, (gait_transform){v3_lerp(poses.before.position, poses.now.position, share),
                                               quat_blend(poses.before.rotation, poses.now.rotation, share)});
        }
    }
    luaL_pushresult(&buffer);
    return 1;
}

static int cast_ray(lua_State *L) {
    gait_world *world = gait_check_host(L, 1)->world;
    const gait_ray ray = {.from = gait_check_vec3(L, 2), .to = gait_check_vec3(L, 3)};
    const gait_surface_hit hit = gait_world_cast_ray(world, &ray);
    if (!hit.found) {
        return 0;
    }
    lua_newtable(L);
    gait_set_vec3(L, "point", hit.point);
    gait_set_vec3(L, "normal", hit.normal);
    gait_set_number(L, "distance", hit.distance);
    gait_set_flag(L, "walkable", hit.walkable);
    gait_set_text(L, "name", gait_world_name_at(world, hit.detail.anchor));
    return 1;
}

void gait_open_solids(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"solids", list_solids},
                                         {"moving_solids", list_moving_solids},
                                         {"solid_poses", solid_poses},
                                         {"cast_ray", cast_ray},
                                         {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
