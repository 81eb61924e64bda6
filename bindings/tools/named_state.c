#include "tools/named_state.h"

#include <string.h>

#include "core/slots.h"
#include "gait/base.h"
#include "lua/vec3.h"
#include "movement/modifiers.h"
#include "sim/values.h"

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* A machine's chain is empty between ticks. */
static bool is_carried(const gait_library *library, const gait_field *field) {
    const bool is_scripts = field->offset >= library->script_state_start && field->offset < library->script_state_end;
    return is_scripts || (strncmp(field->name, "tree.", 5) != 0 && !ends_with(field->name, ".chain"));
}

/* A modifier holds its parameter's index, which moves when a script gains a parameter. */
static bool names_parameter(const gait_field *field) {
    return field->type == GAIT_INT32 && ends_with(field->name, "].param");
}

static void push_key(lua_State *L, const gait_field *field, uint32_t element) {
    lua_pushfstring(L, field->length ? "%s[%d]" : "%s", field->name, (int)element + 1);
}

static void push_anchor(lua_State *L, const gait_anchor *anchor) {
    lua_newtable(L);
    if (anchor->is_set) {
        gait_push_vec3(L, anchor->local);
        lua_rawseti(L, -2, 1);
        lua_pushinteger(L, anchor->owner);
        lua_rawseti(L, -2, 2);
    }
}

/* Anchors and characters become plain data, since they must outlive their world. */
static void push_element(lua_State *L, const gait_library *library, const gait_field *field, const void *stored) {
    if (field->type == GAIT_ANCHOR) {
        push_anchor(L, stored);
    } else if (field->type == GAIT_CHARACTER) {
        lua_pushinteger(L, *(const int32_t *)stored);
    } else if (names_parameter(field)) {
        lua_pushstring(L, library->params.fields.items[*(const int32_t *)stored].name);
    } else if (field->type == GAIT_CHOICE && *(const uint32_t *)stored >= field->choice_count) {
        lua_pushnil(L);
    } else {
        gait_push_value(L, 0, field, stored);
    }
}

void gait_push_state_names(lua_State *L, const gait_library *library) {
    lua_newtable(L);
    for (uint32_t i = 0; i < library->state.fields.count; i++) {
        const gait_field *field = &library->state.fields.items[i];
        for (uint32_t at = 0; is_carried(library, field) && (at == 0 || at < field->length); at++) {
            push_key(L, field, at);
            lua_pushboolean(L, true);
            lua_rawset(L, -3);
        }
    }
}

void gait_push_named_state(lua_State *L, const gait_character *character) {
    const gait_table *table = &character->library->state;
    lua_newtable(L);
    for (gait_field_walk walk = {.table = table, .block = character->actor.block}; gait_next_used_field(&walk);) {
        const gait_field *field = walk.field;
        for (uint32_t at = 0; is_carried(character->library, field) && (at == 0 || at < field->length); at++) {
            push_key(L, field, at);
            push_element(L, character->library, field,
                         character->actor.block + field->offset + at * gait_type_size(field->type));
            lua_rawset(L, -3);
        }
    }
}

/* Each reader takes the value on top of the stack. Its `problem` says what the value must be. */

static bool read_vector(lua_State *L, gait_vec3 *stored, gait_error *problem) {
    gait_vec3 vector;
    if (!gait_read_vec3(L, -1, &vector, problem) || !v3_is_finite(vector)) {
        return gait_fail(problem, "it must be a vector of finite numbers");
    }
    *stored = vector;
    return true;
}

static bool read_whole(lua_State *L, int64_t low, int64_t high, int64_t *value, gait_error *problem) {
    *value = lua_tointeger(L, -1);
    return (lua_isinteger(L, -1) && *value >= low && *value <= high) ||
           gait_fail(problem, "it must be an integer of %d bits", high == INT64_MAX ? 64 : 32);
}

