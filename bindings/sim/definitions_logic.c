/* Tags, abilities and machines. */
#include "sim/definitions.h"

/* tag_hash(text) */
static int tag_hash(lua_State *L) {
    uint32_t hash;
    gait_error error;
    if (!gait_hash_tag(luaL_checkstring(L, 1), &hash, &error)) {
        return gait_return_error(L, &error);
    }
    lua_pushinteger(L, hash);
    return 1;
}

/* gate_mode(index, query) */
static int gate_mode(lua_State *L) {
    const uint32_t mode = (uint32_t)luaL_checkinteger(L, 1) - 1;
    const gait_tag_filter filter = gait_get_filter(L, 2);
    gait_error error;
    return gait_finish_definition(L, gait_library_gate_mode(gait_library_of(L), mode, &filter, &error), &error);
}

/* add_ability(scope, body, { montage, button }) */
static int add_ability(lua_State *L) {
    const gait_scope *scope = lua_touserdata(L, 1);
    const gait_ability_def ability = {.name = scope->name,
                                      .tags = gait_get_names(L, 2, "tags"),
                                      .required = gait_get_names(L, 2, "requires"),
                                      .blocked_by = gait_get_names(L, 2, "blocked_by"),
                                      .grants = gait_get_names(L, 2, "grants"),
                                      .cancels = gait_get_names(L, 2, "cancels"),
                                      .blocks = gait_get_names(L, 2, "blocks"),
                                      .cooldown = gait_get_number(L, 2, "cooldown", 0),
                                      .duration = gait_get_number(L, 2, "duration", 0),
                                      .montage = gait_get_index(L, 3, "montage"),
                                      .button = (uint64_t)gait_get_integer(L, 3, "button", 0),
                                      .callbacks = gait_check_callbacks(L, 2, scope, NULL)};
    gait_error error;
    return gait_finish_definition(L, gait_library_define_ability(gait_library_of(L), &ability, &error), &error);
}

static void read_flag(lua_State *L, int item, void *into, void *context) {
    (void)context;
    *(bool *)into = lua_toboolean(L, item);
}

static void read_machine_state(lua_State *L, int item, void *into, void *answers) {
    lua_getfield(L, item, "body");
    const int body = item + 1;
    *(gait_machine_state_def *)into =
        (gait_machine_state_def){.to = gait_get_list(L, item, "to", sizeof(bool), read_flag, NULL, NULL),
                                 .is_final = gait_get_flag(L, body, "final", false),
                                 .montage = gait_get_index(L, item, "montage"),
                                 .after = gait_get_index(L, item, "after"),
                                 .duration = gait_get_number(L, body, "duration", 0),
                                 .grants = gait_get_names(L, body, "grants"),
                                 .callbacks = gait_check_callbacks(L, body, lua_touserdata(L, 1), answers)};
}

/* add_machine(scope, callbacks, { names, states, initial }) */
static int add_machine(lua_State *L) {
    const gait_scope *scope = lua_touserdata(L, 1);
    gait_machine_def machine = {
        .name = scope->name, .state_names = gait_get_names(L, 3, "names"), .initial = gait_get_index(L, 3, "initial")};
    gait_answers answers = {gait_arena_names(&gait_vm_of(L)->scripts->arena, machine.state_names), "state",
                            1U << GAIT_TICK};
    machine.states = gait_get_list(L, 3, "states", sizeof *machine.states, read_machine_state, &answers, NULL);
    machine.callbacks = gait_check_callbacks(L, 2, scope, &answers);
    gait_error error;
    return gait_finish_definition(L, gait_library_define_machine(gait_library_of(L), &machine, &error), &error);
}

const luaL_Reg gait_logic_definitions[] = {{"tag_hash", tag_hash},
                                           {"gate_mode", gate_mode},
                                           {"add_ability", add_ability},
                                           {"add_machine", add_machine},
                                           {NULL, NULL}};
