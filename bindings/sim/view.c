#include "sim/view.h"

#include <string.h>

#include "sim/history.h"
#include "sim/values.h"

typedef struct view {
    gait_lua_tag tag;
    unsigned shows;
    gait_reference reference;
    const gait_scope *scope;  /* NULL for a root, which holds the scopes */
    const gait_member *array; /* or NULL */
    bool is_of_prop;
    gait_prop_reference prop;
} view;

static void push_view(lua_State *L, view contents) {
    view *created = gait_new_plain_object(L, GAIT_LUA_VIEW, sizeof *created);
    contents.tag = created->tag;
    *created = contents;
}

void gait_push_self(lua_State *L, const gait_scope *scope) {
    push_view(L,
              (view){.shows = GAIT_VIEW_PARAMS | GAIT_VIEW_STATE, .scope = scope, .is_of_prop = scope->prop != NULL});
}

void gait_push_prop_view(lua_State *L, gait_prop_reference reference, unsigned shows) {
    push_view(L, (view){.shows = shows, .is_of_prop = true, .prop = reference});
}

/* A prop has no sight but its two blocks. */
static gait_subject resolve(lua_State *L, const view *seen) {
    if (!seen->is_of_prop) {
        return gait_resolve(L, seen->reference);
    }
    const gait_prop_subject subject = gait_resolve_prop(L, seen->prop);
    const gait_prop_blocks blocks = gait_prop_blocks_of(subject.prop);
    return (gait_subject){{.state = blocks.state, .params = blocks.params}, NULL, subject.scripts, seen->prop.host};
}

/* A prop's root holds only the scope of its kind. */
static const gait_scope *scope_named(lua_State *L, const view *seen, const gait_subject *subject, const char *name) {
    if (!seen->is_of_prop) {
        return gait_find_scope(subject->scripts, name);
    }
    const char *kind = gait_prop_status(gait_resolve_prop(L, seen->prop).prop).kind;
    if (strcmp(kind, name) != 0) {
        gait_raise_text(L, "no field '%s' in a prop of the kind '%s'; its own are under '%s'", name, kind, kind);
    }
    return gait_find_prop_scope(subject->scripts, name);
}

void gait_push_root_view(lua_State *L, gait_reference reference, unsigned shows) {
    push_view(L, (view){.shows = shows, .reference = reference});
}

static bool is_shown(const view *seen, const gait_member *member) {
    return seen->shows & (member->is_param ? GAIT_VIEW_PARAMS : GAIT_VIEW_STATE);
}

