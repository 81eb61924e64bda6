/* Tags, abilities, machines and trees. */
#include "logic/abilities.h"
#include "logic/machines.h"
#include "logic/tags.h"
#include "logic/tree.h"
#include "lua/tables.h"
#include "sim/character.h"
#include "sim/values.h"
#include "world/mail.h"
#include "world/publishing.h"

enum { MOST_QUERIED = GAIT_MAX_TAG_NODES };

static gait_subject check_subject(lua_State *L) {
    return gait_resolve(L, gait_check_reference(L, 1));
}

static const gait_logic *logic_of(const gait_subject *subject) {
    return &subject->character->library->logic;
}

static gait_tag_owner owner_of(const gait_subject *subject) {
    const gait_character *character = subject->character;
    return subject->is_other ? (gait_tag_owner){logic_of(subject), (const uint8_t *)subject->state,
                                                gait_shown(character)->tag_nodes, subject->state->mode}
                             : gait_tags_of(&character->actor);
}

static gait_tag check_tag(lua_State *L, int index) {
    gait_tag tag;
    gait_error error;
    if (lua_type(L, index) != LUA_TSTRING) {
        gait_raise_text(L, "a tag must be a string, not %s", gait_describe_value(L, index));
    }
    if (!gait_parse_tag(lua_tostring(L, index), &tag, &error)) {
        gait_raise(L, &error);
    }
    return tag;
}

static gait_tag_list check_tag_list(lua_State *L, int index, gait_tag tags[MOST_QUERIED]) {
    const lua_Integer count = lua_istable(L, index) ? luaL_len(L, index) : -1;
    if (count < 0 || count > MOST_QUERIED) {
        gait_raise_text(L, "'any', 'all' and 'none' are lists of up to %d tags", MOST_QUERIED);
    }
    for (lua_Integer i = 0; i < count; i++) {
        lua_geti(L, index, i + 1);
        tags[i] = check_tag(L, -1);
        lua_pop(L, 1);
    }
    return (gait_tag_list){tags, NULL, (uint32_t)count};
}

static bool matches_query(lua_State *L, gait_tag_owner owner) {
    static const char *const KEYS[] = {"any", "all", "none", "exact"};
    gait_tag tags[3][MOST_QUERIED];
    gait_tag_query query = {0};
    gait_tag_list *const lists[] = {&query.any, &query.all, &query.none};
    const int table = gait_push_contents(L, 2);
    for (lua_pushnil(L); gait_next_name(L, table); lua_pop(L, 1)) {
        int32_t key = gait_check_name(L, table + 1, KEYS, GAIT_COUNT_OF(KEYS), "tag query key");
        if (key < 3) {
            *lists[key] = check_tag_list(L, table + 2, tags[key]);
        } else {
            query.is_exact = lua_toboolean(L, -1);
        }
    }
    return gait_tags_match(owner, &query);
}

static int has_tag(lua_State *L) {
    const gait_subject subject = check_subject(L);
    if (lua_istable(L, 2)) {
        lua_pushboolean(L, matches_query(L, owner_of(&subject)));
    } else {
        gait_tag tag = check_tag(L, 2);
        lua_pushboolean(L, gait_has_tag(owner_of(&subject), gait_tag_name(&tag), lua_toboolean(L, 3)));
    }
    return 1;
}

static int add_tag(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    gait_tag tag = check_tag(L, 2);
    int32_t ticks = 0;
    if (!lua_isnoneornil(L, 3)) {
        luaL_argcheck(L, gait_check_finite(L, 3) > 0, 3, "a timed tag lasts more than 0 seconds");
        ticks = gait_ticks_lasting(&character->actor, lua_tonumber(L, 3));
    }
    gait_error error;
    if (!gait_learn_tag(character->actor.logic, lua_tostring(L, 2), &tag, &error) ||
        !gait_add_tag(&character->actor, &tag, ticks, &error)) {
        gait_raise(L, &error);
    }
    return gait_changed(L, character, 0);
}

static int remove_tag(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    gait_tag tag = check_tag(L, 2);
    lua_pushboolean(L, gait_remove_tag(&character->actor, gait_tag_name(&tag)));
    return gait_changed(L, character, 1);
}

