#include "sim/native.h"

#include <string.h>

#include "files/clip.h"
#include "gait/math.h"
#include "gait/system.h"
#include "lua/embedded.h"
#include "lua/standard.h"
#include "lua/vec3.h"
#include "sim/character.h"
#include "sim/hit.h"
#include "sim/prop.h"
#include "sim/script_text.h"
#include "sim/subject.h"
#include "sim/values.h"
#include "sim/view.h"

static const gait_embedded_file *find_embedded(const char *path) {
    for (const gait_embedded_file *file = gait_embedded_files; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            return file;
        }
    }
    return NULL;
}

/* "a.b" is scripts/a/b.lua, and "a" a dependency. */
static int require_embedded(lua_State *L) {
    const char *module = luaL_checkstring(L, 1);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    const int loaded = lua_gettop(L);
    if (lua_getfield(L, loaded, module) != LUA_TNIL) {
        return 1;
    }
    const char *path =
        lua_pushfstring(L, strchr(module, '.') ? "scripts/%s.lua" : "lib/%s.lua", luaL_gsub(L, module, ".", "/"));
    const gait_embedded_file *file = find_embedded(path);
    if (!file) {
        return luaL_error(L, "module '%s' not found", module);
    }
    if (luaL_loadbufferx(L, file->text, file->size, lua_pushfstring(L, "=%s", path), "bt") != LUA_OK) {
        return lua_error(L);
    }
    lua_call(L, 0, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, loaded, module);
    return 1;
}

void gait_require(lua_State *L, const char *module) {
    lua_pushcfunction(L, require_embedded);
    lua_pushstring(L, module);
    lua_call(L, 1, 1);
}

/* Shipped scripts have paths that no file of a designer's is likely to have. */
#define SHIPPED "<gait>/"

static void add_shipped(lua_State *L, const char *folder) {
    for (const gait_embedded_file *file = gait_embedded_files; file->path; file++) {
        if (strncmp(file->path, folder, strlen(folder)) == 0) {
            const char *name = strrchr(file->path, '/') + 1;
            lua_pushlstring(L, name, strlen(name) - strlen(".lua"));
            lua_pushfstring(L, SHIPPED "%s", file->path);
            lua_rawset(L, -3);
        }
    }
}

static int shipped_scripts(lua_State *L) {
    static const char *const FOLDERS[] = {"scripts/modes/", "scripts/montages/", "scripts/moves/", "scripts/props/",
                                          "scripts/states/"};
    lua_newtable(L);
    for (size_t i = 0; i < GAIT_COUNT_OF(FOLDERS); i++) {
        add_shipped(L, FOLDERS[i]);
    }
    return 1;
}

static int shipped_presets(lua_State *L) {
    lua_newtable(L);
    add_shipped(L, "scripts/presets/");
    return 1;
}

static int read_script(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    const gait_embedded_file *file =
        strncmp(path, SHIPPED, strlen(SHIPPED)) ? NULL : find_embedded(path + strlen(SHIPPED));
    if (file) {
        lua_pushlstring(L, file->text, file->size);
        return 1;
    }
    return gait_push_script_text(L, path);
}

static int load_script(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    if (read_script(L) == 2) {
        return 2;
    }
    size_t size;
    const char *text = lua_tolstring(L, -1, &size);
    if (luaL_loadbufferx(L, text, size, lua_pushfstring(L, "@%s", path), "t") == LUA_OK) {
        lua_pushvalue(L, 2);
        lua_setupvalue(L, -2, 1);
        return 1;
    }
    /* Lua cuts a long path short, and names none for some errors. */
    const char *message = lua_tostring(L, -1), *line = strchr(message, ':');
    while (line && (line[1] < '0' || line[1] > '9')) {
        line = strchr(line + 1, ':');
    }
    lua_pushnil(L);
    lua_pushfstring(L, line ? "%s%s" : "%s: %s", path, line ? line : message);
    return 2;
}

static int suggest(lua_State *L) {
    gait_suggestion suggestion = {.wrong = luaL_checkstring(L, 1)};
    luaL_checktype(L, 2, LUA_TTABLE);
    for (lua_Integer i = 1; lua_rawgeti(L, 2, i) == LUA_TSTRING; i++) {
        gait_suggestion_offer(&suggestion, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    gait_error error = {""};
    gait_suggestion_append(&suggestion, &error);
    lua_pushstring(L, error.message);
    return 1;
}

static int to_vec3(lua_State *L) {
    gait_vec3 vector;
    gait_error problem;
    if (!gait_read_vec3(L, 1, &vector, &problem)) {
        return gait_return_error(L, &problem);
    }
    gait_push_vec3(L, vector);
    return 1;
}

static int pass_through(lua_State *L) {
    lua_settop(L, 1);
    return 1;
}

static int limited(lua_State *L) {
    gait_vm *vm = gait_vm_of(L);
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, lua_gettop(L) < 3 ? 3 : lua_gettop(L));
    lua_getfield(L, 1, "instructions");
    lua_getfield(L, 1, "per_tick");
    const int64_t instructions = lua_tointeger(L, -2), per_tick = lua_tointeger(L, -1);
    lua_pop(L, 2);
    if (lua_isnil(L, 3)) {
        lua_pushcfunction(L, pass_through);
        lua_replace(L, 3);
    }
    lua_copy(L, 3, 1); /* now: the handler, the function, its arguments */
    lua_remove(L, 3);
    gait_budget outer = gait_begin_budget(vm, instructions, per_tick);
    int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 1);
    vm->budget.is_exceeded |= status == LUA_ERRMEM;
    gait_end_budget(vm, outer);
    if (status == LUA_ERRMEM) {
        lua_pop(L, 1);
        lua_pushfstring(L, "over the limit of %d MiB of memory", (int)(vm->memory_limit >> 20));
    }
    lua_pushboolean(L, status == LUA_OK);
    lua_replace(L, 1);
    return lua_gettop(L);
}

