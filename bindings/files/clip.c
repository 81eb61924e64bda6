#include "files/clip.h"

#include "gait/vectors.h"
#include "lua/tables.h"
#include "lua/vec3.h"

#define CLIP_FILE_TYPE "gait.clip_file"

gait_clip_file *gait_check_clip_file(lua_State *L, int index) {
    return *(gait_clip_file **)luaL_checkudata(L, index, CLIP_FILE_TYPE);
}

static gait_clip_file *check_file(lua_State *L) {
    return gait_check_clip_file(L, 1);
}

static int read_clips(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    const bool wants_skin = lua_toboolean(L, 2);
    gait_clip_file **box = lua_newuserdatauv(L, sizeof(gait_clip_file *), 0);
    *box = NULL;
    luaL_setmetatable(L, CLIP_FILE_TYPE);
    gait_error error;
    *box = (wants_skin ? gait_clip_file_create_skinned : gait_clip_file_create)(&gait_vm_of(L)->blocks.allocator, path,
                                                                                &error);
    return *box ? 1 : gait_return_error(L, &error);
}

static int collect_file(lua_State *L) {
    gait_clip_file **box = luaL_checkudata(L, 1, CLIP_FILE_TYPE);
    gait_clip_file_destroy(*box);
    *box = NULL;
    return 0;
}

static void push_named(lua_State *L, const char *name) {
    lua_newtable(L);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "name");
}

static int describe(lua_State *L) {
    const gait_clip_file *file = check_file(L);
    const gait_clip_file_report summary = gait_clip_file_summary(file);
    lua_newtable(L);
    gait_set_number(L, "scale", summary.scale);
    gait_set_integer(L, "triangle_count", gait_clip_file_skin(file).triangle_count);
    gait_set_flag(L, "has_weights", gait_clip_file_skin(file).has_weights);
    if (summary.frame_rate > 0) {
        gait_set_number(L, "frame_rate", summary.frame_rate);
    }
    gait_set_vec3(L, "up", summary.up);
    if (!v3_is_zero(summary.forward)) {
        gait_set_vec3(L, "forward", summary.forward);
    }
    lua_newtable(L);
    for (uint32_t i = 0; i < summary.clip_count; i++) {
        const gait_clip_report clip = gait_clip_file_clip(file, i);
        push_named(L, clip.name);
        gait_set_number(L, "duration", clip.duration);
        gait_set_flag(L, "is_still", clip.is_still);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "clips");
    lua_newtable(L);
    for (uint32_t i = 0; i < summary.bone_count; i++) {
        const gait_bone_report bone = gait_clip_file_bone(file, (int32_t)i);
        push_named(L, bone.name);
        gait_set_integer(L, "parent", bone.parent + 1);
        gait_set_flag(L, "is_hidden", bone.is_hidden);
        gait_set_vec3(L, "rest", bone.rest);
        gait_set_number(L, "slide", bone.slide);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "bones");
    return 1;
}

/* Lua counts from 1. */
static int32_t to_index(lua_State *L, lua_Integer position, uint32_t count) {
    luaL_argcheck(L, position >= 1 && position <= count, 2, "no such clip or bone");
    return (int32_t)position - 1;
}

static uint32_t to_clip(lua_State *L, lua_Integer position) {
    return (uint32_t)to_index(L, position, gait_clip_file_summary(check_file(L)).clip_count);
}

static int32_t to_bone(lua_State *L, lua_Integer position) {
    return to_index(L, position, gait_clip_file_summary(check_file(L)).bone_count);
}

static int frame_count(lua_State *L) {
    lua_pushnumber(L,
                   gait_clip_file_frames(check_file(L), to_clip(L, luaL_checkinteger(L, 2)), luaL_checknumber(L, 3)));
    return 1;
}