static int32_t check_ability(lua_State *L, const gait_character *character) {
    const gait_logic *logic = character->actor.logic;
    return gait_check_name(L, 2, logic->ability_names.items, logic->ability_names.count, "ability");
}

static int return_outcome(lua_State *L, gait_character *character, bool ok, const gait_error *refusal) {
    lua_pushboolean(L, ok);
    lua_pushstring(L, ok ? NULL : refusal->message);
    lua_pop(L, ok);
    return gait_changed(L, character, ok ? 1 : 2);
}

static int activate(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    gait_error refusal;
    return return_outcome(L, character, gait_activate_ability(&character->actor, check_ability(L, character), &refusal),
                          &refusal);
}

static int end_ability(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    lua_pushboolean(L, gait_end_ability(&character->actor, check_ability(L, character), false, "end_ability"));
    return gait_changed(L, character, 1);
}

static int is_active(lua_State *L) {
    const gait_character *character = gait_check_reader(L, 1);
    lua_pushboolean(L, gait_is_ability_active(&character->actor, check_ability(L, character)));
    return 1;
}

static int cooldown_left(lua_State *L) {
    const gait_character *character = gait_check_reader(L, 1);
    lua_pushnumber(L, gait_ability_cooldown_left(&character->actor, check_ability(L, character)));
    return 1;
}

static const gait_machine *check_machine(lua_State *L, const gait_logic *logic) {
    return &logic->machines.items[gait_check_name(L, 2, logic->machine_names.items, logic->machine_names.count, "fsm")];
}

static int try_transition(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    const gait_machine *machine = check_machine(L, character->actor.logic);
    const int32_t next = gait_check_name(L, 3, machine->state_names, machine->state_count, "state");
    gait_error refusal;
    return return_outcome(L, character,
                          gait_try_transition(&character->actor, machine, next, "try_transition", &refusal), &refusal);
}

static int fsm_state(lua_State *L) {
    const gait_subject subject = check_subject(L);
    const gait_machine *machine = check_machine(L, logic_of(&subject));
    lua_pushstring(L, machine->state_names[gait_machine_state_in(machine, subject.state)]);
    return 1;
}

static int send_event(lua_State *L) {
    const gait_subject subject = check_subject(L);
    gait_character *sender = subject.is_other ? gait_running_character(L) : gait_check_writer(L);
    check_tag(L, 2);
    gait_charge(L, GAIT_EVENT_COST);
    gait_payload payload;
    const gait_bytes bytes = gait_check_payload(L, 3, &payload);
    if (subject.is_other) {
        gait_world_post(sender, subject.character->id, lua_tostring(L, 2), bytes);
    } else {
        gait_send_event(&sender->actor, lua_tostring(L, 2), bytes);
    }
    return gait_changed(L, sender, 0);
}

static void get_tags(lua_State *L, const gait_subject *subject) {
    const char *names[GAIT_MAX_TAG_NODES + 1];
    gait_push_names(L, names, gait_list_tags(owner_of(subject), names));
}

static void get_active_states(lua_State *L, const gait_subject *subject) {
    const gait_tree *tree = gait_tree_in(logic_of(subject), subject->state);
    const gait_tree_run *run = gait_tree_run_in(logic_of(subject), subject->state);
    const char *names[GAIT_DEEPEST_TREE];
    size_t count = 0;
    for (int32_t depth = 0; tree && depth < run->active_depth; depth++) {
        names[count] = tree->states[tree->states[run->leaf].path[depth]].name;
        count += names[count] != NULL;
    }
    gait_push_names(L, names, count);
}

const gait_property gait_logic_properties[] = {
    {"tags", get_tags, NULL}, {"active_states", get_active_states, NULL}, {NULL, NULL, NULL}};

const luaL_Reg gait_logic_methods[] = {
    {"has_tag", has_tag},
    {"add_tag", add_tag},
    {"remove_tag", remove_tag},
    {"activate", activate},
    {"end_ability", end_ability},
    {"is_active", is_active},
    {"cooldown_left", cooldown_left},
    {"try_transition", try_transition},
    {"fsm_state", fsm_state},
    {"send", send_event},
    {NULL, NULL},
};
