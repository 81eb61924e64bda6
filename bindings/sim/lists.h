/* Reading the loader's lists. What these return lasts while the scripts load, and the table holds its texts. */
#pragma once

#include "lua/tables.h"
#include "sim/scripts.h"

/* Zeroed. Raises without memory. */
void *gait_scratch(lua_State *L, size_t count, size_t item_size);
/* Reads the item on top of the stack. */
typedef void gait_item_reader(lua_State *L, int item, void *into, void *context);
/* The list under `key`, which may be missing. `count` may be NULL. */
void *gait_get_list(lua_State *L, int table, const char *key, size_t item_size, gait_item_reader *read, void *context,
                    uint32_t *count);
gait_names gait_get_names(lua_State *L, int table, const char *key);
/* From the keys `any`, `all`, `none` and `exact`. */
gait_tag_filter gait_get_filter(lua_State *L, int table);

/* Lua counts from 1, and leaves out what is none. */
static inline int32_t gait_get_index(lua_State *L, int table, const char *key) {
    return (int32_t)gait_get_integer(L, table, key, 0) - 1;
}
