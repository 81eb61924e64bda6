#include "sim/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/hit.h"
#include "sim/host.h"

enum { DEEPEST_PAYLOAD = 8, MOST_PAYLOAD_KEYS = 128, DATA_BYTES_AN_INSTRUCTION = 4 };

const char *gait_check_name(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TSTRING) {
        gait_raise_text(L, "the name of a %s must be a string, not %s", what, gait_describe_value(L, index));
    }
    return gait_to_text(L, index);
}

int32_t gait_check_listed(lua_State *L, int index, const char *const *names, uint32_t count, const char *what) {
    gait_error error;
    const int32_t found = gait_find_name(names, count, gait_check_name(L, index, what), what, &error);
    if (found < 0) {
        gait_raise(L, &error);
    }
    return found;
}

void gait_push_value(lua_State *L, uint32_t host, const gait_field *field, const void *stored) {
    switch (field->type) {
    case GAIT_BOOLEAN:
        lua_pushboolean(L, *(const bool *)stored);
        break;
    case GAIT_NUMBER:
        lua_pushnumber(L, *(const double *)stored);
        break;
    case GAIT_VEC3:
        gait_push_vec3(L, *(const gait_vec3 *)stored);
        break;
    case GAIT_CHOICE:
        lua_pushstring(L, field->choices[*(const int32_t *)stored]);
        break;
    case GAIT_ANCHOR:
        gait_push_anchor(L, host, *(const gait_anchor *)stored);
        break;
    case GAIT_CHARACTER:
        gait_push_character(L, host, *(const int32_t *)stored);
        break;
    case GAIT_ACTOR:
        gait_push_actor(L, host, *(const gait_actor_id *)stored);
        break;
    case GAIT_STRING:
        lua_pushstring(L, stored);
        break;
    default:
        lua_pushinteger(L, gait_type_size(field->type) == 8 ? *(const int64_t *)stored : *(const int32_t *)stored);
    }
}

static bool refuse(lua_State *L, int index, const char *wanted, gait_error *problem) {
    return gait_fail(problem, "must be %s, not %s", wanted, gait_describe_value(L, index));
}

static bool read_number(lua_State *L, int index, const gait_field *field, void *stored, gait_error *problem) {
    double number;
    if (!gait_slot_number(gait_slot_at(L, index), &number) || !isfinite(number)) {
        return refuse(L, index, "a finite number", problem);
    }
    if (field->low < field->high && (number < field->low || number > field->high)) {
        return gait_fail(problem, "must be from %.10g to %.10g, not %g", field->low, field->high, number);
    }
    if (field->type == GAIT_NUMBER) {
        *(double *)stored = number;
        return true;
    }
    int is_whole;
    lua_Integer whole = lua_tointegerx(L, index, &is_whole);
    if (is_whole) {
        *(int64_t *)stored = whole;
    }
    return is_whole || refuse(L, index, "a whole number", problem);
}

static bool read_choice(lua_State *L, int index, const gait_field *field, int32_t *stored, gait_error *problem) {
    const int32_t choice = gait_field_choice(field, gait_to_text(L, index), problem);
    *stored = choice >= 0 ? choice : *stored;
    return choice >= 0;
}

static bool read_string(lua_State *L, int index, char *stored, gait_error *problem) {
    const char *text = gait_to_text(L, index);
    return strlen(text) < GAIT_STRING_SIZE ? strncpy(stored, text, GAIT_STRING_SIZE) != NULL
                                           : gait_fail(problem, "is over the limit of %d bytes", GAIT_STRING_SIZE - 1);
}

bool gait_read_value(lua_State *L, int index, const gait_field *field, void *stored, gait_error *problem) {
    const bool is_text = lua_type(L, index) == LUA_TSTRING;
    gait_vec3 vector;
    switch (field->type) {
    case GAIT_BOOLEAN:
        return lua_isboolean(L, index) ? (*(bool *)stored = lua_toboolean(L, index), true)
                                       : refuse(L, index, "a boolean", problem);
    case GAIT_VEC3:
        return gait_read_vec3(L, index, &vector, problem) && memcpy(stored, &vector, sizeof vector);
    case GAIT_CHOICE:
        return is_text ? read_choice(L, index, field, stored, problem) : refuse(L, index, "a string", problem);
    case GAIT_TEXT_OPTION:
        return is_text ? (*(const char **)stored = gait_to_text(L, index), true)
                       : refuse(L, index, "a string", problem);
    case GAIT_ANCHOR:
        return gait_to_anchor(L, index, stored) || refuse(L, index, "an anchor or nil", problem);
    case GAIT_CHARACTER:
        return gait_to_character_number(L, index, stored) || refuse(L, index, "a character or nil", problem);
    case GAIT_ACTOR:
        return gait_to_actor_id(L, index, stored) || refuse(L, index, "a character, a prop or nil", problem);
    case GAIT_STRING:
        return is_text ? read_string(L, index, stored, problem) : refuse(L, index, "a string", problem);
    default:
        return read_number(L, index, field, stored, problem);
    }
}

