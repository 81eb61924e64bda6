/* Fields, buttons, modes and behaviors. */
#include <string.h>

#include "sim/definitions.h"
#include "sim/values.h"

static const char *const TYPE_NAMES[] = {"boolean", "integer", "number", "vec3", "choice", "anchor", "character", NULL};
static const gait_type TYPES[] = {GAIT_BOOLEAN, GAIT_INTEGER, GAIT_NUMBER,   GAIT_VEC3,
                                  GAIT_CHOICE,  GAIT_ANCHOR,  GAIT_CHARACTER};

int gait_finish_definition(lua_State *L, bool ok, gait_error *error) {
    if (gait_library_of(L)->arena.failed) {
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
    const char *title = gait_arena_format(arena, "%s", luaL_checkstring(L, 2));
    if (!found && (found = gait_arena_allocate(arena, 1, sizeof *found))) {
        found->name = gait_arena_format(arena, "%s", lua_tostring(L, 1));
        found->title = title;
        (void)GAIT_PUSH(&scripts->library->allocator, scripts->scopes, found);
    }
    if (!found || arena->failed) {
        gait_raise_text(L, "out of memory");
    }
    found->last_title = title;
    lua_pushlightuserdata(L, found);
    return 1;
}

/* declare(scope, { name, type, length, choices, default, is_param }) */
static int declare(lua_State *L) {
    gait_library *library = gait_library_of(L);
    gait_scope *owner = lua_touserdata(L, 1);
    gait_error error;
    gait_member member = {.name = gait_arena_format(&library->arena, "%s", gait_get_text(L, 2, "name")),
                          .is_param = gait_get_flag(L, 2, "is_param", false)};
    for (uint32_t i = 0; member.name && i < owner->members.count; i++) {
        if (strcmp(owner->members.items[i].name, member.name) == 0) {
            return gait_finish_definition(
                L, gait_fail(&error, "'%s' is declared twice in %s", member.name, owner->title), &error);
        }
    }
    lua_getfield(L, 2, "type");
    member.field =
        (gait_field){.name = gait_arena_format(&library->arena, "%s.%s", owner->name, gait_get_text(L, 2, "name")),
                     .type = TYPES[luaL_checkoption(L, -1, NULL, TYPE_NAMES)],
                     .length = (uint32_t)gait_get_integer(L, 2, "length", 0)};
    if (member.field.type == GAIT_CHOICE) {
        member.field.choices = gait_keep_names(L, 2, "choices", &member.field.choice_count);
    }
    gait_table *table = owner->task_memory ? owner->task_memory : member.is_param ? &library->params : &library->state;
    if (table->defaults.count + gait_field_size(&member.field) > GAIT_MAX_STATE_BYTES) {
        return gait_finish_definition(
            L, gait_fail(&error, "'%s' takes a character over the limit of 64 KiB", member.name), &error);
    }
    member.field.offset = gait_table_add(table, member.field);
    bool ok = GAIT_PUSH(&library->allocator, owner->members, member) && !library->arena.failed;
    lua_getfield(L, 2, "default");
    for (size_t at = 0; ok && at < gait_field_size(&member.field); at += gait_type_size(member.field.type)) {
        ok = gait_read_value(L, -1, &member.field, &table->defaults.items[member.field.offset + at], &error);
    }
    return gait_finish_definition(L, ok, &error);
}

static int add_button(lua_State *L) {
    gait_error error;
    uint64_t bit = gait_library_add_button(gait_library_of(L), luaL_checkstring(L, 1), &error);
    lua_pushinteger(L, (lua_Integer)bit);
    return bit ? 1 : gait_return_error(L, &error);
}

static int mode_names(lua_State *L) {
    gait_push_names(L, gait_library_of(L)->mode_names, gait_library_of(L)->mode_count);
    return 1;
}

static gait_handler check_mode_handler(lua_State *L) {
    const gait_library *library = gait_library_of(L);
    const gait_answers modes = {library->mode_names, &library->mode_count, "mode", 1U << GAIT_TICK};
    return gait_check_handler(L, 2, lua_touserdata(L, 1), &modes);
}

static int button_names(lua_State *L) {
    gait_push_names(L, gait_library_of(L)->buttons, gait_library_of(L)->button_count);
    return 1;
}

/* From a list of indices, counted from 1. */
static gait_mode_set get_mode_set(lua_State *L, int table, const char *key) {
    gait_mode_set set = {0};
    lua_getfield(L, table, key);
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) {
        if (lua_tointeger(L, -1) <= GAIT_MAX_MODES) { /* a later one is refused when its turn comes */
            gait_add_to_modes(&set, (uint32_t)lua_tointeger(L, -1) - 1, true);
        }
        lua_pop(L, 1);
    }
    lua_pop(L, 2);
    return set;
}

/* add_mode(scope, callbacks, { from, button, near, near_wall, priority, crouch, turn }) */
static int add_mode(lua_State *L) {
    const gait_scope *owner = lua_touserdata(L, 1);
    bool always_crouches = gait_get_flag(L, 3, "crouch", false), may_crouch = gait_get_flag(L, 3, "crouch", true);
    gait_mode mode = {.name = owner->name,
                      .from = get_mode_set(L, 3, "from"),
                      .button = (uint64_t)gait_get_integer(L, 3, "button", 0),
                      .near_wall = gait_get_flag(L, 3, "near_wall", false),
                      .priority = gait_get_number(L, 3, "priority", 0),
                      .stance = always_crouches ? GAIT_STANCE_CROUCHED
                                : may_crouch    ? GAIT_STANCE_BY_BUTTON
                                                : GAIT_STANCE_STANDING,
                      .keeps_yaw = !gait_get_flag(L, 3, "turn", true)};
    const char *near = gait_get_text(L, 3, "near");
    mode.near = near ? gait_arena_format(&gait_library_of(L)->arena, "%s", near) : NULL;
    gait_error error;
    return gait_finish_definition(
        L, gait_library_add_mode(gait_library_of(L), mode, check_mode_handler(L), &error) >= 0, &error);
}

/* hook_mode(scope, callbacks, index) */
static int hook_mode(lua_State *L) {
    gait_library *library = gait_library_of(L);
    gait_handlers *handlers = &library->modes[luaL_checkinteger(L, 3) - 1].handlers;
    gait_error error;
    return gait_finish_definition(L, gait_library_add_handler(library, handlers, check_mode_handler(L), &error),
                                  &error);
}

/* add_behavior(scope, callbacks, button, waits_for_input) */
static int add_behavior(lua_State *L) {
    gait_behavior behavior = {.button = (uint64_t)luaL_optinteger(L, 3, 0), .waits_for_input = lua_toboolean(L, 4)};
    behavior.handler = gait_check_handler(L, 2, lua_touserdata(L, 1), NULL);
    gait_error error;
    return gait_finish_definition(L, gait_library_add_behavior(gait_library_of(L), behavior, &error), &error);
}

void gait_open_definitions(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"scope", scope},           {"declare", declare},           {"add_button", add_button},
        {"mode_names", mode_names}, {"button_names", button_names}, {"add_mode", add_mode},
        {"hook_mode", hook_mode},   {"add_behavior", add_behavior}, {NULL, NULL}};
    const luaL_Reg *const lists[] = {FUNCTIONS, gait_montage_definitions, gait_logic_definitions,
                                     gait_tree_definitions};
    for (size_t i = 0; i < GAIT_COUNT_OF(lists); i++) {
        luaL_setfuncs(L, lists[i], 0);
    }
}
