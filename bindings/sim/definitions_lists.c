/* Copying the loader's lists into the library. */
#include <string.h>

#include "logic/tags.h"
#include "sim/definitions.h"

void *gait_keep(lua_State *L, size_t count, size_t item_size) {
    void *kept = gait_arena_allocate(&gait_library_of(L)->arena, count, item_size);
    if (!kept) {
        gait_raise_text(L, "out of memory");
    }
    return kept;
}

const char *gait_keep_text(lua_State *L, const char *text) {
    return text ? memcpy(gait_keep(L, strlen(text) + 1, 1), text, strlen(text) + 1) : NULL;
}

void *gait_keep_list(lua_State *L, int table, const char *key, size_t item_size, gait_item_reader *read, void *context,
                     uint32_t *count) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    *count = lua_getfield(L, table, key) == LUA_TTABLE ? (uint32_t)lua_rawlen(L, -1) : 0;
    const int list = lua_gettop(L);
    uint8_t *items = gait_keep(L, *count, item_size);
    for (uint32_t i = 0; i < *count; i++) {
        lua_rawgeti(L, list, i + 1);
        read(L, list + 1, items + i * item_size, context);
        lua_settop(L, list);
    }
    lua_pop(L, 1);
    return items;
}

static void read_name(lua_State *L, int item, void *into, void *context) {
    (void)context;
    *(const char **)into = gait_keep_text(L, lua_tostring(L, item));
}

const char *const *gait_keep_names(lua_State *L, int table, const char *key, uint32_t *count) {
    return gait_keep_list(L, table, key, sizeof(const char *), read_name, NULL, count);
}

static void read_tag(lua_State *L, int item, void *into, void *context) {
    (void)context;
    gait_error error;
    if (!gait_learn_tag(&gait_library_of(L)->logic, lua_tostring(L, item), into, &error)) {
        gait_raise(L, &error);
    }
}

gait_tag_list gait_keep_tags(lua_State *L, int table, const char *key) {
    gait_tag_list list;
    list.items = gait_keep_list(L, table, key, sizeof(gait_tag), read_tag, NULL, &list.count);
    list.names = gait_keep_names(L, table, key, &list.count);
    return list;
}

gait_tag_query gait_keep_query(lua_State *L, int table) {
    return (gait_tag_query){gait_keep_tags(L, table, "any"), gait_keep_tags(L, table, "all"),
                            gait_keep_tags(L, table, "none"), gait_get_flag(L, table, "exact", false)};
}