void gait_push_field(lua_State *L, uint32_t host, const gait_field *field, const void *block) {
    const uint8_t *stored = (const uint8_t *)block + field->offset;
    if (!field->length) {
        gait_push_value(L, host, field, stored);
        return;
    }
    lua_createtable(L, (int)field->length, 0);
    for (uint32_t i = 0; i < field->length; i++) {
        gait_push_value(L, host, field, stored + i * gait_type_size(field->type));
        lua_rawseti(L, -2, i + 1);
    }
}

void *gait_read_elements(lua_State *L, int index, const gait_field *field, gait_error *problem) {
    index = lua_absindex(L, index);
    bool is_list = lua_istable(L, index) || gait_test_object(L, index, GAIT_LUA_VIEW);
    if (!is_list || luaL_len(L, index) != field->length) {
        gait_fail(problem, "must be a list of %u values, not %s", field->length, gait_describe_value(L, index));
        return NULL;
    }
    uint8_t *items = memset(lua_newuserdatauv(L, gait_field_size(field), 0), 0, gait_field_size(field));
    for (uint32_t i = 0; i < field->length; i++) {
        lua_geti(L, index, i + 1);
        if (!gait_read_value(L, -1, field, items + i * gait_type_size(field->type), problem)) {
            return NULL;
        }
        lua_pop(L, 1);
    }
    return items;
}

bool gait_read_field(lua_State *L, int index, const gait_field *field, void *block, gait_error *problem) {
    uint8_t *stored = (uint8_t *)block + field->offset;
    if (!field->length) {
        return gait_read_value(L, index, field, stored, problem);
    }
    const void *items = gait_read_elements(L, index, field, problem); /* so that a bad item changes nothing */
    if (items) {
        memcpy(stored, items, gait_field_size(field));
        lua_pop(L, 1);
    }
    return items != NULL;
}

void *gait_read_param_block(lua_State *L, int index, const gait_fields *fields, gait_error *error) {
    index = lua_absindex(L, index);
    luaL_checktype(L, index, LUA_TTABLE);
    void *block = memcpy(lua_newuserdatauv(L, fields->block_size, 0), fields->defaults, fields->block_size);
    for (lua_pushnil(L); gait_next_name(L, index); lua_pop(L, 1)) {
        const gait_field *field = gait_find_field(*fields, luaL_checkstring(L, -2), "parameter", error);
        gait_error problem;
        if (!field || !(gait_read_field(L, -1, field, block, &problem) ||
                        gait_fail(error, "parameter '%s' %s", field->name, problem.message))) {
            return NULL;
        }
    }
    return block;
}

typedef struct option_reader {
    const gait_field *options;
    size_t count;
    void *values;
    unsigned given;
} option_reader;

/* Reads the name and the value on top of the stack. */
static bool read_option(lua_State *L, option_reader *reader, gait_error *error) {
    if (lua_type(L, -2) != LUA_TSTRING) {
        return gait_fail(error, "options are written name = value");
    }
    const char *key = gait_to_text(L, -2);
    for (size_t i = 0; i < reader->count; i++) {
        if (reader->options[i].name[0] == key[0] && strcmp(reader->options[i].name, key) == 0) {
            gait_error problem;
            reader->given |= 1U << i;
            return gait_read_field(L, -1, &reader->options[i], reader->values, &problem) ||
                   gait_fail(error, "option '%s' %s", key, problem.message);
        }
    }
    gait_suggestion suggestion = {.wrong = key};
    for (size_t i = 0; i < reader->count; i++) {
        gait_suggestion_offer(&suggestion, reader->options[i].name);
    }
    gait_fail(error, "unknown option '%s'", key);
    gait_suggestion_append(&suggestion, error);
    return false;
}

int gait_push_contents(lua_State *L, int index) {
    if (!lua_istable(L, index)) {
        gait_raise_text(L, "expected a table, not %s", gait_describe_value(L, index));
    }
    if (luaL_getmetafield(L, index, "__contents") == LUA_TNIL) {
        lua_pushvalue(L, index);
    }
    luaL_checktype(L, -1, LUA_TTABLE);
    return lua_gettop(L);
}

unsigned gait_check_given_options(lua_State *L, int index, const gait_field *options, size_t count, void *values) {
    luaL_checktype(L, index, LUA_TTABLE);
    const int table = gait_push_contents(L, index);
    option_reader reader = {options, count, values, 0};
    gait_error error;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (!read_option(L, &reader, &error)) {
            /* Which mistake came first depended on addresses, so this names the first by name. */
            for (lua_pushnil(L); gait_next_name(L, table) && read_option(L, &reader, &error);) {
                lua_pop(L, 1);
            }
            gait_raise(L, &error);
        }
    }
    lua_pop(L, 1);
    return reader.given;
}

