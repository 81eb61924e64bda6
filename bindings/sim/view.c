#include "sim/view.h"

#include <string.h>

#include "logic/tree.h"
#include "sim/values.h"

typedef struct view {
    gait_lua_tag tag;
    unsigned shows;
    gait_reference reference;
    const gait_scope *scope;  /* NULL for a root, which holds the scopes */
    const gait_member *array; /* or NULL */
} view;

static void push_view(lua_State *L, view contents) {
    view *created = gait_new_object(L, GAIT_LUA_VIEW, sizeof *created, 0);
    contents.tag = created->tag;
    *created = contents;
}

void gait_push_self(lua_State *L, const gait_scope *scope) {
    push_view(L, (view){.shows = GAIT_VIEW_PARAMS | GAIT_VIEW_STATE, .scope = scope});
}

void gait_push_root_view(lua_State *L, gait_reference reference, unsigned shows) {
    push_view(L, (view){.shows = shows, .reference = reference});
}

static bool is_shown(const view *seen, const gait_member *member) {
    return seen->shows & (member->is_param ? GAIT_VIEW_PARAMS : GAIT_VIEW_STATE);
}

static const gait_scope *members_of(const view *seen, const gait_subject *subject) {
    return seen->scope ? seen->scope : &subject->scripts->native_params;
}

static const gait_member *find_member(const view *seen, const gait_subject *subject, const char *name) {
    const gait_scope *scope = members_of(seen, subject);
    for (uint32_t i = 0; i < scope->members.count; i++) {
        const gait_member *member = &scope->members.items[i];
        if (member->name[0] == name[0] && strcmp(member->name, name) == 0 && is_shown(seen, member)) {
            return member;
        }
    }
    return NULL;
}

static _Noreturn void raise_no_member(lua_State *L, const view *seen, const gait_subject *subject, const char *name) {
    const gait_scope *scope = members_of(seen, subject);
    gait_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < scope->members.count; i++) {
        if (is_shown(seen, &scope->members.items[i])) {
            gait_suggestion_offer(&suggestion, scope->members.items[i].name);
        }
    }
    for (uint32_t i = 0; !seen->scope && i < subject->scripts->scopes.count; i++) {
        gait_suggestion_offer(&suggestion, subject->scripts->scopes.items[i]->name);
    }
    gait_error error;
    gait_fail(&error, "no field '%s' in %s", name,
              seen->scope || seen->shows == GAIT_VIEW_PARAMS ? scope->title : "the state");
    if (!suggestion.nearest && seen->shows == (GAIT_VIEW_PARAMS | GAIT_VIEW_STATE) && gait_is_character_member(name)) {
        gait_raise_text(L, "%s; that is the character's, and a callback's arguments are (self, c, ...)", error.message);
    }
    gait_suggestion_append(&suggestion, &error);
    gait_raise(L, &error);
}

static uint8_t *block_of(const view *seen, const gait_subject *subject, const gait_member *member) {
    if (seen->scope && seen->scope->task_memory) {
        return subject->scripts->frame.task->memory;
    }
    return member->is_param ? (uint8_t *)subject->params : (uint8_t *)subject->state;
}

static const char *check_key(lua_State *L) {
    if (lua_type(L, 2) != LUA_TSTRING) {
        gait_raise_text(L, "a field's name must be a string, not %s", gait_describe_value(L, 2));
    }
    return gait_to_text(L, 2);
}

static uint8_t *check_element(lua_State *L, const view *seen, const gait_subject *subject) {
    const gait_member *array = seen->array;
    lua_Integer index = lua_type(L, 2) == LUA_TNUMBER ? lua_tointeger(L, 2) : 0;
    if (index < 1 || index > array->field.length) {
        gait_raise_text(L, "an index of '%s' must be from 1 to %u, not %s", array->name, array->field.length,
                        gait_describe_value(L, 2));
    }
    return block_of(seen, subject, array) + array->field.offset +
           (size_t)(index - 1) * gait_type_size(array->field.type);
}

static int get(lua_State *L) {
    const view *seen = lua_touserdata(L, 1);
    const gait_subject subject = gait_resolve(L, seen->reference);
    if (seen->array) {
        if (lua_tointeger(L, 2) == seen->array->field.length + 1) {
            return 0; /* ends ipairs */
        }
        gait_push_value(L, subject.host, &seen->array->field, check_element(L, seen, &subject));
        return 1;
    }
    const char *name = check_key(L);
    const gait_member *member = find_member(seen, &subject, name);
    if (member && !member->field.length) {
        gait_push_field(L, subject.host, &member->field, block_of(seen, &subject, member));
        return 1;
    }
    const gait_scope *scope = member || seen->scope ? NULL : gait_find_scope(subject.scripts, name);
    if (!member && !scope) {
        raise_no_member(L, seen, &subject, name);
    }
    push_view(L, (view){.shows = seen->shows,
                        .reference = seen->reference,
                        .scope = scope ? scope : seen->scope,
                        .array = member});
    return 1;
}

static int set(lua_State *L) {
    const view *seen = lua_touserdata(L, 1);
    const gait_subject subject = gait_resolve(L, seen->reference);
    const gait_member *member = seen->array ? seen->array : find_member(seen, &subject, check_key(L));
    if (!member && !seen->scope && gait_find_scope(subject.scripts, check_key(L))) {
        gait_raise_text(L, "'%s' cannot be replaced as a whole; write its fields", check_key(L));
    }
    if (!member) {
        raise_no_member(L, seen, &subject, check_key(L));
    }
    if (member->is_param) {
        gait_raise_text(L, "parameter '%s' is read-only; %s, or use add_modifier", member->field.name,
                        subject.host ? "give it in the spawn's 'params' or with --set" : "declare it under 'state'");
    }
    gait_require_writable(L, &subject);
    gait_error problem;
    if (!(seen->array ? gait_read_value(L, 3, &member->field, check_element(L, seen, &subject), &problem)
                      : gait_read_field(L, 3, &member->field, block_of(seen, &subject, member), &problem))) {
        gait_raise_text(L, "'%s' in %s %s", member->name, seen->scope->title, problem.message);
    }
    return gait_changed(L, subject.character, 0);
}

static int length(lua_State *L) {
    const view *seen = lua_touserdata(L, 1);
    gait_resolve(L, seen->reference);
    lua_pushinteger(L, seen->array ? seen->array->field.length : 0);
    return 1;
}

static int to_string(lua_State *L) {
    const view *seen = lua_touserdata(L, 1);
    gait_resolve(L, seen->reference);
    lua_pushfstring(L, "fields of %s",
                    seen->array   ? seen->array->field.name
                    : seen->scope ? seen->scope->title
                                  : "a character");
    return 1;
}

void gait_open_view(lua_State *L) {
    static const luaL_Reg METAMETHODS[] = {
        {"__index", get}, {"__newindex", set}, {"__len", length}, {"__tostring", to_string}, {NULL, NULL}};
    gait_define_type(L, GAIT_LUA_VIEW, "set of fields", METAMETHODS, 0);
}
