#include "sim/lists.h"

void *gait_scratch(lua_State *L, size_t count, size_t item_size) {
    void *room = gait_arena_allocate(&gait_vm_of(L)->scripts->scratch, count, item_size);
    if (!room) {
        gait_raise_text(L, "out of memory");
    }
    return room;
}

void *gait_get_list(lua_State *L, int table, const char *key, size_t item_size, gait_item_reader *read, void *context,
                    uint32_t *count) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const uint32_t length = lua_getfield(L, table, key) == LUA_TTABLE ? (uint32_t)lua_rawlen(L, -1) : 0;
    const int list = lua_gettop(L);
    uint8_t *items = gait_scratch(L, length, item_size);
    for (uint32_t i = 0; i < length; i++) {
        lua_rawgeti(L, list, i + 1);
        read(L, list + 1, items + i * item_size, context);
        lua_settop(L, list);
    }
    lua_pop(L, 1);
    if (count) {
        *count = length;
    }
    return items;
}

static void read_name(lua_State *L, int item, void *into, void *context) {
    (void)context;
    luaL_checktype(L, item, LUA_TSTRING);
    *(const char **)into = lua_tostring(L, item);
}

gait_names gait_get_names(lua_State *L, int table, const char *key) {
    gait_names names;
    names.items = (const char **)gait_get_list(L, table, key, sizeof(const char *), read_name, NULL, &names.count);
    return names;
}

gait_tag_filter gait_get_filter(lua_State *L, int table) {
    return (gait_tag_filter){gait_get_names(L, table, "any"), gait_get_names(L, table, "all"),
                             gait_get_names(L, table, "none"), gait_get_flag(L, table, "exact", false)};
}
