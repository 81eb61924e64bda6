#include "files/level_entities.h"

#include <lauxlib.h>

#include "core/text.h"
#include "files/level.h"
#include "lua/vec3.h"
#include "scene/geometry.h"

static void push_entity(lua_State *L, const gait_entities *entities, const gait_entity *entity) {
    const char *text = entities->text.items;
    lua_createtable(L, 0, 4);
    lua_pushstring(L, text + entity->class_name);
    lua_setfield(L, -2, "class");
    if (entity->pose.has_place) {
        gait_push_vec3(L, entity->pose.at);
        lua_setfield(L, -2, "at");
    }
    lua_pushnumber(L, entity->pose.yaw);
    lua_setfield(L, -2, "yaw");
    lua_newtable(L);
    for (uint32_t i = entity->first_key; i < entity->first_key + entity->key_count; i++) {
        lua_pushstring(L, text + entities->keys.items[i].value);
        lua_setfield(L, -2, text + entities->keys.items[i].key);
    }
    lua_setfield(L, -2, "keys");
}

int gait_get_entities(lua_State *L) {
    const gait_entities *entities = &gait_check_level(L, 1)->entities;
    const char *wanted = luaL_optstring(L, 2, NULL);
    lua_newtable(L);
    lua_Integer count = 0;
    for (uint32_t i = 0; i < entities->list.count; i++) {
        const gait_entity *entity = &entities->list.items[i];
        if (!wanted || gait_same_ignoring_case(entities->text.items + entity->class_name, wanted)) {
            push_entity(L, entities, entity);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}
