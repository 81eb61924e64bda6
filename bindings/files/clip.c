#include "files/clip.h"

#include "adapters/clip/pose.h"
#include "adapters/clip/root_motion.h"
#include "lua/tables.h"
#include "lua/vec3.h"

#define CLIP_FILE_TYPE "gait.clip_file"

typedef struct boxed_file {
    gait_clip_file file;
    gait_clip_keys keys; /* kept here so that a Lua error, while they are pushed, leaks nothing */
} boxed_file;

static boxed_file *check_file(lua_State *L) {
    return luaL_checkudata(L, 1, CLIP_FILE_TYPE);
}

static int read_clips(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    boxed_file *box = lua_newuserdatauv(L, sizeof *box, 0);
    *box = (boxed_file){0};
    luaL_setmetatable(L, CLIP_FILE_TYPE);
    gait_error error;
    return gait_read_clip_file(NULL, path, &box->file, &error) ? 1 : gait_return_error(L, &error);
}

static int collect_file(lua_State *L) {
    boxed_file *box = check_file(L);
    gait_clip_file_free(&box->file);
    gait_free(NULL, box->keys.items);
    *box = (boxed_file){0};
    return 0;
}

static void push_named(lua_State *L, const char *name) {
    lua_newtable(L);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "name");
}

/* Leaves the memory on the stack. */
static const gait_affine *push_poses(lua_State *L, const gait_clip_file *file, const gait_clip *clip, double time) {
    gait_affine *poses = lua_newuserdatauv(L, file->bones.count * sizeof *poses, 0);
    gait_skeleton_pose(file, clip, time, poses);
    return poses;
}

static bool is_still(const gait_clip_file *file, const gait_clip *clip) {
    for (uint32_t bone = 0; bone < file->bones.count; bone++) {
        for (gait_curve_kind kind = 0; clip->curves[bone] && kind < GAIT_CURVE_KINDS; kind++) {
            if (clip->curves[bone]->of[kind].key_count > 1) {
                return false;
            }
        }
    }
    return true;
}

/* The farthest that any clip slides the bone within its parent, in the scene's units. */
static double slide_of(const gait_clip_file *file, uint32_t bone, const gait_affine *rest_poses) {
    const int32_t parent = file->bones.items[bone].parent;
    const gait_affine space = parent == GAIT_NO_BONE ? GAIT_IDENTITY : rest_poses[parent];
    double farthest = 0;
    for (uint32_t clip = 0; clip < file->clips.count; clip++) {
        const gait_bone_curves *curves = file->clips.items[clip].curves[bone];
        for (uint32_t i = 1; curves && i < curves->of[GAIT_TRANSLATION].key_count; i++) {
            const gait_curve_key *keys = curves->of[GAIT_TRANSLATION].keys;
            const gait_vec3 slide = v3_sub(gait_quad_vector(keys[i].value), gait_quad_vector(keys[0].value));
            farthest = gait_max(farthest, v3_length(gait_affine_direction(&space, slide)));
        }
    }
    return farthest;
}

