/* What scripts/loader builds a library with. A function that can fail on a designer's input returns nil and a message.
 */
#include <string.h>

#include "scripts.h"
#include "tables.h"
#include "values.h"

static const char *const TYPE_NAMES[] = {"boolean", "integer", "number", "vec3", "choice", "anchor", "character", NULL};
static const gait_type TYPES[] = {GAIT_BOOLEAN, GAIT_INTEGER, GAIT_NUMBER,   GAIT_VEC3,
                                  GAIT_CHOICE,  GAIT_ANCHOR,  GAIT_CHARACTER};

static gait_library *library_of(lua_State *L) {
    return gait_vm_of(L)->scripts->library;
}

static int finish(lua_State *L, bool ok, gait_error *error) {
    if (library_of(L)->arena.failed) {
        ok = gait_fail_memory(error);
    }
    lua_pushboolean(L, true);
    return ok ? 1 : gait_return_error(L, error);
}

/* scope(name, title) */
static int scope(lua_State *L) {
    gait_scripts *scripts = gait_vm_of(L)->scripts;
    gait_arena *arena = &scripts->library->arena;
    gait_scope *found = (gait_scope *)gait_find_scope(scripts, luaL_checkstring(L, 1));
    if (!found && (found = gait_arena_allocate(arena, 1, sizeof *found))) {
        found->name = gait_arena_format(arena, "%s", lua_tostring(L, 1));
        found->title = gait_arena_format(arena, "%s", luaL_checkstring(L, 2));
        (void)GAIT_PUSH(&scripts->library->allocator, scripts->scopes, found);
    }
    if (arena->failed) {
        gait_raise_text(L, "out of memory");
    }
    lua_pushlightuserdata(L, found);
    return 1;
}

static void read_choices(lua_State *L, int table, gait_arena *arena, gait_field *field) {
    if (lua_getfield(L, table, "choices") == LUA_TTABLE) {
        field->choice_count = (uint32_t)lua_rawlen(L, -1);
        const char **choices = gait_arena_allocate(arena, field->choice_count, sizeof *choices);
        for (uint32_t i = 0; choices && i < field->choice_count; i++) {
            lua_rawgeti(L, -1, i + 1);
            choices[i] = gait_arena_format(arena, "%s", lua_tostring(L, -1));
            lua_pop(L, 1);
        }
        field->choices = choices;
    }
    lua_pop(L, 1);
}

/* declare(scope, { name, type, length, choices, default, is_param }) */
static int declare(lua_State *L) {
    gait_library *library = library_of(L);
    gait_scope *owner = lua_touserdata(L, 1);
    gait_error error;
    gait_member member = {.name = gait_arena_format(&library->arena, "%s", gait_get_text(L, 2, "name")),
                          .is_param = gait_get_flag(L, 2, "is_param", false)};
    for (uint32_t i = 0; member.name && i < owner->members.count; i++) {
        if (strcmp(owner->members.items[i].name, member.name) == 0) {
            return finish(L, gait_fail(&error, "'%s' is declared twice in %s", member.name, owner->title), &error);
        }
    }
    lua_getfield(L, 2, "type");
    member.field =
        (gait_field){.name = gait_arena_format(&library->arena, "%s.%s", owner->name, gait_get_text(L, 2, "name")),
                     .type = TYPES[luaL_checkoption(L, -1, NULL, TYPE_NAMES)],
                     .length = (uint32_t)gait_get_integer(L, 2, "length", 0)};
    read_choices(L, 2, &library->arena, &member.field);
    gait_table *table = member.is_param ? &library->params : &library->state;
    if (table->defaults.count + gait_field_size(&member.field) > GAIT_MAX_STATE_BYTES) {
        return finish(L, gait_fail(&error, "'%s' takes a character over the limit of 64 KiB", member.name), &error);
    }
    member.field.offset = gait_table_add(table, member.field);
    bool ok = GAIT_PUSH(&library->allocator, owner->members, member) && !library->arena.failed;
    lua_getfield(L, 2, "default");
    for (size_t at = 0; ok && at < gait_field_size(&member.field); at += gait_type_size(member.field.type)) {
        ok = gait_read_value(L, -1, &member.field, &table->defaults.items[member.field.offset + at], &error);
    }
    return finish(L, ok, &error);
}

static int add_button(lua_State *L) {
    gait_error error;
    uint32_t bit = gait_library_add_button(library_of(L), luaL_checkstring(L, 1), &error);
    lua_pushinteger(L, bit);
    return bit ? 1 : gait_return_error(L, &error);
}

static int mode_names(lua_State *L) {
    gait_push_names(L, library_of(L)->mode_names, library_of(L)->mode_count);
    return 1;
}

/* add_mode(scope, callbacks, { from, button, priority, crouch, turn }) */
static int add_mode(lua_State *L) {
    const gait_scope *owner = lua_touserdata(L, 1);
    bool always_crouches = gait_get_flag(L, 3, "crouch", false), may_crouch = gait_get_flag(L, 3, "crouch", true);
    gait_mode mode = {.name = owner->name,
                      .from = (uint64_t)gait_get_integer(L, 3, "from", 0),
                      .button = (uint32_t)gait_get_integer(L, 3, "button", 0),
                      .priority = gait_get_number(L, 3, "priority", 0),
                      .stance = always_crouches ? GAIT_STANCE_CROUCHED
                                : may_crouch    ? GAIT_STANCE_BY_BUTTON
                                                : GAIT_STANCE_STANDING,
                      .keeps_yaw = !gait_get_flag(L, 3, "turn", true)};
    gait_error error;
    return finish(L, gait_library_add_mode(library_of(L), mode, gait_check_handler(L, 2, owner, true), &error) >= 0,
                  &error);
}

/* hook_mode(scope, callbacks, index) */
static int hook_mode(lua_State *L) {
    gait_library *library = library_of(L);
    gait_handlers *handlers = &library->modes[luaL_checkinteger(L, 3) - 1].handlers;
    gait_error error;
    return finish(
        L, gait_library_add_handler(library, handlers, gait_check_handler(L, 2, lua_touserdata(L, 1), true), &error),
        &error);
}

/* add_behavior(scope, callbacks, button) */
static int add_behavior(lua_State *L) {
    gait_behavior behavior = {gait_check_handler(L, 2, lua_touserdata(L, 1), false),
                              (uint32_t)luaL_optinteger(L, 3, 0)};
    gait_error error;
    return finish(L, gait_library_add_behavior(library_of(L), behavior, &error), &error);
}

void gait_open_definitions(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"scope", scope},       {"declare", declare},     {"add_button", add_button},     {"mode_names", mode_names},
        {"add_mode", add_mode}, {"hook_mode", hook_mode}, {"add_behavior", add_behavior}, {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