static bool read_anchor(lua_State *L, gait_anchor *stored, gait_error *problem) {
    gait_anchor anchor = {0};
    int64_t owner = 0;
    bool ok = lua_istable(L, -1);
    if (!ok) { /* a bare point is a fixed one, as in a script */
        anchor.is_set = ok = read_vector(L, &anchor.local, problem);
    } else {
        anchor.is_set = lua_rawgeti(L, -1, 1) != LUA_TNIL;
        ok = !anchor.is_set || read_vector(L, &anchor.local, problem);
        const bool has_owner = lua_rawgeti(L, -2, 2) != LUA_TNIL && anchor.is_set;
        ok = ok && (!has_owner || read_whole(L, INT32_MIN, INT32_MAX, &owner, problem));
        lua_pop(L, 2);
    }
    anchor.owner = (int32_t)owner;
    return ok ? memcpy(stored, &anchor, sizeof anchor) != NULL
              : gait_fail(problem, "it must be { point, number of a solid }, or {} for no anchor");
}

static bool read_name(lua_State *L, const gait_library *library, const gait_field *field, int32_t *stored,
                      gait_error *problem) {
    if (lua_type(L, -1) != LUA_TSTRING) {
        return gait_fail(problem, "it must be a name");
    }
    const char *name = lua_tostring(L, -1);
    int32_t index;
    if (field->type == GAIT_CHOICE) {
        index = gait_find_name(field->choices, field->choice_count, name, "choice", problem);
    } else {
        const gait_field *param = gait_table_require(&library->params, name, "parameter", problem);
        index = param ? (int32_t)(param - library->params.fields.items) : -1;
    }
    return index >= 0 && memcpy(stored, &index, sizeof index);
}

/* Bits may be written signed or unsigned. */
static bool read_integer(lua_State *L, const gait_field *field, void *stored, gait_error *problem) {
    int64_t wide;
    if (gait_type_size(field->type) == sizeof wide) {
        return read_whole(L, INT64_MIN, INT64_MAX, &wide, problem) && memcpy(stored, &wide, sizeof wide);
    }
    return read_whole(L, INT32_MIN, field->type == GAIT_BITS ? UINT32_MAX : INT32_MAX, &wide, problem) &&
           memcpy(stored, &(uint32_t){(uint32_t)wide}, sizeof(uint32_t));
}

static bool read_element(lua_State *L, const gait_library *library, const gait_field *field, void *stored,
                         gait_error *problem) {
    const bool flag = lua_toboolean(L, -1);
    const double number = lua_tonumber(L, -1);
    switch (field->type) {
    case GAIT_BOOLEAN:
        return (lua_isboolean(L, -1) && memcpy(stored, &flag, sizeof flag)) ||
               gait_fail(problem, "it must be true or false");
    case GAIT_NUMBER:
        return (lua_type(L, -1) == LUA_TNUMBER && isfinite(number) && memcpy(stored, &number, sizeof number)) ||
               gait_fail(problem, "it must be a finite number");
    case GAIT_VEC3:
        return read_vector(L, stored, problem);
    case GAIT_ANCHOR:
        return read_anchor(L, stored, problem);
    default:
        return field->type == GAIT_CHOICE || names_parameter(field) ? read_name(L, library, field, stored, problem)
                                                                    : read_integer(L, field, stored, problem);
    }
}

bool gait_read_named_state(lua_State *L, int index, const gait_character *character, void *block, gait_error *error) {
    const gait_library *library = character->library;
    bool ok = true;
    for (uint32_t i = 0; i < library->state.fields.count; i++) {
        const gait_field *field = &library->state.fields.items[i];
        for (uint32_t at = 0; is_carried(library, field) && (at == 0 || at < field->length); at++) {
            uint8_t *stored = (uint8_t *)block + field->offset + at * gait_type_size(field->type);
            gait_error problem;
            push_key(L, field, at);
            const int key = lua_gettop(L);
            lua_pushvalue(L, key);
            if (lua_rawget(L, index) != LUA_TNIL && !read_element(L, library, field, stored, &problem) && ok) {
                ok = gait_fail(error, "has '%s', which does not fit: %s", lua_tostring(L, key), problem.message);
            }
            lua_settop(L, key - 1);
        }
    }
    return ok;
}
