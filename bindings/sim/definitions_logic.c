/* Tags, abilities and machines. */
#include "logic/abilities.h"
#include "logic/machines.h"
#include "logic/tags.h"
#include "sim/definitions.h"

/* tag_hash(text) */
static int tag_hash(lua_State *L) {
    gait_tag tag;
    gait_error error;
    if (!gait_parse_tag(luaL_checkstring(L, 1), &tag, &error)) {
        return gait_return_error(L, &error);
    }
    lua_pushinteger(L, gait_tag_name(&tag));
    return 1;
}

/* gate_mode(index, query) */
static int gate_mode(lua_State *L) {
    gait_library *library = gait_library_of(L);
    gait_tag_query query = gait_keep_query(L, 2);
    gait_error error;
    return gait_finish_definition(
        L, GAIT_PUSH(&library->allocator, library->modes[luaL_checkinteger(L, 1) - 1].tag_gates, query), &error);
}

/* add_ability(scope, body, { montage, button }) */
static int add_ability(lua_State *L) {
    gait_library *library = gait_library_of(L);
    const gait_scope *scope = lua_touserdata(L, 1);
    gait_ability ability = {.name = scope->name,
                            .tags = gait_keep_tags(L, 2, "tags"),
                            .required = gait_keep_tags(L, 2, "requires"),
                            .blocked_by = gait_keep_tags(L, 2, "blocked_by"),
                            .grants = gait_keep_tags(L, 2, "grants"),
                            .cancels = gait_keep_tags(L, 2, "cancels"),
                            .blocks = gait_keep_tags(L, 2, "blocks"),
                            .cooldown = gait_get_number(L, 2, "cooldown", 0),
                            .duration = gait_get_number(L, 2, "duration", 0),
                            .montage = gait_get_index(L, 3, "montage"),
                            .button = (uint64_t)gait_get_integer(L, 3, "button", 0),
                            .handler = gait_check_handler(L, 2, scope, NULL)};
    gait_error error;
    bool ok = gait_library_add_handler(library, NULL, ability.handler, &error) &&
              GAIT_PUSH(&library->allocator, library->logic.abilities, ability) &&
              GAIT_PUSH(&library->allocator, library->logic.ability_names, ability.name);
    return gait_finish_definition(L, ok, &error);
}

static void read_flag(lua_State *L, int item, void *into, void *context) {
    (void)context;
    *(bool *)into = lua_toboolean(L, item);
}

static void read_machine_state(lua_State *L, int item, void *into, void *answers) {
    lua_getfield(L, item, "body");
    const int body = item + 1;
    *(gait_machine_state *)into =
        (gait_machine_state){.to = gait_keep_list(L, item, "to", sizeof(bool), read_flag, NULL, &(uint32_t){0}),
                             .is_final = gait_get_flag(L, body, "final", false),
                             .montage = gait_get_index(L, item, "montage"),
                             .after = gait_get_index(L, item, "after"),
                             .duration = gait_get_number(L, body, "duration", 0),
                             .grants = gait_keep_tags(L, body, "grants"),
                             .handler = gait_check_handler(L, body, lua_touserdata(L, 1), answers)};
}

/* add_machine(scope, callbacks, { names, states, initial }) */
static int add_machine(lua_State *L) {
    gait_library *library = gait_library_of(L);
    const gait_scope *scope = lua_touserdata(L, 1);
    uint32_t *count = gait_keep(L, 1, sizeof *count);
    gait_machine machine = {.name = scope->name,
                            .state_names = gait_keep_names(L, 3, "names", count),
                            .initial = gait_get_index(L, 3, "initial")};
    gait_answers answers = {machine.state_names, count, "state", 1U << GAIT_TICK};
    machine.states =
        gait_keep_list(L, 3, "states", sizeof(gait_machine_state), read_machine_state, &answers, &machine.state_count);
    machine.handler = gait_check_handler(L, 2, scope, &answers);
    gait_error error;
    bool ok = gait_library_add_handler(library, NULL, machine.handler, &error) &&
              GAIT_PUSH(&library->allocator, library->logic.machines, machine) &&
              GAIT_PUSH(&library->allocator, library->logic.machine_names, machine.name);
    return gait_finish_definition(L, ok, &error);
}

const luaL_Reg gait_logic_definitions[] = {{"tag_hash", tag_hash},
                                           {"gate_mode", gate_mode},
                                           {"add_ability", add_ability},
                                           {"add_machine", add_machine},
                                           {NULL, NULL}};
