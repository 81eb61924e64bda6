/* What scripts/loader builds a library with. The loader has checked the tables that it passes. A function that can
 * still fail on a designer's input returns nil and a message. */
#pragma once

#include "lua/tables.h"
#include "sim/scripts.h"

/* Each ends with a NULL name. */
extern const luaL_Reg gait_montage_definitions[], gait_logic_definitions[], gait_tree_definitions[];

/* Adds them all to the table on top of the stack. */
void gait_open_definitions(lua_State *L);

static inline gait_library *gait_library_of(lua_State *L) {
    return gait_vm_of(L)->scripts->library;
}

/* Returns true to Lua, or nil and the message. */
int gait_finish_definition(lua_State *L, bool ok, gait_error *error);

/* These keep what they make in the library, and raise without memory. */
void *gait_keep(lua_State *L, size_t count, size_t item_size);
const char *gait_keep_text(lua_State *L, const char *text);
/* Reads the item on top of the stack. */
typedef void gait_item_reader(lua_State *L, int item, void *into, void *context);
/* The list under `key`, which may be missing. */
void *gait_keep_list(lua_State *L, int table, const char *key, size_t item_size, gait_item_reader *read, void *context,
                     uint32_t *count);
const char *const *gait_keep_names(lua_State *L, int table, const char *key, uint32_t *count);
gait_tag_list gait_keep_tags(lua_State *L, int table, const char *key);
/* From the keys `any`, `all`, `none` and `exact`. */
gait_tag_query gait_keep_query(lua_State *L, int table);

/* Lua counts from 1, and leaves out what is none. */
static inline int32_t gait_get_index(lua_State *L, int table, const char *key) {
    return (int32_t)gait_get_integer(L, table, key, 0) - 1;
}