static void push_from_stream(lua_State *L, uint32_t host, gait_value value, gait_bytes *rest) {
    luaL_checkstack(L, 4, NULL);
    if (value.kind == GAIT_VALUE_DATA) {
        gait_push_data(L, host, value.integer > 0 && value.integer <= INT32_MAX ? (int32_t)value.integer : 0);
        return;
    }
    if (value.kind != GAIT_VALUE_TABLE) {
        gait_push_plain(L, host, value);
        return;
    }
    lua_newtable(L);
    for (gait_value key; (key = gait_payload_read(rest)).kind != GAIT_VALUE_END; lua_rawset(L, -3)) {
        push_from_stream(L, host, key, rest);
        push_from_stream(L, host, gait_payload_read(rest), rest);
    }
}

void gait_push_payload(lua_State *L, uint32_t host, gait_bytes bytes) {
    gait_value first = bytes.size > 0 ? gait_payload_read(&bytes) : (gait_value){.kind = GAIT_VALUE_TABLE};
    push_from_stream(L, host, first, &bytes);
}

void gait_push_data(lua_State *L, uint32_t host, int32_t solid) {
    const gait_bytes data = gait_world_solid(gait_world_of(L, host), solid).data;
    gait_charge(L, data.size / DATA_BYTES_AN_INSTRUCTION);
    gait_push_payload(L, host, data);
}

static gait_value plain_value(lua_State *L, int index) {
    gait_actor_id id;
    gait_vec3 vector;
    gait_error problem;
    if (lua_isboolean(L, index)) {
        return (gait_value){GAIT_VALUE_BOOLEAN, .integer = lua_toboolean(L, index)};
    }
    if (lua_isinteger(L, index)) {
        return (gait_value){GAIT_VALUE_INTEGER, .integer = lua_tointeger(L, index)};
    }
    if (lua_type(L, index) == LUA_TNUMBER && isfinite(lua_tonumber(L, index))) {
        return (gait_value){GAIT_VALUE_NUMBER, .number = lua_tonumber(L, index)};
    }
    if (lua_type(L, index) == LUA_TSTRING) {
        return (gait_value){GAIT_VALUE_TEXT, .text = gait_to_text(L, index)};
    }
    if (gait_test_object(L, index, GAIT_LUA_VEC3)) {
        if (!gait_read_vec3(L, index, &vector, &problem)) {
            gait_raise_text(L, "a vector in a payload %s", problem.message);
        }
        return (gait_value){GAIT_VALUE_VEC3, .vector = vector};
    }
    if (gait_to_actor_id(L, index, &id)) {
        return (gait_value){id > GAIT_MAX_CHARACTERS ? GAIT_VALUE_PROP : GAIT_VALUE_CHARACTER, .integer = id};
    }
    gait_raise_text(L,
                    "a payload holds booleans, finite numbers, strings, vectors, characters, props and tables, not %s",
                    gait_describe_value(L, index));
}

static int compare_keys(const void *left, const void *right) {
    const gait_value *a = left, *b = right;
    if (a->kind != b->kind) {
        return (int)a->kind - (int)b->kind;
    }
    return a->kind == GAIT_VALUE_TEXT ? strcmp(a->text, b->text)
                                      : (a->integer > b->integer) - (a->integer < b->integer);
}

/* Keys are sorted, so that equal payloads have equal bytes. */
static void write_value(lua_State *L, int index, gait_payload *payload, int depth) {
    if (!lua_istable(L, index)) {
        gait_payload_write(payload, plain_value(L, index));
        return;
    }
    luaL_checkstack(L, 8, NULL);
    const int table = gait_push_contents(L, index);
    gait_value keys[MOST_PAYLOAD_KEYS];
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING && !lua_isinteger(L, -2)) {
            gait_raise_text(L, "a payload's keys must be strings or whole numbers");
        }
        if (count == MOST_PAYLOAD_KEYS || depth == DEEPEST_PAYLOAD || payload->size > GAIT_MAX_PAYLOAD) {
            gait_raise_text(L, "a payload is over the limit of %d bytes and %d levels", GAIT_MAX_PAYLOAD,
                            DEEPEST_PAYLOAD);
        }
        keys[count++] = plain_value(L, -2);
    }
    qsort(keys, count, sizeof keys[0], compare_keys);
    gait_payload_write(payload, (gait_value){.kind = GAIT_VALUE_TABLE});
    for (size_t i = 0; i < count; i++) {
        gait_payload_write(payload, keys[i]);
        gait_push_plain(L, 0, keys[i]);
        lua_rawget(L, table);
        write_value(L, lua_gettop(L), payload, depth + 1);
        lua_pop(L, 1);
    }
    gait_payload_write(payload, (gait_value){.kind = GAIT_VALUE_END});
    lua_pop(L, 1);
}

gait_bytes gait_check_payload(lua_State *L, int index, gait_payload *payload) {
    payload->size = 0;
    if (!lua_isnoneornil(L, index)) {
        luaL_checktype(L, index, LUA_TTABLE);
        write_value(L, index, payload, 0);
    }
    if (payload->size > GAIT_MAX_PAYLOAD) {
        gait_raise_text(L, "a payload is over the limit of %d bytes", GAIT_MAX_PAYLOAD);
    }
    return (gait_bytes){payload->data, payload->size};
}
