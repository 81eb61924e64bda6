/* A level as packed numbers, for a page to draw; scripts/meta/internal/native_play.lua describes them. */
#include "files/level.h"
#include "lua/tables.h"
#include "sim/host.h"
#include "tools/gravity_sketch.h"
#include "tools/play.h"
#include "window/surfaces.h"

#define CABLE_COLOR 0x8A6A10FFU
#define GRAVITY_COLOR 0xD66EBEB0U

enum { MOST_TRIANGLES = 1000000 };

/* Places on the stack, while a level's surfaces are gathered. */
enum { MESHES = 2, PLACINGS, MESH_BY_LOOK };

static void add_point(luaL_Buffer *buffer, gait_vec3 point) {
    const float numbers[] = {(float)point.x, (float)point.y, (float)point.z};
    luaL_addlstring(buffer, (const char *)numbers, sizeof numbers);
}

/* Returns its number among the meshes. `solid` is 0 for the still chunk. */
static lua_Integer add_mesh(lua_State *L, const gait_level *level, const gait_chunk *chunk, int32_t solid,
                            int64_t *room) {
    *room -= gait_chunk_status(chunk).triangle_count;
    if (*room < 0) {
        gait_raise_text(L, "the level has over %d triangles, which is more than the page draws", MOST_TRIANGLES);
    }
    gait_vertices vertices = {0};
    if (!gait_add_chunk_surfaces(&vertices, level, chunk, solid)) {
        gait_raise_text(L, "out of memory");
    }
    lua_pushlstring(L, (const char *)vertices.items, vertices.count * sizeof(gait_vertex));
    gait_free(NULL, vertices.items);
    const lua_Integer number = (lua_Integer)lua_rawlen(L, MESHES) + 1;
    lua_rawseti(L, MESHES, number);
    return number;
}

static void add_placing(lua_State *L, const gait_level *level, int32_t number, int64_t *room) {
    const gait_solid_report solid = gait_level_solid(level, number);
    if (solid.body || solid.gravity || solid.is_line || solid.chunk == gait_level_status(level).still) {
        return;
    }
    const char *look = lua_pushfstring(L, "%p %I", (const void *)solid.chunk, (lua_Integer)gait_look_of_solid(&solid));
    lua_Integer mesh = gait_get_integer(L, MESH_BY_LOOK, look, 0);
    mesh = mesh ? mesh : add_mesh(L, level, solid.chunk, number, room);
    lua_pushinteger(L, mesh);
    lua_rawset(L, MESH_BY_LOOK);

    lua_newtable(L);
    gait_set_integer(L, "solid", number);
    gait_set_integer(L, "mesh", mesh);
    gait_set_flag(L, "is_volume", solid.kind != GAIT_SOLID_BLOCKING);
    gait_set_flag(L, "moves", solid.moves || solid.prop);
    lua_rawseti(L, PLACINGS, (lua_Integer)lua_rawlen(L, PLACINGS) + 1);
}

static int level_surfaces(lua_State *L) {
    const gait_level *level = gait_check_level(L, 1);
    const gait_level_report contents = gait_level_status(level);
    int64_t room = MOST_TRIANGLES;
    lua_settop(L, 1);
    for (int index = MESHES; index <= MESH_BY_LOOK; index++) {
        lua_newtable(L);
    }
    add_mesh(L, level, contents.still, 0, &room);
    for (int32_t number = 1; number <= (int32_t)contents.solid_count; number++) {
        add_placing(L, level, number, &room);
    }
    lua_settop(L, PLACINGS);
    return 2;
}

/* The arguments that the next two functions share. */
typedef struct moment {
    const gait_world *world;
    const gait_level *level;
    double seconds, share;
} moment;

static moment check_moment(lua_State *L) {
    const gait_world *world = gait_check_host(L, 1)->world;
    return (moment){world, gait_world_level(world), luaL_checknumber(L, 2), luaL_checknumber(L, 3)};
}

/* A prop's course is known only tick by tick. Returns false for a solid that is absent. */
static bool find_pose(const moment *when, int32_t number, gait_transform *pose) {
    if (!gait_level_solid(when->level, number).prop) {
        *pose = gait_level_solid_pose(when->level, number, when->seconds);
        return true;
    }
    const gait_solid_poses poses = gait_world_solid_poses(when->world, number);
    *pose = (gait_transform){v3_lerp(poses.before.position, poses.now.position, when->share),
                             quat_blend(poses.before.rotation, poses.now.rotation, when->share)};
    return !poses.is_absent;
}

static int packed_poses(lua_State *L) {
    const moment when = check_moment(L);
    luaL_checktype(L, 4, LUA_TTABLE);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (lua_Integer index = 1; index <= (lua_Integer)lua_rawlen(L, 4); index++) {
        lua_rawgeti(L, 4, index);
        const int32_t number = (int32_t)lua_tointeger(L, -1);
        lua_pop(L, 1);
        gait_transform pose;
        const bool is_present = find_pose(&when, number, &pose);
        const gait_quat turn = pose.rotation;
        const float rest[] = {(float)turn.x, (float)turn.y, (float)turn.z, (float)turn.w, is_present};
        add_point(&buffer, pose.position);
        luaL_addlstring(&buffer, (const char *)rest, sizeof rest);
    }
    luaL_pushresult(&buffer);
    return 1;
}

typedef struct pen {
    luaL_Buffer *buffer;
    uint32_t color;
} pen;

static void add_line(const void *context, gait_vec3 from, gait_vec3 to) {
    const pen *with = context;
    add_point(with->buffer, from);
    add_point(with->buffer, to);
    const gait_vertex painted = gait_vertex_at(from, GAIT_UP, with->color);
    luaL_addlstring(with->buffer, (const char *)painted.color, sizeof painted.color);
}

static int level_lines(lua_State *L) {
    const moment when = check_moment(L);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    const pen cable = {&buffer, CABLE_COLOR}, gravity = {&buffer, GRAVITY_COLOR};
    const int32_t count = (int32_t)gait_level_status(when.level).solid_count;
    for (int32_t number = 1; number <= count; number++) {
        const gait_solid_report solid = gait_level_solid(when.level, number);
        gait_transform pose;
        if (!(solid.is_line || solid.gravity) || !find_pose(&when, number, &pose)) {
            continue;
        }
        const gait_line_report line = gait_level_line(when.level, number);
        for (uint32_t i = 1; i < line.corner_count; i++) {
            add_line(&cable, v3_transformed(line.corners[i - 1], pose), v3_transformed(line.corners[i], pose));
        }
        if (solid.gravity) {
            gait_sketch_gravity(&(gait_sketch){.draw_line = add_line, .context = &gravity}, &solid, pose);
        }
    }
    luaL_pushresult(&buffer);
    return 1;
}

void gait_open_level_drawing(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"level_surfaces", level_surfaces}, {"packed_poses", packed_poses}, {"level_lines", level_lines}, {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
