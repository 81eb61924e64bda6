#include "files/level.h"

#include <lauxlib.h>
#include <string.h>

#include "files/level_tables.h"
#include "lua/tables.h"
#include "lua/vec3.h"

#define LEVEL_TYPE "gait.level"

typedef struct level_handle {
    gait_level *level;
    bool is_finished;
} level_handle;

static gait_level *check_stage(lua_State *L, int index, bool is_finished) {
    const level_handle *handle = luaL_checkudata(L, index, LEVEL_TYPE);
    luaL_argexpected(L, handle->level && handle->is_finished == is_finished, index,
                     is_finished ? "finished level" : "unfinished level");
    return handle->level;
}

gait_level *gait_check_level(lua_State *L, int index) {
    return check_stage(L, index, true);
}

gait_level *gait_take_level(lua_State *L, int index) {
    gait_level *level = gait_check_level(L, index);
    ((level_handle *)lua_touserdata(L, index))->level = NULL;
    return level;
}

static gait_level *check_unfinished(lua_State *L) {
    return check_stage(L, 1, false);
}

/* Returns true to Lua, or nil and the message. */
static int push_outcome(lua_State *L, bool ok, const gait_error *error) {
    if (ok) {
        lua_pushboolean(L, true);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, error->message);
    return 2;
}

/* Gathers a reader's notes as { kind, text }. An error must not pass through the reader, so it waits on the stack. */
typedef struct note_list {
    lua_State *L;
    gait_note_kind kind;
    const char *text;
    bool has_failed;
} note_list;

static int append_note(lua_State *L) {
    static const char *const KINDS[] = {"read", "left out", "warning"};
    const note_list *notes = lua_touserdata(L, 2);
    lua_createtable(L, 0, 2);
    gait_set_text(L, "kind", KINDS[notes->kind]);
    gait_set_text(L, "text", notes->text);
    lua_rawseti(L, 1, (lua_Integer)lua_rawlen(L, 1) + 1);
    return 0;
}

static void take_note(void *context, gait_note_kind kind, const char *text) {
    note_list *notes = context;
    if (!notes->has_failed) {
        notes->kind = kind;
        notes->text = text;
        lua_pushcfunction(notes->L, append_note);
        lua_pushvalue(notes->L, -2);
        lua_pushlightuserdata(notes->L, notes);
        notes->has_failed = lua_pcall(notes->L, 2, 0, 0) != LUA_OK;
    }
}

/* Pushes the list, which must stay on top while the file is read. */
static gait_notes begin_notes(lua_State *L, note_list *notes) {
    luaL_checkstack(L, 4, "a reader's notes");
    lua_newtable(L);
    *notes = (note_list){.L = L};
    return (gait_notes){take_note, notes};
}

/* Returns the notes to Lua, or nil and the message. */
static int push_reading(lua_State *L, bool ok, const note_list *notes, const gait_error *error) {
    if (notes->has_failed) {
        return lua_error(L);
    }
    return ok ? 1 : push_outcome(L, false, error);
}

/* level(classes): those of a map's entities that are to be props. */
static int new_level(lua_State *L) {
    lua_settop(L, 1);
    level_handle *handle = lua_newuserdatauv(L, sizeof *handle, 1);
    lua_createtable(L, 0, 1);
    lua_pushvalue(L, 1);
    lua_setfield(L, -2, "classes");
    lua_setiuservalue(L, -2, 1);
    *handle = (level_handle){0};
    luaL_setmetatable(L, LEVEL_TYPE);
    gait_error error;
    handle->level = gait_level_create(&gait_vm_of(L)->blocks.allocator, &error);
    return handle->level && gait_level_allow_paths(handle->level, &error) ? 1 : push_outcome(L, false, &error);
}

static int collect_level(lua_State *L) {
    level_handle *handle = luaL_checkudata(L, 1, LEVEL_TYPE);
    if (handle->level) {
        gait_level_destroy(handle->level);
        handle->level = NULL;
    }
    return 0;
}

/* Adds the prop that the solid's definition has, if any. False, with the error, if that fails. */
static bool add_prop_of(lua_State *L, int index, gait_solid_def *solid, gait_error *error) {
    if (lua_getfield(L, index, "prop") == LUA_TNIL) {
        return true;
    }
    gait_level_prop_def def = gait_check_level_prop_def(L, lua_gettop(L));
    def.name = solid->name;
    solid->prop = gait_level_add_prop(check_unfinished(L), &def, error);
    return solid->prop != 0;
}

static int add_solid(lua_State *L) {
    gait_level *level = check_unfinished(L);
    gait_solid_def def = gait_check_solid_def(L, 2);
    gait_error error;
    return push_outcome(L, add_prop_of(L, 2, &def, &error) && gait_level_add_solid(level, &def, &error), &error);
}

