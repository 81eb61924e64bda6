#include "scripts.h"

#include <stdlib.h>
#include <string.h>

#include "character.h"
#include "definitions.h"
#include "native.h"
#include "tables.h"

#define MEMORY_LIMIT ((size_t)256 << 20)

typedef struct load_request {
    const char *const *names;
    size_t count;
} load_request;

static int print_to_stderr(lua_State *L) {
    (void)fputs(luaL_checkstring(L, 1), stderr);
    return 0;
}

static int open_simulation(lua_State *L) {
    gait_open_definitions(L);
    lua_pushcfunction(L, print_to_stderr);
    lua_setfield(L, -2, "write_log");
    return 0;
}

static int keep_field(lua_State *L, const char *name) {
    lua_getfield(L, -1, name);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

static void list_native_params(gait_scripts *scripts) {
    gait_library *library = scripts->library;
    scripts->native_params.title = "the parameters";
    for (uint32_t i = 0; i < library->params.fields.count; i++) {
        gait_field field = library->params.fields.items[i];
        (void)GAIT_PUSH(&library->allocator, scripts->native_params.members, (gait_member){field.name, field, true});
    }
}

static int run_loader(lua_State *L) {
    const load_request *request = lua_touserdata(L, 1);
    gait_scripts *scripts = gait_vm_of(L)->scripts;
    gait_push_running_character(L);
    scripts->character_ref = luaL_ref(L, LUA_REGISTRYINDEX);
    gait_require(L, "loader.simulation");
    scripts->explain_ref = keep_field(L, "explain");
    scripts->locate_result_ref = keep_field(L, "locate_result");
    lua_getfield(L, -1, "load");
    gait_push_names(L, request->names, request->count);
    lua_call(L, 1, 0);
    lua_gc(L, LUA_GCGEN, 0, 0); /* nearly all that a tick makes dies within it */
    return 0;
}

static bool load(gait_scripts *scripts, load_request request, gait_error *error) {
    scripts->library = gait_library_create(NULL, error);
    if (!scripts->library) {
        return false;
    }
    gait_library *library = scripts->library;
    list_native_params(scripts);
    if (request.count > 0) {
        scripts->vm = gait_vm_create(MEMORY_LIMIT, open_simulation, error);
        if (!scripts->vm) {
            return false;
        }
        scripts->vm->scripts = scripts;
        lua_pushcfunction(scripts->vm->L, run_loader);
        lua_pushlightuserdata(scripts->vm->L, &request);
        if (lua_pcall(scripts->vm->L, 1, 0, 0) != LUA_OK) {
            return gait_fail(error, "%s", lua_tostring(scripts->vm->L, -1));
        }
    }
    if (!gait_library_seal(library, error)) {
        return false;
    }
    scripts->backups = gait_arena_allocate(&library->arena, GAIT_DEEPEST_CALLBACK, library->state.defaults.count);
    return scripts->backups || gait_fail_memory(error);
}

gait_scripts *gait_scripts_load(const char *const *names, size_t count, gait_error *error) {
    gait_scripts *scripts = calloc(1, sizeof *scripts);
    if (!scripts) {
        gait_fail_memory(error);
    } else if (!load(scripts, (load_request){names, count}, error)) {
        gait_scripts_destroy(scripts);
        return NULL;
    }
    return scripts;
}

void gait_scripts_destroy(gait_scripts *scripts) {
    if (scripts) {
        gait_vm_destroy(scripts->vm);
        gait_library_destroy(scripts->library);
        free(scripts);
    }
}

const gait_scope *gait_find_scope(const gait_scripts *scripts, const char *name) {
    for (uint32_t i = 0; i < scripts->scopes.count; i++) {
        if (strcmp(scripts->scopes.items[i]->name, name) == 0) {
            return scripts->scopes.items[i];
        }
    }
    return NULL;
}

static int answer_question(lua_State *L) {
    const char *const *words = lua_touserdata(L, 1);
    gait_require(L, "loader.reports");
    lua_getfield(L, -1, words[0]);
    lua_pushstring(L, words[1]);
    lua_call(L, 1, 1);
    return 1;
}

int gait_ask_loader(lua_State *L, const gait_scripts *scripts, const char *question, const char *argument) {
    if (!scripts->vm) {
        lua_pushliteral(L, "");
        return 1;
    }
    lua_State *loader = scripts->vm->L;
    lua_settop(loader, 0);
    lua_pushcfunction(loader, answer_question);
    lua_pushlightuserdata(loader, (const char *[]){question, argument});
    bool ok = lua_pcall(loader, 1, 1, 0) == LUA_OK;
    lua_pushnil(L);
    lua_pushstring(L, lua_tostring(loader, -1));
    return ok ? 1 : 2;
}