static int describe(lua_State *L) {
    const gait_clip_file *file = &check_file(L)->file;
    const gait_affine *rest_poses = push_poses(L, file, NULL, 0);
    lua_newtable(L);
    gait_set_number(L, "scale", file->scale);
    if (file->frame_rate > 0) {
        gait_set_number(L, "frame_rate", file->frame_rate);
    }
    gait_set_vec3(L, "up", file->up);
    if (!v3_is_zero(file->forward)) {
        gait_set_vec3(L, "forward", file->forward);
    }
    lua_newtable(L);
    for (uint32_t i = 0; i < file->clips.count; i++) {
        push_named(L, file->clips.items[i].name);
        gait_set_number(L, "duration", file->clips.items[i].end - file->clips.items[i].start);
        gait_set_flag(L, "is_still", is_still(file, &file->clips.items[i]));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "clips");
    lua_newtable(L);
    for (uint32_t i = 0; i < file->bones.count; i++) {
        push_named(L, file->bones.items[i].name);
        lua_pushinteger(L, file->bones.items[i].parent + 1);
        lua_setfield(L, -2, "parent");
        lua_pushboolean(L, file->bones.items[i].is_hidden);
        lua_setfield(L, -2, "is_hidden");
        gait_set_vec3(L, "rest", rest_poses[i].origin);
        gait_set_number(L, "slide", slide_of(file, i, rest_poses));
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

static int frame_count(lua_State *L) {
    const gait_clip_file *file = &check_file(L)->file;
    const gait_clip *clip = &file->clips.items[to_index(L, luaL_checkinteger(L, 2), file->clips.count)];
    lua_pushnumber(L, gait_clip_frames(clip, luaL_checknumber(L, 3)));
    return 1;
}

static int positions(lua_State *L) {
    const gait_clip_file *file = &check_file(L)->file;
    const gait_clip *clip = &file->clips.items[to_index(L, luaL_checkinteger(L, 2), file->clips.count)];
    const gait_affine *poses = push_poses(L, file, clip, clip->start + luaL_checknumber(L, 3));
    lua_createtable(L, (int)file->bones.count, 0);
    for (uint32_t i = 0; i < file->bones.count; i++) {
        gait_push_vec3(L, poses[i].origin);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static gait_vec3 vector_field(lua_State *L, const char *key) {
    lua_getfield(L, 2, key);
    const gait_vec3 vector = gait_check_vec3(L, lua_gettop(L));
    lua_pop(L, 1);
    return vector;
}

static gait_clip_request check_request(lua_State *L, const gait_clip_file *file) {
    luaL_checktype(L, 2, LUA_TTABLE);
    const bool turn_is_given = gait_get_flag(L, 2, "turn", true) == gait_get_flag(L, 2, "turn", false);
    const gait_clip_turn given_turn = gait_get_flag(L, 2, "turn", false) ? GAIT_TURN_ALWAYS : GAIT_TURN_NEVER;
    return (gait_clip_request){
        .file = file,
        .clip = &file->clips.items[to_index(L, gait_get_integer(L, 2, "clip", 0), file->clips.count)],
        .bone = to_index(L, gait_get_integer(L, 2, "bone", 1), file->bones.count),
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

static void push_keys(lua_State *L, const gait_clip_keys *keys, bool with_yaw) {
    lua_createtable(L, (int)keys->count, 0);
    for (uint32_t i = 0; i < keys->count; i++) {
        lua_createtable(L, 0, 3);
        gait_set_number(L, "frame", keys->items[i].frame);
        gait_push_vec3(L, keys->items[i].at);
        lua_setfield(L, -2, "at");
        if (with_yaw) {
            gait_set_number(L, "yaw", keys->items[i].yaw);
        }
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static int root_keys(lua_State *L) {
    boxed_file *box = check_file(L);
    const gait_clip_request request = check_request(L, &box->file);
    gait_error error;
    if (!gait_extract_root(NULL, &request, &box->keys, &error)) {
        return gait_return_error(L, &error);
    }
    push_keys(L, &box->keys, true);
    lua_pushboolean(L, gait_keys_move(&box->keys));
    return 2;
}

static int point_keys(lua_State *L) {
    boxed_file *box = check_file(L);
    const gait_clip_request request = check_request(L, &box->file);
    const int32_t point = to_index(L, luaL_checkinteger(L, 3), box->file.bones.count);
    gait_error error;
    if (!gait_extract_point(NULL, &request, point, &box->keys, &error)) {
        return gait_return_error(L, &error);
    }
    push_keys(L, &box->keys, false);
    return 1;
}

static int moving_bone(lua_State *L) {
    int32_t bone;
    gait_error error;
    if (!gait_find_moving_bone(NULL, check_request(L, &check_file(L)->file), &bone, &error)) {
        return gait_return_error(L, &error);
    }
    lua_pushinteger(L, bone + 1);
    return 1;
}

static int first_moving(lua_State *L) {
    const gait_clip_request request = check_request(L, &check_file(L)->file);
    luaL_checktype(L, 3, LUA_TTABLE);
    const uint32_t count = (uint32_t)lua_rawlen(L, 3);
    int32_t *candidates = lua_newuserdatauv(L, count * sizeof *candidates, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, 3, (lua_Integer)i + 1);
        candidates[i] = to_index(L, lua_tointeger(L, -1), request.file->bones.count);
        lua_pop(L, 1);
    }
    int32_t bone;
    gait_error error;
    if (!gait_find_first_moving(NULL, request, candidates, count, &bone, &error)) {
        return gait_return_error(L, &error);
    }
    lua_pushinteger(L, bone + 1);
    return 1;
}

void gait_open_clip(lua_State *L) {
    static const luaL_Reg METHODS[] = {{"describe", describe},       {"frame_count", frame_count},
                                       {"root_keys", root_keys},     {"point_keys", point_keys},
                                       {"moving_bone", moving_bone}, {"first_moving", first_moving},
                                       {"positions", positions},     {NULL, NULL}};
    luaL_newmetatable(L, CLIP_FILE_TYPE);
    lua_pushcfunction(L, collect_file);
    lua_setfield(L, -2, "__gc");
    luaL_newlib(L, METHODS);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
    lua_pushcfunction(L, read_clips);
    lua_setfield(L, -2, "read_clips");
}
