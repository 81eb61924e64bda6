/* What the window asks about characters and files, beyond what a scenario can. */
#include <errno.h>
#include <string.h>

#include "character.h"
#include "host.h"
#include "play.h"
#include "vec3.h"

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

/* The record is a ring. It is doubled just before it would drop a tick. */
static int keep_poses(lua_State *L) {
    gait_world *world = gait_check_host(L, 1)->world;
    gait_pose_record *poses = &world->scene.body_poses;
    if (!world->physics || poses->newest - poses->oldest + 1 < poses->capacity ||
        poses->capacity > luaL_checkinteger(L, 2)) {
        return 0;
    }
    const uint32_t bodies = world->def.level->bodies.count;
    const int64_t capacity = 2 * poses->capacity;
    gait_transform *transforms = gait_allocate(&world->allocator, (size_t)capacity * bodies, sizeof *transforms);
    if (!transforms) {
        return luaL_error(L, "not enough memory to record the assemblies");
    }
    for (int64_t tick = poses->oldest; tick <= poses->newest; tick++) {
        memcpy(transforms + tick % capacity * bodies, poses->transforms + tick % poses->capacity * bodies,
               bodies * sizeof *transforms);
    }
    gait_free(&world->allocator, poses->transforms);
    poses->transforms = transforms;
    poses->capacity = capacity;
    return 0;
}

static int create_file(lua_State *L) {
    size_t size;
    const char *path = luaL_checkstring(L, 1), *text = luaL_checklstring(L, 2, &size);
    FILE *file = fopen(path, "wbx");
    if (!file && errno == EEXIST) {
        lua_pushboolean(L, false);
        return 1;
    }
    const bool is_whole = file && fwrite(text, 1, size, file) == size;
    return luaL_fileresult(L, file && fclose(file) == 0 && is_whole, path);
}

void gait_open_inspection(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"body_of", body_of},         {"contacts_of", contacts_of},
                                         {"take_lines", take_lines},   {"keep_poses", keep_poses},
                                         {"create_file", create_file}, {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
