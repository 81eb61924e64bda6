/* Fields, buttons, modes and behaviors. */
#include <string.h>

#include "sim/definitions.h"
#include "sim/values.h"

static const char *const TYPE_NAMES[] = {"boolean", "integer",   "number", "vec3",   "choice",
                                         "anchor",  "character", "actor",  "string", NULL};
static const gait_type TYPES[] = {GAIT_BOOLEAN, GAIT_INTEGER,   GAIT_NUMBER, GAIT_VEC3,  GAIT_CHOICE,
                                  GAIT_ANCHOR,  GAIT_CHARACTER, GAIT_ACTOR,  GAIT_STRING};

/* scope(name, title) */
static int scope(lua_State *L) {
    gait_scripts *scripts = gait_vm_of(L)->scripts;
    gait_arena *arena = &scripts->arena;
    gait_scope *found = (gait_scope *)gait_find_scope(scripts, luaL_checkstring(L, 1));
    const char *title = gait_arena_format(arena, "%s", luaL_checkstring(L, 2));
    if (!found && (found = gait_arena_allocate(arena, 1, sizeof *found))) {
        found->name = gait_arena_format(arena, "%s", lua_tostring(L, 1));
        found->title = title;
        (void)GAIT_PUSH(&scripts->lists, scripts->scopes, found);
    }
    if (!found || arena->failed) {
        gait_raise_text(L, "out of memory");
    }
    found->last_title = title;
    lua_pushlightuserdata(L, found);
    return 1;
}

static bool check_new_member(const gait_scope *owner, const char *name, gait_error *error) {
    for (uint32_t i = 0; i < owner->members.count; i++) {
        if (strcmp(owner->members.items[i].name, name) == 0) {
            return gait_fail(error, "'%s' is declared twice in %s", name, owner->title);
        }
    }
    return true;
}

/* Gives every element the default that is on top of the stack. A field that is too big is the library's to refuse. */
static bool read_default(lua_State *L, gait_field_def *def, gait_error *error) {
    const gait_field field = {def->name, def->type, .length = def->length, .choices = def->choices.items,
                              .choice_count = def->choices.count};
    const size_t size = gait_field_size(&field) <= GAIT_MAX_STATE_BYTES ? gait_field_size(&field) : 0;
    uint8_t *initial = gait_scratch(L, size, 1);
    bool ok = true;
    for (size_t at = 0; ok && at < size; at += gait_type_size(def->type)) {
        ok = gait_read_value(L, -1, &field, initial + at, error);
    }
    def->initial = size ? initial : NULL;
    return ok;
}

/* declare(scope, { name, type, length, choices, default, is_param, is_private }) */
static int declare(lua_State *L) {
    gait_scripts *scripts = gait_vm_of(L)->scripts;
    gait_scope *owner = lua_touserdata(L, 1);
    const char *name = gait_get_text(L, 2, "name");
    gait_field_def def = {.name = lua_pushfstring(L, "%s.%s", owner->name, name),
                          .type = TYPES[gait_get_choice(L, 2, "type", TYPE_NAMES)],
                          .length = (uint32_t)gait_get_integer(L, 2, "length", 0),
                          .is_param = gait_get_flag(L, 2, "is_param", false),
                          .is_private = gait_get_flag(L, 2, "is_private", false),
                          .low = gait_get_number(L, 2, "low", 0),
                          .high = gait_get_number(L, 2, "high", 0),
                          .task = owner->task,
                          .prop = owner->prop};
    if (def.type == GAIT_CHOICE) {
        def.choices = gait_get_names(L, 2, "choices");
    }
    lua_getfield(L, 2, "default");
    gait_member member = {.name = gait_arena_text(&scripts->arena, name), .is_param = def.is_param};
    gait_error error;
    const bool ok = check_new_member(owner, name, &error) && read_default(L, &def, &error) &&
                    gait_library_declare(scripts->library, &def, &member.field, &error) &&
                    GAIT_PUSH(&scripts->lists, owner->members, member);
    return gait_finish_definition(L, ok, &error);
}

/* declare_history(scope, { name, source, is_own_source, seconds, rate, is_fixed, is_private }) */
static int declare_history(lua_State *L) {
    gait_scripts *scripts = gait_vm_of(L)->scripts;
    gait_scope *owner = lua_touserdata(L, 1);
    const char *name = gait_get_text(L, 2, "name"), *source = gait_get_text(L, 2, "source");
    const bool is_own_source = gait_get_flag(L, 2, "is_own_source", false);
    const gait_history_def def = {.name = gait_arena_format(&scripts->arena, "%s.%s", owner->name, name),
                                  .source = is_own_source ? lua_pushfstring(L, "%s.%s", owner->name, source) : source,
                                  .seconds = gait_get_number(L, 2, "seconds", 0),
                                  .rate = gait_get_number(L, 2, "rate", 0),
                                  .is_fixed = gait_get_flag(L, 2, "is_fixed", false),
                                  .is_private = gait_get_flag(L, 2, "is_private", false)};
    /* No task's field has this type, so none can be bound to it. */
    const gait_member member = {
        gait_arena_text(&scripts->arena, name), {def.name, .type = GAIT_BITS}, .is_history = true};
    gait_error error;
    const bool ok = check_new_member(owner, name, &error) &&
                    gait_library_declare_history(scripts->library, &def, &error) &&
                    GAIT_PUSH(&scripts->lists, owner->members, member);
    return gait_finish_definition(L, ok, &error);
}

