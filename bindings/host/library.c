#include "host/library.h"

#include <string.h>

#include "lua/tables.h"
#include "sim/simulation.h"
#include "sim/values.h"

typedef struct boxed_library {
    gait_lua_tag tag;
    gait_library *library;
} boxed_library;

gait_scripts *gait_check_library(lua_State *L, int index) {
    return gait_library_status(((boxed_library *)gait_check_object(L, index, GAIT_LUA_LIBRARY))->library).attachment;
}

/* The scripts in the list that is argument 1, after `first` unless that is NULL. It lasts as long as the stack. */
static gait_lua_def check_scripts(lua_State *L, const char *first) {
    luaL_checktype(L, 1, LUA_TTABLE);
    const size_t listed = lua_rawlen(L, 1);
    const char **names = lua_newuserdatauv(L, (listed + 1) * sizeof *names, 0);
    uint32_t count = 0;
    if (first) {
        names[count++] = first;
    }
    for (size_t i = 0; i < listed; i++) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        names[count++] = luaL_checkstring(L, -1);
        lua_pop(L, 1);
    }
    return (gait_lua_def){.scripts = names, .script_count = count};
}

/* The box is pushed even when this gives NULL. */
static gait_library *push_empty_library(lua_State *L, gait_error *error) {
    boxed_library *boxed = gait_new_object(L, GAIT_LUA_LIBRARY, sizeof *boxed, 0);
    boxed->library = gait_library_create(&gait_vm_of(L)->blocks.allocator, error);
    return boxed->library;
}

static int load_library(lua_State *L) {
    gait_lua_def def = check_scripts(L, NULL);
    def.print = *(gait_script_printer **)lua_touserdata(L, lua_upvalueindex(1));
    gait_error error;
    gait_library *library = push_empty_library(L, &error);
    return library && gait_lua_load(library, &def, &error) ? 1 : gait_return_error(L, &error);
}

/* The first name tells loader/simulation.lua to go on after errors. That load always fails, but its VM stays. */
static int script_errors(lua_State *L) {
    const gait_lua_def def = check_scripts(L, "<errors>");
    gait_error error;
    gait_library *library = push_empty_library(L, &error);
    const gait_scripts *scripts = gait_lua_load(library, &def, &error) ? NULL : gait_library_status(library).attachment;
    return scripts ? gait_ask_loader(L, scripts, "errors", NULL) : 0;
}

static int collect(lua_State *L) {
    gait_library_destroy(((boxed_library *)gait_check_object(L, 1, GAIT_LUA_LIBRARY))->library);
    return 0;
}

static int params(lua_State *L) {
    static const char *const TYPE_NAMES[] = {
        [GAIT_BOOLEAN] = "boolean",     [GAIT_INTEGER] = "integer", [GAIT_NUMBER] = "number",
        [GAIT_VEC3] = "vec3",           [GAIT_CHOICE] = "choice",   [GAIT_ANCHOR] = "anchor",
        [GAIT_CHARACTER] = "character", [GAIT_ACTOR] = "actor",     [GAIT_STRING] = "string"};
    const gait_fields *fields = &gait_check_library(L, 1)->report.params;
    lua_newtable(L);
    for (uint32_t i = 0; i < fields->count; i++) {
        const gait_field *field = &fields->items[i];
        lua_newtable(L);
        lua_pushstring(L, field->name);
        lua_setfield(L, -2, "name");
        lua_pushstring(L, TYPE_NAMES[field->type]);
        lua_setfield(L, -2, "type");
        gait_push_field(L, 0, field, fields->defaults);
        lua_setfield(L, -2, "default");
        if (field->choices) {
            gait_push_names(L, field->choices, field->choice_count);
            lua_setfield(L, -2, "choices");
        }
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/* A name such as "door@front.seconds" is one prop's. It is in no block, and loader/settings/parts.lua has checked it.
 */
static void *read_each_param(lua_State *L, int index, const gait_scripts *scripts, gait_error *error) {
    const gait_fields *fields = &scripts->report.params;
    luaL_checktype(L, index, LUA_TTABLE);
    lua_newtable(L);
    const int kept = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, index);) {
        const char *name = luaL_checkstring(L, -2);
        if (strchr(name, '@') && !gait_find_field(*fields, name, "parameter", NULL)) {
            lua_pop(L, 1);
        } else {
            lua_setfield(L, kept, name);
        }
    }
    void *block = gait_read_param_block(L, kept, fields, error);
    lua_remove(L, kept);
    return block;
}

const void *gait_read_params(lua_State *L, int index, const gait_scripts *scripts, gait_error *error) {
    index = lua_absindex(L, index);
    void *block = read_each_param(L, index, scripts, error);
    const bool has_crouched_height = lua_getfield(L, index, "crouched_half_height") != LUA_TNIL;
    lua_pop(L, 1);
    return block && gait_library_fit_params(scripts->library, block, has_crouched_height, error) ? block : NULL;
}

static int check_params(lua_State *L) {
    const gait_scripts *scripts = gait_check_library(L, 1);
    gait_error error;
    if (lua_toboolean(L, 3) ? !gait_read_params(L, 2, scripts, &error) : !read_each_param(L, 2, scripts, &error)) {
        return gait_return_error(L, &error);
    }
    lua_pushboolean(L, true);
    return 1;
}

static int buttons(lua_State *L) {
    const gait_names names = gait_check_library(L, 1)->report.buttons;
    gait_push_names(L, names.items, names.count);
    return 1;
}

static int modes(lua_State *L) {
    const gait_names names = gait_check_library(L, 1)->report.modes;
    gait_push_names(L, names.items, names.count);
    return 1;
}

static int props(lua_State *L) {
    const gait_library_report *contents = &gait_check_library(L, 1)->report;
    gait_push_names(L, contents->props.items, contents->props.count);
    gait_push_names(L, contents->map_classes.items, contents->map_classes.count);
    return 2;
}

static int report(lua_State *L) {
    return gait_ask_loader(L, gait_check_library(L, 1), luaL_checkstring(L, 2), lua_tostring(L, 3));
}

static int memory(lua_State *L) {
    const gait_vm *vm = gait_check_library(L, 1)->vm;
    lua_pushinteger(L, vm ? (lua_Integer)vm->memory_used : 0);
    return 1;
}

void gait_open_library(lua_State *L, gait_script_printer *print) {
    static const luaL_Reg METHODS[] = {{"params", params},   {"check_params", check_params},
                                       {"buttons", buttons}, {"modes", modes},
                                       {"memory", memory},   {"report", report},
                                       {"props", props},     {"__gc", collect},
                                       {NULL, NULL}};
    gait_define_class(L, GAIT_LUA_LIBRARY, "library", METHODS);
    *(gait_script_printer **)lua_newuserdatauv(L, sizeof print, 0) = print;
    lua_pushcclosure(L, load_library, 1);
    lua_setfield(L, -2, "library");
    lua_pushcfunction(L, script_errors);
    lua_setfield(L, -2, "script_errors");
}
