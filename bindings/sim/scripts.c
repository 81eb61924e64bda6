#include "sim/scripts.h"

#include <string.h>

#include "lua/tables.h"
#include "sim/character.h"
#include "sim/definitions.h"
#include "sim/native.h"
#include "world/workers.h"

#define MEMORY_LIMIT ((size_t)256 << 20)

static int write_log(lua_State *L) {
    const gait_scripts *scripts = gait_vm_of(L)->scripts;
    const char *text = luaL_checkstring(L, 1);
    const bool is_repeat = scripts->original != scripts && !scripts->library->sealed; /* a twin is loading */
    if (scripts->def.print && !is_repeat) {
        scripts->def.print(scripts->def.context, text);
    }
    return 0;
}

static int open_simulation(lua_State *L) {
    gait_open_definitions(L);
    lua_pushcfunction(L, write_log);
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
    gait_scripts *scripts = gait_vm_of(L)->scripts;
    gait_push_running_character(L);
    scripts->character_ref = luaL_ref(L, LUA_REGISTRYINDEX);
    gait_require(L, "loader.simulation");
    scripts->explain_ref = keep_field(L, "explain");
    scripts->locate_result_ref = keep_field(L, "locate_result");
    lua_getfield(L, -1, "load");
    gait_push_names(L, scripts->def.scripts, scripts->def.script_count);
    lua_call(L, 1, 0);
    lua_gc(L, LUA_GCGEN, 0, 0); /* nearly all that a tick makes dies within it */
    return 0;
}

static void destroy(gait_scripts *scripts) {
    for (uint32_t i = 0; i < scripts->twins.count; i++) {
        gait_library_destroy(scripts->twins.items[i]->library);
    }
    gait_vm_destroy(scripts->vm);
}

static bool run_scripts(gait_scripts *scripts, gait_error *error) {
    scripts->vm = gait_vm_create(&scripts->library->host_allocator, MEMORY_LIMIT, open_simulation, error);
    if (!scripts->vm) {
        return false;
    }
    scripts->vm->scripts = scripts;
    scripts->library->vm_count = 1;
    lua_pushcfunction(scripts->vm->L, run_loader);
    gait_locale *outer_locale = gait_use_locale(scripts->vm->locale);
    const bool ok = lua_pcall(scripts->vm->L, 0, 0, 0) == LUA_OK;
    gait_use_locale(outer_locale);
    return ok || gait_fail(error, "%s", lua_tostring(scripts->vm->L, -1));
}

static const char *const *copy_names(gait_arena *arena, const char *const *names, uint32_t count) {
    const char **copies = (const char **)gait_arena_allocate(arena, count, sizeof *copies);
    for (uint32_t i = 0; copies && i < count; i++) {
        copies[i] = gait_arena_copy(arena, names[i], strlen(names[i]) + 1, 1);
    }
    return copies;
}

static bool load(gait_library *library, const gait_lua_def *def, const gait_scripts *original, gait_error *error) {
    gait_scripts *scripts = gait_arena_allocate(&library->arena, 1, sizeof *scripts);
    if (!scripts) {
        return gait_fail_memory(error);
    }
    library->scripts = scripts;
    library->destroy_scripts = destroy;
    scripts->library = library;
    scripts->original = original ? original : scripts;
    scripts->before = (gait_library_extent){library->button_count, library->mode_count, library->state.defaults.count};
    scripts->def = *def;
    scripts->def.scripts = copy_names(&library->arena, def->scripts, def->script_count);
    list_native_params(scripts);
    if (library->arena.failed) {
        return gait_fail_memory(error);
    }
    if ((def->script_count > 0 && !run_scripts(scripts, error)) || !gait_library_finish(library, error)) {
        return false;
    }
    scripts->backups = gait_arena_allocate(&library->arena, GAIT_DEEPEST_CALLBACK, library->state.defaults.count);
    return scripts->backups || gait_fail_memory(error);
}

static bool add_twin(gait_scripts *scripts, gait_error *error) {
    gait_library *library = scripts->library, *twin = gait_library_twin(library, scripts->before, error);
    const bool ok = twin && load(twin, &scripts->def, scripts, error) &&
                    (twin->state.defaults.count == library->state.defaults.count ||
                     gait_fail(error, "a clip changed while the scripts were being loaded")) &&
                    (GAIT_PUSH(&library->allocator, scripts->twins, twin->scripts) || gait_fail_memory(error));
    if (!ok) {
        gait_library_destroy(twin);
    }
    library->vm_count = scripts->twins.count + 1;
    return ok;
}

bool gait_scripts_allow_threads(gait_scripts *scripts, uint32_t threads, gait_error *error) {
    if (!gait_check_thread_count(threads, error)) {
        return false;
    }
    while (scripts->vm && scripts->library->vm_count < threads) {
        if (!add_twin(scripts, error)) {
            return false;
        }
    }
    return true;
}

gait_lua_def gait_default_lua_def(void) {
    return (gait_lua_def){.threads = 1};
}

bool gait_lua_load(gait_library *library, const gait_lua_def *def, gait_error *error) {
    if (library->sealed || library->scripts) {
        return gait_fail(error, "scripts can be loaded only once, and only into a library that is not finished");
    }
    if (!load(library, def, NULL, error) || !gait_scripts_allow_threads(library->scripts, def->threads, error)) {
        library->sealed = false;
        library->arena.failed = true; /* so that nothing can finish it half made */
        return false;
    }
    return true;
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
