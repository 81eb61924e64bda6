#include "files/ini.h"

#include <lauxlib.h>

#include "gait/ini.h"
#include "lua/tables.h"

#define INI_TYPE "gait.ini"

/* Sets `value` in the table on top of the stack. */
// NOLINTNEXTLINE(misc-no-recursion): GAIT_INI_MAX_DEPTH bounds it
static void set_value(lua_State *L, const gait_ini_value *value) {
    if (!value->is_group) {
        gait_set_text(L, "value", value->text);
        return;
    }
    luaL_checkstack(L, 3, "nested ini value");
    lua_newtable(L);
    lua_Integer count = 0;
    for (const gait_ini_value *item = value->first_item; item; item = item->next_item) {
        lua_createtable(L, 0, 2);
        gait_set_text(L, "key", item->name);
        set_value(L, item);
        lua_rawseti(L, -2, ++count);
    }
    lua_setfield(L, -2, "value");
}

static void push_entry(lua_State *L, const gait_ini_entry *entry) {
    lua_createtable(L, 0, 5);
    gait_set_text(L, "key", entry->key);
    gait_set_text(L, "operator", (const char[]){entry->operation, '\0'});
    lua_pushinteger(L, entry->line);
    lua_setfield(L, -2, "line");
    if (entry->problem) {
        lua_pushstring(L, entry->problem);
        lua_setfield(L, -2, "problem");
    } else {
        set_value(L, entry->value);
    }
}

static void push_entries(lua_State *L, const gait_ini *ini) {
    lua_createtable(L, (int)gait_ini_entry_count(ini), 0);
    const char *section = NULL;
    lua_pushnil(L); /* the section's name, made once for all its entries because it can be long */
    for (uint32_t i = 0; i < gait_ini_entry_count(ini); i++) {
        const gait_ini_entry entry = gait_ini_entry_at(ini, i);
        if (entry.section != section) {
            lua_pop(L, 1);
            lua_pushstring(L, section = entry.section);
        }
        push_entry(L, &entry);
        lua_pushvalue(L, -2);
        lua_setfield(L, -2, "section");
        lua_rawseti(L, -3, (lua_Integer)i + 1);
    }
    lua_pop(L, 1);
}

static int collect_ini(lua_State *L) {
    gait_ini **box = luaL_checkudata(L, 1, INI_TYPE);
    gait_ini_destroy(*box);
    *box = NULL;
    return 0;
}

static int read_ini(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    /* The collector owns the parsed file, since building the tables can raise an error. */
    gait_ini **box = lua_newuserdatauv(L, sizeof(gait_ini *), 0);
    *box = NULL;
    luaL_setmetatable(L, INI_TYPE);
    gait_error error;
    *box = gait_ini_create(&gait_vm_of(L)->blocks.allocator, path, &error);
    if (!*box) {
        return gait_return_error(L, &error);
    }
    push_entries(L, *box);
    gait_ini_destroy(*box);
    *box = NULL;
    return 1;
}

static int nearest_name(lua_State *L) {
    gait_suggestion suggestion = {.wrong = luaL_checkstring(L, 1)};
    luaL_checktype(L, 2, LUA_TTABLE);
    for (lua_Integer i = 1; lua_rawgeti(L, 2, i) == LUA_TSTRING; i++) {
        gait_suggestion_offer(&suggestion, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    lua_pushstring(L, suggestion.nearest);
    lua_pushinteger(L, suggestion.nearest_distance);
    return 2;
}

void gait_open_ini(lua_State *L) {
    luaL_newmetatable(L, INI_TYPE);
    lua_pushcfunction(L, collect_ini);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
    lua_pushcfunction(L, read_ini);
    lua_setfield(L, -2, "read_ini");
    lua_pushcfunction(L, nearest_name);
    lua_setfield(L, -2, "nearest_name");
}