/* pcall for a debugger's expression. It has a thread of its own, since none is counted within a hook. */
static int call_apart(lua_State *L) {
    gait_vm *vm = gait_vm_of(L);
    const gait_budget outer = gait_begin_budget(vm, luaL_checkinteger(L, 1), 0);
    lua_State *thread = lua_newthread(L); /* which inherits the hook */
    lua_pushvalue(L, 2);
    lua_xmove(L, thread, 1);
    lua_pushboolean(L, lua_pcall(thread, 0, 1, 0) == LUA_OK);
    lua_xmove(thread, L, 1);
    gait_end_budget(vm, outer);
    return 2;
}

/* pcall for designers: a limit's error goes on to the runtime. */
static int protected_call(lua_State *L) {
    luaL_checkany(L, 1);
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    if (status == LUA_ERRMEM) {
        return gait_raise_memory_limit(L);
    }
    if (status != LUA_OK && gait_vm_of(L)->budget.is_exceeded) {
        return lua_error(L);
    }
    luaL_checkstack(L, 1, NULL);
    lua_pushboolean(L, status == LUA_OK);
    lua_insert(L, 1);
    return lua_gettop(L);
}

static int sandbox(lua_State *L) {
    gait_require(L, "loader.standard");
    lua_getfield(L, -1, "globals");
    lua_pushboolean(L, gait_vm_of(L)->scripts != NULL);
    lua_call(L, 1, 1);
    return 1;
}

static int file_kind(lua_State *L) {
    gait_file_kind kind = gait_kind_of_script(L, luaL_checkstring(L, 1));
    lua_pushstring(L, kind == GAIT_NO_FILE ? NULL : kind == GAIT_DIRECTORY ? "directory" : "file");
    return 1;
}

static int root_length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)gait_path_root_length(luaL_checkstring(L, 1)));
    return 1;
}

static int pack_data(lua_State *L) {
    gait_payload payload;
    const gait_bytes bytes = gait_check_payload(L, 1, &payload);
    lua_pushlstring(L, (const char *)bytes.data, bytes.size);
    return 1;
}

/* In a callback it draws on the actor's own stream, which is part of the state. */
static double draw_share(lua_State *L) {
    gait_actor *running = gait_running_actor(L);
    double share = 0;
    const bool has_drawn = gait_actor_prop(running)
                               ? gait_prop_random(gait_actor_prop(running), &share, NULL)
                               : running && gait_character_random(gait_actor_character(running), &share, NULL);
    return has_drawn || running ? share : gait_random(&gait_vm_of(L)->random);
}

/* The name of the actor whose callback is running, and its tick; or nothing. */
static int running_actor(lua_State *L) {
    const gait_frame *frame = gait_vm_of(L)->scripts ? &gait_vm_of(L)->scripts->frame : NULL;
    if (!frame || !frame->actor) {
        return 0;
    }
    const gait_prop_report prop = gait_prop_status(gait_actor_prop(frame->actor));
    lua_pushstring(L, frame->character ? gait_sight_property(&frame->sight, GAIT_PROPERTY_NAME).text
                      : prop.name      ? prop.name
                                       : prop.kind);
    lua_pushinteger(L, gait_tick_of_frame(frame));
    return 2;
}

void gait_open_native(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"sandbox", sandbox},
                                         {"shipped_scripts", shipped_scripts},
                                         {"shipped_presets", shipped_presets},
                                         {"read_script", read_script},
                                         {"load_script", load_script},
                                         {"suggest", suggest},
                                         {"to_vec3", to_vec3},
                                         {"limited", limited},
                                         {"running_actor", running_actor},
                                         {"call_apart", call_apart},
                                         {"field_names", gait_list_view_names},
                                         {"pcall", protected_call},
                                         {"file_kind", file_kind},
                                         {"root_length", root_length},
                                         {"pack_data", pack_data},
                                         {NULL, NULL}};
    lua_register(L, "require", require_embedded);
    gait_open_standard(L, draw_share);
    gait_open_vec3(L);
    gait_open_hit(L);
    gait_open_view(L);
    gait_open_character(L);
    gait_open_prop(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    luaL_newlib(L, FUNCTIONS);
    lua_pushstring(L, GAIT_VERSION);
    lua_setfield(L, -2, "version");
    lua_pushstring(L, gait_path_separators());
    lua_setfield(L, -2, "path_separators");
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "gait.native");
    gait_open_clip(L);
}