static int positions(lua_State *L) {
    const gait_clip_file *file = check_file(L);
    const uint32_t clip = to_clip(L, luaL_checkinteger(L, 2)), count = gait_clip_file_summary(file).bone_count;
    const double seconds = luaL_checknumber(L, 3);
    gait_vec3 *points = lua_newuserdatauv(L, count * sizeof *points, 0);
    gait_error error;
    if (!gait_clip_file_pose(file, clip, seconds, points, count, &error)) {
        gait_raise(L, &error);
    }
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        gait_push_vec3(L, points[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int placements(lua_State *L) {
    const gait_clip_file *file = check_file(L);
    const int32_t clip = lua_isnoneornil(L, 2) ? GAIT_REST_POSE : (int32_t)to_clip(L, luaL_checkinteger(L, 2));
    const double seconds = luaL_optnumber(L, 3, 0);
    const uint32_t count = gait_clip_file_summary(file).bone_count;
    gait_bone_placement *bones = lua_newuserdatauv(L, count * sizeof *bones, 0);
    gait_error error;
    if (!gait_clip_file_placements(file, clip, seconds, bones, count, &error)) {
        gait_raise(L, &error);
    }
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_createtable(L, 0, 3);
        gait_set_vec3(L, "position", bones[i].position);
        gait_set_vec3(L, "scale", bones[i].scale);
        lua_createtable(L, 0, 4);
        gait_set_number(L, "x", bones[i].rotation.x);
        gait_set_number(L, "y", bones[i].rotation.y);
        gait_set_number(L, "z", bones[i].rotation.z);
        gait_set_number(L, "w", bones[i].rotation.w);
        lua_setfield(L, -2, "rotation");
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

const gait_bone_placement *gait_check_placements(lua_State *L, int index, uint32_t count) {
    gait_bone_placement *bones = lua_newuserdatauv(L, count * sizeof *bones, 0);
    const int bone = lua_gettop(L) + 1, turn = bone + 1;
    for (uint32_t i = 0; i < count; i++) {
        lua_geti(L, index, (lua_Integer)i + 1);
        lua_getfield(L, bone, "rotation");
        bones[i] = (gait_bone_placement){gait_get_vec3(L, bone, "position"),
                                         {gait_get_number(L, turn, "x", 0), gait_get_number(L, turn, "y", 0),
                                          gait_get_number(L, turn, "z", 0), gait_get_number(L, turn, "w", 1)},
                                         gait_get_vec3(L, bone, "scale")};
        lua_pop(L, 2);
    }
    return bones;
}

static gait_vec3 vector_field(lua_State *L, const char *key) {
    lua_getfield(L, 2, key);
    const gait_vec3 vector = gait_check_vec3(L, lua_gettop(L));
    lua_pop(L, 1);
    return vector;
}

static gait_clip_def check_def(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    const bool turn_is_given = gait_get_flag(L, 2, "turn", true) == gait_get_flag(L, 2, "turn", false);
    const gait_clip_turn given_turn = gait_get_flag(L, 2, "turn", false) ? GAIT_TURN_ALWAYS : GAIT_TURN_NEVER;
    return (gait_clip_def){
        .clip = to_clip(L, gait_get_integer(L, 2, "clip", 0)),
        .bone = to_bone(L, gait_get_integer(L, 2, "bone", 1)),
        .fps = gait_get_number(L, 2, "fps", 0),
        .first = gait_get_number(L, 2, "first", 0),
        .last = gait_get_number(L, 2, "last", 0),
        .scale = gait_get_number(L, 2, "scale", 0),
        .up = vector_field(L, "up"),
        .forward = vector_field(L, "forward"),
        .floor = gait_get_number(L, 2, "floor", 0),
        .turn = turn_is_given ? given_turn : GAIT_TURN_IF_ROOT,
    };
}

static void push_keys(lua_State *L, const gait_clip_track *track, bool with_yaw) {
    lua_createtable(L, (int)track->count, 0);
    for (uint32_t i = 0; i < track->count; i++) {
        lua_createtable(L, 0, 3);
        gait_set_number(L, "frame", track->keys[i].frame);
        gait_push_vec3(L, track->keys[i].at);
        lua_setfield(L, -2, "at");
        if (with_yaw) {
            gait_set_number(L, "yaw", track->keys[i].yaw);
        }
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static int root_keys(lua_State *L) {
    const gait_clip_def def = check_def(L);
    gait_clip_track track;
    gait_error error;
    if (!gait_clip_file_root_keys(check_file(L), &def, &track, &error)) {
        return gait_return_error(L, &error);
    }
    push_keys(L, &track, true);
    lua_pushboolean(L, track.moves);
    return 2;
}

static int point_keys(lua_State *L) {
    const gait_clip_def def = check_def(L);
    gait_clip_track track;
    gait_error error;
    if (!gait_clip_file_point_keys(check_file(L), &def, to_bone(L, luaL_checkinteger(L, 3)), &track, &error)) {
        return gait_return_error(L, &error);
    }
    push_keys(L, &track, false);
    return 1;
}

static int push_moving_bone(lua_State *L, const int32_t *candidates, uint32_t count) {
    const gait_clip_def def = check_def(L);
    int32_t bone;
    gait_error error;
    if (!gait_clip_file_find_moving_bone(check_file(L), &def, candidates, count, &bone, &error)) {
        return gait_return_error(L, &error);
    }
    lua_pushinteger(L, bone + 1);
    return 1;
}

static int moving_bone(lua_State *L) {
    return push_moving_bone(L, NULL, 0);
}

static int first_moving(lua_State *L) {
    luaL_checktype(L, 3, LUA_TTABLE);
    const uint32_t count = (uint32_t)lua_rawlen(L, 3);
    int32_t *candidates = lua_newuserdatauv(L, count * sizeof *candidates, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, 3, (lua_Integer)i + 1);
        candidates[i] = to_bone(L, lua_tointeger(L, -1));
        lua_pop(L, 1);
    }
    return push_moving_bone(L, candidates, count);
}

void gait_open_clip(lua_State *L) {
    static const luaL_Reg METHODS[] = {
        {"describe", describe},     {"frame_count", frame_count}, {"root_keys", root_keys},
        {"point_keys", point_keys}, {"moving_bone", moving_bone}, {"first_moving", first_moving},
        {"positions", positions},   {"placements", placements},   {NULL, NULL}};
    luaL_newmetatable(L, CLIP_FILE_TYPE);
    lua_pushcfunction(L, collect_file);
    lua_setfield(L, -2, "__gc");
    luaL_newlib(L, METHODS);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
    lua_pushcfunction(L, read_clips);
    lua_setfield(L, -2, "read_clips");
}
