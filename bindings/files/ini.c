#include "files/ini.h"

#include <lauxlib.h>

#include "adapters/ini/ini.h"
#include "gait/base.h"

#define INI_TYPE "gait.ini"

static void set_text(lua_State *L, const char *field, gait_ini_text text) {
    lua_pushlstring(L, text.start, text.length);
    lua_setfield(L, -2, field);
}

/* Sets `value` in the table on top of the stack. */
// NOLINTNEXTLINE(misc-no-recursion): GAIT_INI_MAX_DEPTH bounds it
static void set_value(lua_State *L, const gait_ini *ini, const gait_ini_value *value) {
    if (!value->is_group) {
        set_text(L, "value", value->text);
        return;
    }
    luaL_checkstack(L, 3, "nested ini value");
    lua_newtable(L);
    lua_Integer count = 0;
    for (uint32_t index = value->first_item; index != 0; index = ini->values.items[index].next_item) {
        const gait_ini_value *item = &ini->values.items[index];
        lua_createtable(L, 0, 2);
        set_text(L, "key", item->name);
        set_value(L, ini, item);
        lua_rawseti(L, -2, ++count);
    }
    lua_setfield(L, -2, "value");
}

static void push_entry(lua_State *L, const gait_ini *ini, const gait_ini_entry *entry) {
    lua_createtable(L, 0, 5);
    set_text(L, "key", entry->key);
    set_text(L, "operator", (gait_ini_text){&entry->operation, 1});
    lua_pushinteger(L, entry->line);
    lua_setfield(L, -2, "line");
    if (entry->problem) {
        lua_pushstring(L, entry->problem);
        lua_setfield(L, -2, "problem");
    } else {
        set_value(L, ini, &ini->values.items[entry->value]);
    }
}

static void push_entries(lua_State *L, const gait_ini *ini) {
    lua_createtable(L, (int)ini->entries.count, 0);
    lua_pushnil(L); /* the section's name, made once for all its entries because it can be long */
    for (uint32_t i = 0; i < ini->entries.count; i++) {
        const gait_ini_entry *entry = &ini->entries.items[i];
        if (i == 0 || entry->section.start != entry[-1].section.start) {
            lua_pop(L, 1);
            lua_pushlstring(L, entry->section.start, entry->section.length);
        }
        push_entry(L, ini, entry);
        lua_pushvalue(L, -2);
        lua_setfield(L, -2, "section");
        lua_rawseti(L, -3, (lua_Integer)i + 1);
    }
    lua_pop(L, 1);
}

static int collect_ini(lua_State *L) {
    gait_ini_free(luaL_checkudata(L, 1, INI_TYPE));
    return 0;
}

static int read_ini(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    /* The collector owns the parsed file, since building the tables can raise an error. */
    gait_ini *ini = lua_newuserdatauv(L, sizeof *ini, 0);
    *ini = (gait_ini){0};
    luaL_setmetatable(L, INI_TYPE);
    gait_error error;
    if (!gait_ini_read(ini, NULL, path, &error)) {
        lua_pushnil(L);
        lua_pushstring(L, error.message);
        return 2;
    }
    push_entries(L, ini);
    gait_ini_free(ini);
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
