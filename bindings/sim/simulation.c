#include "sim/simulation.h"

#include "sim/definitions.h"
#include "sim/native.h"
#include "sim/prop.h"
#include "sim/subject.h"
#include "sim/view.h"

#define MEMORY_LIMIT ((size_t)256 << 20)

/* Nearly all that a callback makes dies with it. Collecting that whenever the heap has grown by this much keeps it in
 * the cache, and each pause short. */
enum { YOUNG_PERCENT = 4 };

static int write_log(lua_State *L) {
    const gait_scripts *scripts = gait_vm_of(L)->scripts;
    const gait_watcher *watcher = &scripts->vm->watcher;
    const char *text = luaL_checkstring(L, 1);
    const bool is_twin_loading = scripts->original != scripts && !scripts->report.is_finished;
    if (is_twin_loading || gait_actor_is_repeating(scripts->frame.actor)) {
        return 0;
    }
    if (watcher->on_text) {
        watcher->on_text(watcher->context, "print", text);
    } else if (scripts->def.print) {
        scripts->def.print(scripts->def.context, text);
    }
    return 0;
}

static int tell_of_error(lua_State *L) {
    const gait_watcher *watcher = &gait_vm_of(L)->watcher;
    if (watcher->on_text) {
        watcher->on_text(watcher->context, "error", luaL_checkstring(L, 1));
    }
    return 0;
}

