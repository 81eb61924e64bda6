/* Between Lua values and the runtime's fields and payloads. `host` is the id of the world that the values are about, or
 * 0 in a simulation's VM, where that is the running character's. */
#pragma once

#include "core/fields.h"
#include "core/payload.h"
#include "lua/vm.h"

/* One element, whatever the field's length. */
void gait_push_value(lua_State *L, uint32_t host, const gait_field *field, const void *stored);
/* Stores nothing unless the value is right. The problem reads "must be ...". */
bool gait_read_value(lua_State *L, int index, const gait_field *field, void *stored, gait_error *problem);
/* The whole field: a list, for an array. */
void gait_push_field(lua_State *L, uint32_t host, const gait_field *field, const void *block);
bool gait_read_field(lua_State *L, int index, const gait_field *field, void *block, gait_error *problem);

/* A frozen table is empty, and its metatable has its contents. Pushes what lua_next can go through, and returns where.
 */
int gait_push_contents(lua_State *L, int index);

/* Reads an optional table of options into a struct, and returns a bit for each that was given. A BITS option is a
 * name, stored as its hash. */
unsigned gait_check_options(lua_State *L, int index, const gait_field *options, size_t count, void *values);

/* Always a table. */
void gait_push_payload(lua_State *L, uint32_t host, gait_bytes bytes);
gait_bytes gait_check_payload(lua_State *L, int index, gait_payload *payload);