typedef bool geometry_adder(gait_level *level, const gait_vec3 *vertices, uint32_t vertex_count,
                            const uint32_t *indices, uint32_t triangle_count, gait_error *error);

static int add_placed(lua_State *L, geometry_adder *add) {
    gait_level *level = check_unfinished(L);
    const gait_lua_triangles *mesh = gait_check_triangles(L, 2);
    gait_file_placement placement = gait_check_placement(L, 3);
    gait_vec3 *vertices = lua_newuserdatauv(L, mesh->vertex_count * sizeof *vertices, 0);
    memcpy(vertices, mesh->vertices, mesh->vertex_count * sizeof *vertices);
    gait_error error;
    const bool ok = gait_place_points(placement, vertices, mesh->vertex_count, &error) &&
                    add(level, vertices, mesh->vertex_count, mesh->indices, mesh->triangle_count, &error);
    return push_outcome(L, ok, &error);
}

static int add_hull(lua_State *L) {
    return add_placed(L, gait_level_add_hull);
}

/* The same corners and triangles as loader.level.hulls gives a box, without a table for each. */
static int add_box(lua_State *L) {
    static const uint32_t TRIANGLES[] = {0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6,
                                         3, 0, 4, 3, 4, 7, 0, 2, 1, 4, 5, 6, 0, 3, 2, 4, 6, 7};
    gait_level *level = check_unfinished(L);
    const gait_vec3 min = gait_check_vec3(L, 2), max = gait_check_vec3(L, 3);
    gait_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = v3((i + 1) & 2 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z);
    }
    gait_error error;
    return push_outcome(L, gait_level_add_hull(level, corners, 8, TRIANGLES, GAIT_COUNT_OF(TRIANGLES) / 3, &error),
                        &error);
}

static int add_sphere(lua_State *L) {
    gait_level *level = check_unfinished(L);
    const gait_vec3 center = gait_check_vec3(L, 3);
    const double radius = luaL_checknumber(L, 4);
    gait_solid_def def = gait_check_solid_def(L, 2);
    gait_error error;
    return push_outcome(
        L, add_prop_of(L, 2, &def, &error) && gait_level_add_sphere(level, &def, center, radius, &error), &error);
}

static int add_triangles(lua_State *L) {
    return add_placed(L, gait_level_add_triangles);
}

static int add_line(lua_State *L) {
    gait_level *level = check_unfinished(L);
    const gait_lua_triangles *points = gait_check_triangles(L, 2);
    const gait_line_def def = {.points = points->vertices,
                               .point_count = points->vertex_count,
                               .is_smooth = lua_toboolean(L, 3),
                               .is_closed = lua_toboolean(L, 4)};
    gait_error error;
    return push_outcome(L, gait_level_add_line_through(level, &def, &error), &error);
}

/* A list of strings under a key of a table, or nothing. What the result points to is left on the stack. */
static gait_names check_patterns(lua_State *L, int index, const char *key) {
    if (lua_getfield(L, index, key) == LUA_TNIL) {
        return (gait_names){0};
    }
    const uint32_t count = (uint32_t)luaL_len(L, -1);
    const char **items = lua_newuserdatauv(L, count * sizeof *items, 0);
    for (uint32_t i = 0; i < count; i++) {
        luaL_argexpected(L, lua_rawgeti(L, -2, (lua_Integer)i + 1) == LUA_TSTRING, index, "lists of strings");
        items[i] = lua_tostring(L, -1);
        lua_pop(L, 1);
    }
    return (gait_names){items, count};
}

static int add_mesh_file(lua_State *L) {
    gait_level *level = check_unfinished(L);
    gait_mesh_def def = gait_default_mesh_def();
    def.path = luaL_checkstring(L, 2);
    def.placement = gait_check_placement(L, 3);
    def.filter.only = check_patterns(L, 3, "only");
    def.filter.except = check_patterns(L, 3, "except");
    def.rules = gait_check_node_rules(L, 3, &def.rule_count);
    note_list notes;
    def.notes = begin_notes(L, &notes);
    gait_error error;
    return push_reading(L, gait_level_add_mesh(level, &def, &error), &notes, &error);
}

/* A node's own surface takes the place of the item's, and its data is laid over the item's. */
static bool place_solid(gait_level *level, gait_instance_def def, gait_solid_report source, gait_error *error) {
    gait_surface_def surface = source.surface ? *source.surface : gait_default_surface_def();
    surface.conveyor = quat_turn(def.placement.rotation, surface.conveyor);
    gait_payload data;
    data.size = 0;
    gait_payload_merge(&data, source.data);
    gait_payload_merge(&data, def.solid.data);
    def.chunk = source.chunk;
    def.solid.surface = source.surface ? &surface : def.solid.surface;
    def.solid.data = (gait_bytes){data.data, data.size};
    return gait_level_add_instance(level, &def, error);
}

