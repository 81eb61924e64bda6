/* What the window asks about characters, beyond what a scenario can. */
#include "lua/vec3.h"
#include "sim/character.h"
#include "sim/host.h"
#include "tools/play.h"

#define CONTACT_GAP 2.0 /* cm; a capsule at rest keeps less than this from what it touches */

enum { MOST_CONTACTS = 32 };

static int body_of(lua_State *L) {
    const gait_character *character = gait_check_reader(L, 1);
    lua_pushnumber(L, character->collider.radius);
    lua_pushnumber(L, character->collider.half_height);
    lua_pushnumber(L, character->state->base_turn);
    return 3;
}

typedef struct contact_list {
    gait_contact items[MOST_CONTACTS];
    int count;
} contact_list;

static void add_contact(void *context, const gait_triangle *triangle, const gait_contact *contact) {
    (void)triangle;
    contact_list *list = context;
    if (list->count < MOST_CONTACTS) {
        list->items[list->count++] = *contact;
    }
}

static int contacts_of(lua_State *L) {
    gait_character *character = gait_check_reader(L, 1);
    contact_list list = {.count = 0};
    gait_visit_contacts(&character->collider, character->state->position, CONTACT_GAP, add_contact, &list);
    lua_newtable(L);
    for (int i = 0; i < list.count; i++) {
        lua_newtable(L);
        gait_push_vec3(L, list.items[i].point);
        lua_setfield(L, -2, "point");
        gait_push_vec3(L, list.items[i].normal);
        lua_setfield(L, -2, "normal");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int take_lines(lua_State *L) {
    gait_scripts *scripts = gait_check_host(L, 1)->scripts;
    lua_createtable(L, 2 * (int)scripts->line_count, 0);
    for (uint32_t i = 0; i < scripts->line_count; i++) {
        gait_push_vec3(L, scripts->lines[i].from);
        lua_rawseti(L, -2, 2 * i + 1);
        gait_push_vec3(L, scripts->lines[i].to);
        lua_rawseti(L, -2, 2 * i + 2);
    }
    scripts->line_count = 0;
    return 1;
}

void gait_open_inspection(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"body_of", body_of}, {"contacts_of", contacts_of}, {"take_lines", take_lines}, {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
