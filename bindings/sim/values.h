/* Between Lua values and the runtime's fields and payloads. `host` is as in subject.h. */
#pragma once

#include "lua/vec3.h"
#include "sim/prop.h"

enum { GAIT_EVENT_COST = 100 }; /* in Lua instructions, which bounds the events of one callback */

/* `what` is "mode" or the like. The second finds the name in a list, and raises with a suggestion. */
const char *gait_check_name(lua_State *L, int index, const char *what);
int32_t gait_check_listed(lua_State *L, int index, const char *const *names, uint32_t count, const char *what);

/* nil for END and for a table. */
static inline void gait_push_plain(lua_State *L, uint32_t host, gait_value value) {
    switch (value.kind) {
    case GAIT_VALUE_BOOLEAN:
        lua_pushboolean(L, value.integer != 0);
        break;
    case GAIT_VALUE_INTEGER:
        lua_pushinteger(L, value.integer);
        break;
    case GAIT_VALUE_NUMBER:
        lua_pushnumber(L, value.number);
        break;
    case GAIT_VALUE_VEC3:
        gait_push_vec3(L, value.vector);
        break;
    case GAIT_VALUE_TEXT:
        lua_pushstring(L, value.text);
        break;
    case GAIT_VALUE_CHARACTER:
    case GAIT_VALUE_PROP:
        gait_push_actor(L, host, value.integer);
        break;
    default:
        lua_pushnil(L);
    }
}

/* The same for a shortcut, so it gives false where it declines. */
static inline bool gait_set_slot_plain(lua_State *L, gait_slot *slot, gait_value value) {
    switch (value.kind) {
    case GAIT_VALUE_BOOLEAN:
        return gait_set_slot_flag(slot, value.integer != 0);
    case GAIT_VALUE_INTEGER:
        return gait_set_slot_integer(slot, value.integer);
    case GAIT_VALUE_NUMBER:
        return gait_set_slot_number(slot, value.number);
    case GAIT_VALUE_VEC3:
        return gait_set_slot_vec3(L, slot, value.vector);
    case GAIT_VALUE_TEXT:
        return value.text && gait_set_slot_text(L, slot, value.text);
    case GAIT_VALUE_END:
        slot->type = GAIT_SLOT_NIL;
        return true;
    default:
        return false;
    }
}

/* One element, whatever the field's length. */
void gait_push_value(lua_State *L, uint32_t host, const gait_field *field, const void *stored);
/* Stores nothing unless the value is right. The problem reads "must be ...". */
bool gait_read_value(lua_State *L, int index, const gait_field *field, void *stored, gait_error *problem);
/* The whole field: a list, for an array. */
void gait_push_field(lua_State *L, uint32_t host, const gait_field *field, const void *block);
bool gait_read_field(lua_State *L, int index, const gait_field *field, void *block, gait_error *problem);
/* Pushes a copy of the fields' defaults with the table's values in it, by dotted name. Their ranges are not checked. */
void *gait_read_param_block(lua_State *L, int index, const gait_fields *fields, gait_error *error);
/* For an array: pushes a userdata with its elements, and returns those; or NULL. */
void *gait_read_elements(lua_State *L, int index, const gait_field *field, gait_error *problem);

/* A frozen table is empty, and its metatable has its contents. Pushes what lua_next can go through, and returns where.
 */
int gait_push_contents(lua_State *L, int index);

/* No declared field has this type, so it stands for an option that is a `const char *`. The table holds the text. */
#define GAIT_TEXT_OPTION GAIT_BITS

/* Reads an optional table of options into a struct, and returns a bit for each that was given. */
unsigned gait_check_given_options(lua_State *L, int index, const gait_field *options, size_t count, void *values);

static inline unsigned gait_check_options(lua_State *L, int index, const gait_field *options, size_t count,
                                          void *values) {
    return gait_slot_at(L, index)->type == GAIT_SLOT_NIL ? 0
                                                         : gait_check_given_options(L, index, options, count, values);
}

/* Always a table. */
void gait_push_payload(lua_State *L, uint32_t host, gait_bytes bytes);
/* A new table each time, so that no script can keep state in it; an empty one if the solid has no data. */
void gait_push_data(lua_State *L, uint32_t host, int32_t solid);
gait_bytes gait_check_payload(lua_State *L, int index, gait_payload *payload);