/* add_instance(source, solid's definition, { at, yaw }): places the solids of another level, in which each has a chunk
 * of its own. */
static int add_instance(lua_State *L) {
    gait_level *level = check_unfinished(L);
    const gait_level *source = gait_check_level(L, 2);
    gait_instance_def def = gait_default_instance_def();
    def.placement = gait_check_transform(L, 4);
    def.solid = gait_check_solid_def(L, 3);
    gait_error error;
    bool ok = add_prop_of(L, 3, &def.solid, &error);
    for (int32_t number = 1; ok && number <= (int32_t)gait_level_status(source).solid_count; number++) {
        ok = place_solid(level, def, gait_level_solid(source, number), &error);
    }
    return push_outcome(L, ok, &error);
}

static int add_map_file(lua_State *L) {
    gait_level *level = check_unfinished(L);
    gait_map_def def = gait_default_map_def();
    def.path = luaL_checkstring(L, 2);
    def.placement = gait_check_placement(L, 3);
    def.solid = gait_check_solid_def(L, 4);
    lua_getiuservalue(L, 1, 1);
    def.prop_classes = check_patterns(L, lua_gettop(L), "classes");
    gait_error error;
    if (!add_prop_of(L, 4, &def.solid, &error)) {
        return push_outcome(L, false, &error);
    }
    note_list notes;
    def.notes = begin_notes(L, &notes);
    return push_reading(L, gait_level_add_map(level, &def, &error), &notes, &error);
}

/* After the class, the place and the yaw come each key and its value. */
static int add_entity(lua_State *L) {
    gait_level *level = check_unfinished(L);
    const gait_entity_pose pose = {true, gait_check_vec3(L, 3), luaL_checknumber(L, 4)};
    gait_error error;
    bool ok = gait_level_add_entity(level, luaL_checkstring(L, 2), pose, &error);
    for (int key = 5; ok && key <= lua_gettop(L); key += 2) {
        ok = gait_level_add_entity_key(level, luaL_checkstring(L, key), luaL_checkstring(L, key + 1), &error);
    }
    return push_outcome(L, ok, &error);
}

static int add_start(lua_State *L) {
    gait_level *level = check_unfinished(L);
    const char *name = luaL_optstring(L, 2, NULL);
    gait_vec3 at = gait_check_vec3(L, 3);
    double yaw = luaL_checknumber(L, 4);
    gait_error error;
    return push_outcome(L, gait_level_add_start(level, name, at, yaw, &error), &error);
}

static int add_assembly(lua_State *L) {
    gait_level *level = check_unfinished(L);
    const gait_tier tier = (gait_tier)luaL_checkoption(L, 3, NULL, GAIT_TIER_NAMES);
    gait_error error;
    return push_outcome(L, gait_level_add_assembly(level, luaL_checkstring(L, 2), tier, &error), &error);
}

static int add_body(lua_State *L) {
    gait_level *level = check_unfinished(L);
    const gait_body_def body = gait_check_body_def(L, 2);
    gait_error error;
    return push_outcome(L, gait_level_add_body(level, &body, &error), &error);
}

static int add_joint(lua_State *L) {
    gait_level *level = check_unfinished(L);
    const gait_joint_def joint = gait_check_joint_def(L, 2);
    gait_error error;
    return push_outcome(L, gait_level_add_joint(level, &joint, &error), &error);
}

static int set_kill_z(lua_State *L) {
    gait_level *level = check_unfinished(L);
    gait_level_set_kill_z(level, luaL_checknumber(L, 2));
    return 0;
}

static int finish(lua_State *L) {
    gait_error error;
    bool ok = gait_level_finish(check_unfinished(L), &error);
    ((level_handle *)lua_touserdata(L, 1))->is_finished = ok;
    return push_outcome(L, ok, &error);
}

static gait_level_report check_report(lua_State *L) {
    return gait_level_status(gait_check_level(L, 1));
}