/* set_defaults(params) */
static int set_defaults(lua_State *L) {
    const gait_scripts *scripts = gait_vm_of(L)->scripts;
    gait_error error;
    if (scripts->original != scripts) { /* no character takes its parameters from a twin */
        return gait_finish_definition(L, true, &error);
    }
    const gait_fields fields = gait_library_status(scripts->library).params;
    const void *block = gait_read_param_block(L, 1, &fields, &error);
    const bool has_crouched_height = lua_getfield(L, 1, "crouched_half_height") != LUA_TNIL;
    const bool ok = block && gait_library_set_defaults(scripts->library, block, has_crouched_height, &error);
    return gait_finish_definition(L, ok, &error);
}

static int add_button(lua_State *L) {
    gait_error error;
    uint64_t bit = gait_library_add_button(gait_library_of(L), luaL_checkstring(L, 1), &error);
    lua_pushinteger(L, (lua_Integer)bit);
    return bit ? 1 : gait_return_error(L, &error);
}

static int mode_names(lua_State *L) {
    const gait_names modes = gait_library_status(gait_library_of(L)).modes;
    gait_push_names(L, modes.items, modes.count);
    return 1;
}

static int button_names(lua_State *L) {
    const gait_names buttons = gait_library_status(gait_library_of(L)).buttons;
    gait_push_names(L, buttons.items, buttons.count);
    return 1;
}

static gait_callbacks check_mode_callbacks(lua_State *L) {
    return gait_check_callbacks(L, 2, lua_touserdata(L, 1),
                                &(gait_answers){.what = "mode", .kinds = 1U << GAIT_TICK | 1U << GAIT_AFTER_MOVE});
}

static void read_index(lua_State *L, int item, void *into, void *context) {
    (void)context;
    *(int32_t *)into = (int32_t)lua_tointeger(L, item) - 1;
}

/* add_mode(scope, callbacks, { from, button, near, near_wall, priority, crouch, turn, replaces }) */
static int add_mode(lua_State *L) {
    const gait_scope *owner = lua_touserdata(L, 1);
    bool always_crouches = gait_get_flag(L, 3, "crouch", false), may_crouch = gait_get_flag(L, 3, "crouch", true);
    gait_gated_mode_def mode = {.name = owner->name,
                                .near = gait_get_text(L, 3, "near"),
                                .button = (uint64_t)gait_get_integer(L, 3, "button", 0),
                                .near_wall = gait_get_flag(L, 3, "near_wall", false),
                                .priority = gait_get_number(L, 3, "priority", 0),
                                .stance = always_crouches ? GAIT_STANCE_CROUCHED
                                          : may_crouch    ? GAIT_STANCE_BY_BUTTON
                                                          : GAIT_STANCE_STANDING,
                                .keeps_yaw = !gait_get_flag(L, 3, "turn", true),
                                .replaces = gait_get_text(L, 3, "replaces"),
                                .callbacks = check_mode_callbacks(L)};
    mode.from = gait_get_list(L, 3, "from", sizeof(int32_t), read_index, NULL, &mode.from_count);
    gait_error error;
    return gait_finish_definition(L, gait_library_define_gated_mode(gait_library_of(L), &mode, &error), &error);
}

/* hook_mode(scope, callbacks, index) */
static int hook_mode(lua_State *L) {
    const uint32_t mode = (uint32_t)luaL_checkinteger(L, 3) - 1;
    const gait_callbacks callbacks = check_mode_callbacks(L);
    gait_error error;
    return gait_finish_definition(L, gait_library_hook_mode(gait_library_of(L), mode, &callbacks, &error), &error);
}

/* add_behavior(scope, callbacks, { button, waits_for_input, for_mounts, during, idles, waking_buttons }) */
static int add_behavior(lua_State *L) {
    const gait_scope *owner = lua_touserdata(L, 1);
    const gait_behavior_def behavior = {.button = (uint64_t)gait_get_integer(L, 3, "button", 0),
                                        .waits_for_input = gait_get_flag(L, 3, "waits_for_input", false),
                                        .for_mounts = gait_get_flag(L, 3, "for_mounts", false),
                                        .callbacks = gait_check_callbacks(L, 2, owner, NULL)};
    gait_behavior_gates gates = {.idle_name = gait_get_flag(L, 3, "idles", false) ? owner->name : NULL,
                                 .waking_buttons = (uint64_t)gait_get_integer(L, 3, "waking_buttons", 0)};
    gates.during = gait_get_list(L, 3, "during", sizeof(int32_t), read_index, NULL, &gates.during_count);
    gait_error error;
    return gait_finish_definition(L, gait_library_define_gated_behavior(gait_library_of(L), &behavior, &gates, &error),
                                  &error);
}

const luaL_Reg gait_mode_definitions[] = {{"scope", scope},
                                          {"declare", declare},
                                          {"set_defaults", set_defaults},
                                          {"add_button", add_button},
                                          {"mode_names", mode_names},
                                          {"button_names", button_names},
                                          {"add_mode", add_mode},
                                          {"hook_mode", hook_mode},
                                          {"add_behavior", add_behavior},
                                          {"declare_history", declare_history},
                                          {NULL, NULL}};