static const gait_scope *members_of(const view *seen, const gait_subject *subject) {
    static const gait_scope NONE = {.title = "a prop"};
    return seen->scope ? seen->scope : seen->is_of_prop ? &NONE : &subject->scripts->native_params;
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

static bool is_character_member(lua_State *L, const char *name) {
    lua_getfield(L, LUA_REGISTRYINDEX, GAIT_CHARACTER_MEMBERS);
    return lua_getfield(L, -1, name) != LUA_TNIL;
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
    if (!suggestion.nearest && !seen->is_of_prop && seen->shows == (GAIT_VIEW_PARAMS | GAIT_VIEW_STATE) &&
        is_character_member(L, name)) {
        gait_raise_text(L, "%s; that is the character's, and a callback's arguments are (self, c, ...)", error.message);
    }
    gait_suggestion_append(&suggestion, &error);
    gait_raise(L, &error);
}

static const uint8_t *block_of(const view *seen, const gait_subject *subject, const gait_member *member) {
    if (seen->scope && seen->scope->task) {
        return gait_task_memory(subject->scripts->frame.task);
    }
    return member->is_param ? subject->sight.params : subject->sight.state;
}

static const char *check_key(lua_State *L) {
    if (lua_type(L, 2) != LUA_TSTRING) {
        gait_raise_text(L, "a field's name must be a string, not %s", gait_describe_value(L, 2));
    }
    return gait_to_text(L, 2);
}

/* Counted from 0. */
static uint32_t check_element(lua_State *L, const gait_member *array) {
    lua_Integer index = lua_type(L, 2) == LUA_TNUMBER ? lua_tointeger(L, 2) : 0;
    if (index < 1 || index > array->field.length) {
        gait_raise_text(L, "an index of '%s' must be from 1 to %u, not %s", array->name, array->field.length,
                        gait_describe_value(L, 2));
    }
    return (uint32_t)index - 1;
}

static int get(lua_State *L) {
    const view *seen = lua_touserdata(L, 1);
    const gait_subject subject = resolve(L, seen);
    if (seen->array) {
        if (lua_tointeger(L, 2) == seen->array->field.length + 1) {
            return 0; /* ends ipairs */
        }
        const gait_field *field = &seen->array->field;
        const size_t offset = field->offset + check_element(L, seen->array) * gait_type_size(field->type);
        gait_push_value(L, subject.host, field, block_of(seen, &subject, seen->array) + offset);
        return 1;
    }
    const char *name = check_key(L);
    const gait_member *member = find_member(seen, &subject, name);
    if (member && member->is_history) {
        gait_push_history(L, seen->reference, member);
        return 1;
    }
    if (member && !member->field.length) {
        gait_push_field(L, subject.host, &member->field, block_of(seen, &subject, member));
        return 1;
    }
    const gait_scope *scope = member || seen->scope ? NULL : scope_named(L, seen, &subject, name);
    if (!member && !scope) {
        raise_no_member(L, seen, &subject, name);
    }
    push_view(L, (view){.shows = seen->shows,
                        .reference = seen->reference,
                        .scope = scope ? scope : seen->scope,
                        .array = member,
                        .is_of_prop = seen->is_of_prop,
                        .prop = seen->prop});
    return 1;
}

/* Argument 3 is one element, or a list for a whole array. */
static int write_member(lua_State *L, const view *seen, const gait_subject *subject, const gait_member *member) {
    const gait_field *field = &member->field;
    const uint32_t first = seen->array ? check_element(L, member) : 0;
    const bool is_list = field->length && !seen->array;
    gait_anchor single = {0}; /* the largest type */
    gait_error error;
    const void *elements = is_list                                         ? gait_read_elements(L, 3, field, &error)
                           : gait_read_value(L, 3, field, &single, &error) ? &single
                                                                           : NULL;
    if (!elements) {
        gait_raise_text(L, "'%s' in %s %s", member->name, seen->scope->title, error.message);
    }
    const uint32_t count = is_list ? field->length : 1;
    if (seen->is_of_prop) {
        return gait_check_outcome(
            L, gait_prop_write(gait_check_own_prop(L, seen->prop), field, first, count, elements, &error), &error);
    }
    if (seen->scope->task) {
        uint8_t *memory = gait_task_memory(subject->scripts->frame.task);
        memcpy(memory + field->offset + first * gait_type_size(field->type), elements,
               count * gait_type_size(field->type));
        return 0;
    }
    return gait_check_change(L, subject->character,
                             gait_character_write(subject->character, field, first, count, elements, &error), &error);
}

static int set(lua_State *L) {
    const view *seen = lua_touserdata(L, 1);
    const gait_subject subject = resolve(L, seen);
    const gait_member *member = seen->array ? seen->array : find_member(seen, &subject, check_key(L));
    if (!member && !seen->scope && scope_named(L, seen, &subject, check_key(L))) {
        gait_raise_text(L, "'%s' cannot be replaced as a whole; write its fields", check_key(L));
    }
    if (!member) {
        raise_no_member(L, seen, &subject, check_key(L));
    }
    if (member->is_history) {
        gait_raise_text(L, "history '%s' records by itself and cannot be assigned; clear() empties it",
                        member->field.name);
    }
    if (member->is_param && seen->is_of_prop) {
        gait_raise_text(L, "parameter '%s' is read-only; declare it under 'state'", member->field.name);
    }
    if (member->is_param) {
        gait_raise_text(L, "parameter '%s' is read-only; %s, or use add_modifier", member->field.name,
                        subject.host ? "give it in the spawn's 'params' or with --set" : "declare it under 'state'");
    }
    if (!seen->is_of_prop) {
        gait_require_writable(L, &subject);
    }
    return write_member(L, seen, &subject, member);
}

/* Shortcuts: for the running character's own numbers, flags and vectors -------------------------------------------- */

void gait_index_members(lua_State *L, gait_scope *scope) {
    lua_createtable(L, 0, 2 * (int)scope->members.count); /* roomy, so that few names share a slot */
    for (uint32_t i = 0; i < scope->members.count; i++) {
        gait_member *member = &scope->members.items[i];
        if (!member->is_history && !member->field.length) {
            lua_pushlightuserdata(L, member);
            lua_setfield(L, -2, member->name);
        }
    }
    scope->by_name = gait_keep_value(L).object;
}

void gait_index_scopes(lua_State *L, gait_scripts *scripts) {
    for (unsigned shows = GAIT_VIEW_PARAMS; shows <= GAIT_VIEW_STATE; shows++) {
        lua_createtable(L, 0, 2 * (int)scripts->scopes.count);
        for (uint32_t i = scripts->scopes.count; i-- > 0;) {
            push_view(L, (view){.shows = shows, .scope = scripts->scopes.items[i]});
            lua_setfield(L, -2, scripts->scopes.items[i]->name);
        }
        scripts->scope_views[shows == GAIT_VIEW_STATE] = gait_keep_value(L).object;
    }
}

/* As in c.state.glide. */
static bool read_scope(const gait_scripts *scripts, const view *seen, const gait_slot *name, gait_slot *result) {
    if (!scripts || seen->scope || seen->is_of_prop) {
        return false;
    }
    const gait_slot *found = luaH_getshortstr(scripts->scope_views[seen->shows == GAIT_VIEW_STATE], name->object);
    if (found->type == GAIT_SLOT_USERDATA) {
        gait_copy_slot(result, found);
    }
    return found->type == GAIT_SLOT_USERDATA;
}

static inline const gait_member *own_member(const gait_scripts *scripts, const view *seen, const gait_slot *name) {
    if (!scripts || seen->is_of_prop || seen->array || (seen->scope && seen->scope->task)) {
        return NULL;
    }
    const gait_slot *found =
        luaH_getshortstr((seen->scope ? seen->scope : &scripts->native_params)->by_name, name->object);
    return found->type == GAIT_SLOT_POINTER && is_shown(seen, found->object) ? found->object : NULL;
}

static bool read_quickly(lua_State *L, const void *object, const gait_slot *name, gait_slot *result) {
    const view *seen = object;
    const gait_scripts *scripts = gait_scripts_running(L, seen->reference);
    const gait_member *member = own_member(scripts, seen, name);
    if (!member) {
        return read_scope(scripts, seen, name, result);
    }
    const void *block = member->is_param ? scripts->frame.sight.params : scripts->frame.sight.state;
    const void *stored = (const uint8_t *)block + member->field.offset;
    switch (member->field.type) {
    case GAIT_BOOLEAN:
        return gait_set_slot_flag(result, *(const bool *)stored);
    case GAIT_NUMBER:
        return gait_set_slot_number(result, *(const double *)stored);
    case GAIT_INTEGER:
        return gait_set_slot_integer(result, *(const int64_t *)stored);
    case GAIT_VEC3:
        return gait_set_slot_vec3(L, result, *(const gait_vec3 *)stored);
    default:
        return false;
    }
}

static bool write_quickly(lua_State *L, const void *object, const gait_slot *name, const gait_slot *value) {
    const view *seen = object;
    gait_scripts *scripts = gait_scripts_running(L, seen->reference);
    const gait_member *member = own_member(scripts, seen, name);
    if (!member || member->is_param || scripts->frame.read_only) {
        return false;
    }
    const gait_field *field = &member->field;
    const void *stored = (const uint8_t *)scripts->frame.sight.state + field->offset;
    double number;
    if (field->type == GAIT_BOOLEAN) { /* scripts often assign what a flag already holds, which needs no backup */
        return value->type == (*(const bool *)stored ? GAIT_SLOT_TRUE : GAIT_SLOT_FALSE);
    }
    if (field->type != GAIT_NUMBER || field->low < field->high || !gait_slot_number(value, &number)) {
        return false;
    }
    gait_prepare_to_write(scripts);
    return isfinite(number) && gait_character_write(scripts->frame.character, field, 0, 1, &number, NULL);
}

static int length(lua_State *L) {
    const view *seen = lua_touserdata(L, 1);
    resolve(L, seen);
    lua_pushinteger(L, seen->array ? seen->array->field.length : 0);
    return 1;
}

int gait_list_view_names(lua_State *L) {
    const view *seen = gait_check_object(L, 1, GAIT_LUA_VIEW);
    const gait_subject subject = resolve(L, seen);
    const gait_scope *scope = members_of(seen, &subject);
    lua_Integer count = 0;
    lua_newtable(L);
    for (uint32_t i = 0; !seen->array && i < scope->members.count; i++) {
        if (is_shown(seen, &scope->members.items[i])) {
            lua_pushstring(L, scope->members.items[i].name);
            lua_rawseti(L, -2, ++count);
        }
    }
    if (!seen->scope && seen->is_of_prop) {
        lua_pushstring(L, gait_prop_status(gait_resolve_prop(L, seen->prop).prop).kind);
        lua_rawseti(L, -2, ++count);
    }
    for (uint32_t i = 0; !seen->scope && !seen->is_of_prop && i < subject.scripts->scopes.count; i++) {
        const gait_scope *inner = subject.scripts->scopes.items[i];
        if (!inner->task && inner->members.count > 0) {
            lua_pushstring(L, inner->name);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static int to_string(lua_State *L) {
    const view *seen = lua_touserdata(L, 1);
    resolve(L, seen);
    lua_pushfstring(L, "fields of %s",
                    seen->array        ? seen->array->field.name
                    : seen->scope      ? seen->scope->title
                    : seen->is_of_prop ? "a prop"
                                       : "a character");
    return 1;
}

void gait_open_view(lua_State *L) {
    static const luaL_Reg METAMETHODS[] = {
        {"__index", get}, {"__newindex", set}, {"__len", length}, {"__tostring", to_string}, {NULL, NULL}};
    gait_define_type(L, GAIT_LUA_VIEW, "set of fields", METAMETHODS, 0);
    gait_add_shortcuts(L, GAIT_LUA_VIEW, (gait_shortcuts){read_quickly, write_quickly});
    gait_open_history(L);
}
