#include "clip.h"

#include "adapters/clip/root_motion.h"
#include "tables.h"
#include "vec3.h"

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

static void set_number(lua_State *L, const char *key, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, key);
}

static void push_named(lua_State *L, const char *name) {
    lua_newtable(L);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "name");
}

static int describe(lua_State *L) {
    const gait_clip_file *file = &check_file(L)->file;
    lua_newtable(L);
    set_number(L, "scale", file->scale);
    if (file->frame_rate > 0) {
        set_number(L, "frame_rate", file->frame_rate);
    }
    gait_push_vec3(L, file->up);
    lua_setfield(L, -2, "up");
    lua_newtable(L);
    for (uint32_t i = 0; i < file->clips.count; i++) {
        push_named(L, file->clips.items[i].name);
        set_number(L, "duration", file->clips.items[i].end - file->clips.items[i].start);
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
        .turn = turn_is_given ? given_turn : GAIT_TURN_IF_ROOT,
    };
}

static void push_keys(lua_State *L, const gait_clip_keys *keys, bool with_yaw) {
    lua_createtable(L, (int)keys->count, 0);
    for (uint32_t i = 0; i < keys->count; i++) {
        lua_createtable(L, 0, 3);
        set_number(L, "frame", keys->items[i].frame);
        gait_push_vec3(L, keys->items[i].at);
        lua_setfield(L, -2, "at");
        if (with_yaw) {
            set_number(L, "yaw", keys->items[i].yaw);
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

void gait_open_clip(lua_State *L) {
    static const luaL_Reg METHODS[] = {{"describe", describe},       {"frame_count", frame_count},
                                       {"root_keys", root_keys},     {"point_keys", point_keys},
                                       {"moving_bone", moving_bone}, {NULL, NULL}};
    luaL_newmetatable(L, CLIP_FILE_TYPE);
    lua_pushcfunction(L, collect_file);
    lua_setfield(L, -2, "__gc");
    luaL_newlib(L, METHODS);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
    lua_pushcfunction(L, read_clips);
    lua_setfield(L, -2, "read_clips");
}