static int get_starts(lua_State *L) {
    lua_newtable(L);
    for (uint32_t i = 0; i < check_report(L).start_count; i++) {
        const gait_start start = gait_level_start(gait_check_level(L, 1), i);
        lua_createtable(L, 0, 3);
        gait_set_text(L, "name", start.name);
        gait_set_vec3(L, "at", start.at);
        gait_set_number(L, "yaw", start.yaw);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static void push_entity(lua_State *L, const gait_level *level, uint32_t index) {
    const gait_entity_report entity = gait_level_entity(level, index);
    lua_createtable(L, 0, 4);
    gait_set_text(L, "class", entity.class_name);
    if (entity.pose.has_place) {
        gait_set_vec3(L, "at", entity.pose.at);
    }
    gait_set_number(L, "yaw", entity.pose.yaw);
    lua_newtable(L);
    for (uint32_t i = 0; i < entity.key_count; i++) {
        const gait_entity_key pair = gait_level_entity_key(level, index, i);
        gait_set_text(L, pair.key, pair.value);
    }
    lua_setfield(L, -2, "keys");
}

/* The class is in lower case. */
static int get_entities(lua_State *L) {
    const gait_level *level = gait_check_level(L, 1);
    const char *wanted = luaL_optstring(L, 2, NULL);
    lua_newtable(L);
    lua_Integer count = 0;
    for (uint32_t i = 0, end = check_report(L).entity_count; i < end; i++) {
        if (!wanted || strcmp(gait_level_entity(level, i).class_name, wanted) == 0) {
            push_entity(L, level, i);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static int get_channels(lua_State *L) {
    gait_push_names(L, check_report(L).channels.items, check_report(L).channels.count);
    return 1;
}

static int get_bounds(lua_State *L) {
    gait_push_vec3(L, check_report(L).bounds.min);
    gait_push_vec3(L, check_report(L).bounds.max);
    return 2;
}

static int get_prop_count(lua_State *L) {
    lua_pushinteger(L, check_report(L).prop_count);
    return 1;
}

/* Of what blocks and stands still, with each placing of a chunk counted. */
static int get_triangle_count(lua_State *L) {
    const gait_level_report contents = check_report(L);
    lua_Integer count = gait_chunk_status(contents.still).triangle_count;
    for (int32_t number = 1; number <= (int32_t)contents.solid_count; number++) {
        const gait_solid_report solid = gait_level_solid(gait_check_level(L, 1), number);
        if (solid.kind == GAIT_SOLID_BLOCKING && !solid.moves && solid.chunk != contents.still) {
            count += gait_chunk_status(solid.chunk).triangle_count;
        }
    }
    lua_pushinteger(L, count);
    return 1;
}

/* How many spheres block, and how many volumes have gravity. */
static int count_spheres_and_gravity(lua_State *L) {
    lua_Integer spheres = 0, volumes = 0;
    for (int32_t number = 1, last = (int32_t)check_report(L).solid_count; number <= last; number++) {
        const gait_solid_report solid = gait_level_solid(gait_check_level(L, 1), number);
        spheres += solid.sphere_radius > 0 && solid.kind == GAIT_SOLID_BLOCKING;
        volumes += solid.gravity != NULL;
    }
    lua_pushinteger(L, spheres);
    lua_pushinteger(L, volumes);
    return 2;
}

static int get_kill_z(lua_State *L) {
    lua_pushnumber(L, check_report(L).kill_z);
    return 1;
}

static int get_heading(lua_State *L) {
    gait_vec3 heading = gait_heading(luaL_checknumber(L, 1));
    lua_pushnumber(L, heading.x);
    lua_pushnumber(L, heading.y);
    return 2;
}

static int call_upvalue(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

/* Lua drops the caller's frame in a tail call, such as `return level { ... }`, unless the callee is a C function. */
static int keeping_caller(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_pushcclosure(L, call_upvalue, 1);
    return 1;
}

void gait_open_level(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"add_solid", add_solid},
        {"add_hull", add_hull},
        {"add_box", add_box},
        {"add_triangles", add_triangles},
        {"add_sphere", add_sphere},
        {"add_line", add_line},
        {"add_mesh_file", add_mesh_file},
        {"add_instance", add_instance},
        {"add_map_file", add_map_file},
        {"add_start", add_start},
        {"add_entity", add_entity},
        {"add_assembly", add_assembly},
        {"add_body", add_body},
        {"add_joint", add_joint},
        {"set_kill_z", set_kill_z},
        {"finish", finish},
        {"starts", get_starts},
        {"entities", get_entities},
        {"channels", get_channels},
        {"bounds", get_bounds},
        {"triangle_count", get_triangle_count},
        {"prop_count", get_prop_count},
        {"count_spheres_and_gravity", count_spheres_and_gravity},
        {"kill_z", get_kill_z},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"level", new_level},
        {"triangles", gait_new_triangles},
        {"heading", get_heading},
        {"keeping_caller", keeping_caller},
        {NULL, NULL},
    };
    luaL_newmetatable(L, LEVEL_TYPE);
    lua_pushcfunction(L, collect_level);
    lua_setfield(L, -2, "__gc");
    luaL_newlib(L, methods);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
    luaL_setfuncs(L, functions, 0);
}