static int open_simulation(lua_State *L) {
    const luaL_Reg *const lists[] = {gait_mode_definitions, gait_montage_definitions, gait_logic_definitions,
                                     gait_tree_definitions, gait_prop_definitions};
    gait_open_native(L);
    for (size_t i = 0; i < GAIT_COUNT_OF(lists); i++) {
        luaL_setfuncs(L, lists[i], 0);
    }
    static const luaL_Reg FUNCTIONS[] = {{"write_log", write_log}, {"tell_of_error", tell_of_error}, {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
    return 0;
}

static void list_native_params(gait_scripts *scripts) {
    const gait_fields params = gait_library_status(scripts->library).params;
    scripts->native_params.title = "the parameters";
    for (const gait_field *field = params.items; field < params.items + params.count; field++) {
        (void)GAIT_PUSH(&scripts->lists, scripts->native_params.members,
                        (gait_member){field->name, *field, .is_param = true});
    }
}

static void index_names(lua_State *L, gait_scripts *scripts) {
    gait_index_members(L, &scripts->native_params);
    for (uint32_t i = 0; i < scripts->scopes.count; i++) {
        gait_index_members(L, scripts->scopes.items[i]);
    }
    gait_index_scopes(L, scripts);
    const gait_names buttons = gait_library_status(scripts->library).buttons;
    lua_createtable(L, 0, 2 * (int)buttons.count);
    for (uint32_t i = 0; i < buttons.count; i++) {
        lua_pushinteger(L, (lua_Integer)(UINT64_C(1) << i));
        lua_setfield(L, -2, buttons.items[i]);
    }
    scripts->button_bits = gait_keep_value(L).object;
}

static int run_loader(lua_State *L) {
    gait_scripts *scripts = gait_vm_of(L)->scripts;
    gait_push_running_character(L);
    scripts->running_character = gait_keep_value(L);
    gait_push_root_view(L, (gait_reference){0}, GAIT_VIEW_PARAMS);
    scripts->running_params = gait_keep_value(L);
    gait_push_root_view(L, (gait_reference){0}, GAIT_VIEW_STATE);
    scripts->running_state = gait_keep_value(L);
    gait_push_prop(L, (gait_prop_reference){0});
    scripts->running_prop = gait_keep_value(L);
    gait_require(L, "loader.simulation");
    lua_getfield(L, -1, "explain");
    scripts->explain = gait_keep_value(L);
    lua_getfield(L, -1, "locate_result");
    scripts->locate_result_ref = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_getfield(L, -1, "load");
    gait_push_names(L, scripts->def.scripts, scripts->def.script_count);
    lua_call(L, 1, 0);
    index_names(L, scripts);
    lua_gc(L, LUA_GCGEN, YOUNG_PERCENT, 0);
    return 0;
}

static void destroy(void *attachment) {
    gait_scripts *scripts = attachment;
    for (uint32_t i = 0; i < scripts->twins.count; i++) {
        gait_library_destroy(scripts->twins.items[i]->library);
    }
    gait_vm_destroy(scripts->vm);
    gait_arena_free(&scripts->arena);
    gait_free(scripts->arena.allocator, scripts);
}

static bool run_scripts(gait_scripts *scripts, gait_error *error) {
    scripts->vm = gait_vm_create(scripts->arena.allocator, MEMORY_LIMIT, open_simulation, error);
    if (!scripts->vm) {
        return false;
    }
    scripts->vm->scripts = scripts;
    gait_library_limit_threads(scripts->library, 1);
    lua_pushcfunction(scripts->vm->L, run_loader);
    gait_locale *outer_locale = gait_use_locale(scripts->vm->locale);
    const bool ok = lua_pcall(scripts->vm->L, 0, 0, 0) == LUA_OK;
    gait_use_locale(outer_locale);
    gait_arena_free(&scripts->scratch);
    return ok || gait_fail(error, "%s", lua_tostring(scripts->vm->L, -1));
}

static gait_scripts *attach_scripts(gait_library *library, const gait_lua_def *def, const gait_scripts *original,
                                    gait_error *error) {
    const gait_allocator *allocator = gait_library_status(library).allocator;
    gait_scripts *scripts = gait_allocate(allocator, 1, sizeof *scripts);
    if (scripts ? !gait_library_attach(library, scripts, destroy, error) : !gait_fail_memory(error)) {
        gait_free(allocator, scripts);
        return NULL;
    }
    scripts->library = library;
    scripts->arena = scripts->scratch = (gait_arena){.allocator = allocator};
    scripts->lists = gait_arena_allocator(&scripts->arena);
    scripts->original = original ? original : scripts;
    scripts->before = gait_library_extent_of(library);
    scripts->def = *def;
    scripts->def.scripts = gait_arena_names(&scripts->arena, (gait_names){def->scripts, def->script_count}).items;
    list_native_params(scripts);
    return !scripts->arena.failed || gait_fail_memory(error) ? scripts : NULL;
}

static gait_scripts *load(gait_library *library, const gait_lua_def *def, const gait_scripts *original,
                          gait_error *error) {
    gait_scripts *scripts = attach_scripts(library, def, original, error);
    if (!scripts || (def->script_count > 0 && !run_scripts(scripts, error)) || !gait_library_finish(library, error)) {
        return NULL;
    }
    scripts->report = gait_library_status(library);
    scripts->backup_size = scripts->report.state.block_size;
    for (uint32_t i = 0; i < scripts->report.props.count; i++) {
        const size_t size = gait_library_prop_kind(library, i).state.block_size;
        scripts->backup_size = size > scripts->backup_size ? size : scripts->backup_size;
    }
    scripts->backups = gait_arena_allocate(&scripts->arena, GAIT_DEEPEST_CALLBACK, scripts->backup_size);
    return scripts->backups || gait_fail_memory(error) ? scripts : NULL;
}

static bool add_twin(gait_scripts *scripts, gait_error *error) {
    gait_library *library = gait_library_create_twin(scripts->library, scripts->before, error);
    gait_scripts *twin = library ? load(library, &scripts->def, scripts, error) : NULL;
    const bool ok = twin &&
                    (twin->report.state.block_size == scripts->report.state.block_size ||
                     gait_fail(error, "a clip changed while the scripts were being loaded")) &&
                    (GAIT_PUSH(&scripts->lists, scripts->twins, twin) || gait_fail_memory(error));
    if (!ok) {
        gait_library_destroy(library);
    }
    gait_library_limit_threads(scripts->library, scripts->twins.count + 1);
    return ok;
}

bool gait_scripts_allow_threads(gait_scripts *scripts, uint32_t threads, gait_error *error) {
    bool ok = threads <= GAIT_MAX_THREADS ||
              gait_fail(error, "%u threads are over the limit of %d", threads, GAIT_MAX_THREADS);
    while (ok && scripts->vm && scripts->twins.count + 1 < threads) {
        ok = add_twin(scripts, error);
    }
    return ok;
}

gait_lua_def gait_default_lua_def(void) {
    return (gait_lua_def){.threads = 1};
}

bool gait_lua_load(gait_library *library, const gait_lua_def *def, gait_error *error) {
    bool has_all = library && def;
    for (uint32_t i = 0; has_all && i < def->script_count; i++) {
        has_all = def->scripts && def->scripts[i];
    }
    if (!has_all) {
        return gait_fail(error, "loading needs a library, a definition, and a path for each script");
    }
    const gait_library_report before = gait_library_status(library);
    if (before.is_finished || before.attachment) {
        return gait_fail(error, "scripts can be loaded only once, and only into a library that is not finished");
    }
    gait_scripts *scripts = load(library, def, NULL, error);
    if (!scripts || !gait_scripts_allow_threads(scripts, def->threads, error)) {
        gait_library_abandon(library);
        return false;
    }
    return true;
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
    const int top = lua_gettop(loader); /* a debugger asks in the middle of a callback */
    lua_pushcfunction(loader, answer_question);
    lua_pushlightuserdata(loader, (const char *[]){question, argument});
    bool ok = lua_pcall(loader, 1, 1, 0) == LUA_OK;
    lua_pushnil(L);
    lua_pushstring(L, lua_tostring(loader, -1));
    lua_settop(loader, top);
    return ok ? 1 : 2;
}
