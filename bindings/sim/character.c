#include "sim/character.h"

#include <string.h>

#include "lua/vec3.h"
#include "sim/host.h"
#include "world/publishing.h"

typedef struct boxed_character {
    gait_lua_tag tag;
    gait_reference reference;
} boxed_character;

static void push_reference(lua_State *L, gait_reference reference) {
    boxed_character *boxed = gait_new_object(L, GAIT_LUA_CHARACTER, sizeof *boxed, reference.host ? 1 : 0);
    boxed->reference = reference;
}

static const gait_frame *running_frame(lua_State *L) {
    const gait_scripts *scripts = gait_vm_of(L)->scripts;
    if (!scripts || !scripts->frame.character) {
        gait_raise_text(L, "a character can be used only inside a callback");
    }
    return &scripts->frame;
}

void gait_push_running_character(lua_State *L) {
    push_reference(L, (gait_reference){0});
}

void gait_push_character(lua_State *L, uint32_t host, int32_t id) {
    if (id == 0) {
        lua_pushnil(L);
    } else if (host) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, gait_find_host(L, host)->objects);
        lua_rawgeti(L, -1, id);
        lua_remove(L, -2);
    } else if (running_frame(L)->character->id == id) {
        push_reference(L, (gait_reference){0});
    } else {
        push_reference(L, (gait_reference){.id = id});
    }
}

void gait_push_new_hero(lua_State *L, uint32_t host, const gait_character *character) {
    push_reference(L, (gait_reference){host, character->id, character->serial});
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
}

bool gait_to_character_id(lua_State *L, int index, int32_t *id) {
    const boxed_character *boxed = gait_test_object(L, index, GAIT_LUA_CHARACTER);
    if (boxed || lua_isnil(L, index)) {
        *id = boxed ? gait_resolve(L, boxed->reference).character->id : 0;
    }
    return boxed || lua_isnil(L, index);
}

gait_reference gait_check_reference(lua_State *L, int index) {
    return ((const boxed_character *)gait_check_object(L, index, GAIT_LUA_CHARACTER))->reference;
}

static gait_character *character_in(lua_State *L, const gait_world *world, gait_reference reference) {
    gait_character *character =
        (uint32_t)reference.id <= world->characters.count ? world->characters.items[reference.id - 1] : NULL;
    if (!character || (reference.host && character->serial != reference.serial)) {
        gait_raise_text(L, "this character is gone: it was spawned after the state that was restored");
    }
    return character;
}

gait_subject gait_resolve(lua_State *L, gait_reference reference) {
    if (reference.host) {
        const gait_host *host = gait_find_host(L, reference.host);
        gait_character *hero = character_in(L, host->world, reference);
        if (gait_is_vacated(hero)) {
            gait_raise_text(L, "the character '%s' was removed", hero->name);
        }
        gait_world_focus(hero);
        return (gait_subject){hero, host->scripts, hero->state, hero->param_block, reference.host, false};
    }
    gait_character *running = running_frame(L)->character;
    const gait_scripts *scripts = gait_vm_of(L)->scripts;
    if (reference.id == 0) {
        return (gait_subject){running, scripts, running->state, running->param_block, 0, false};
    }
    /* Its modified parameters may already be those of this tick, so others see the base ones. */
    gait_character *other = character_in(L, running->world, reference);
    return (gait_subject){other, scripts, gait_shown(other)->state, other->base_params, 0, true};
}

const gait_world *gait_world_of(lua_State *L, uint32_t host) {
    if (!host) {
        return running_frame(L)->character->world;
    }
    gait_world *world = gait_find_host(L, host)->world;
    gait_world_open(world);
    return world;
}

const gait_scene *gait_scene_of(lua_State *L, uint32_t host) {
    return &gait_world_of(L, host)->scene;
}

void gait_require_writable(lua_State *L, const gait_subject *subject) {
    if (subject->is_other) {
        gait_raise_text(L, "another character is read-only");
    }
    if (subject->host) {
        gait_world_open(subject->character->world);
    } else if (subject->scripts->frame.read_only) {
        gait_raise_text(L, "%s may not write: it only looks, and returns its answer",
                        subject->scripts->frame.read_only);
    }
}

gait_character *gait_running_character(lua_State *L) {
    const gait_scripts *scripts = gait_vm_of(L)->scripts;
    if (!scripts || !scripts->frame.character) {
        return NULL;
    }
    gait_subject subject = gait_resolve(L, (gait_reference){0});
    gait_require_writable(L, &subject);
    return subject.character;
}

gait_character *gait_check_reader(lua_State *L, int index) {
    gait_subject subject = gait_resolve(L, gait_check_reference(L, index));
    if (subject.is_other) {
        gait_raise_text(L, "only a character itself can do this; of another, read the fields");
    }
    gait_scene_of(L, subject.host);
    return subject.character;
}

gait_character *gait_check_writer(lua_State *L) {
    gait_subject subject = gait_resolve(L, gait_check_reference(L, 1));
    gait_require_writable(L, &subject);
    return subject.character;
}

int gait_changed(lua_State *L, gait_character *character, int result_count) {
    gait_error error;
    if (!gait_vm_of(L)->scripts && !gait_world_close(character->world, character, &error)) {
        lua_pushstring(L, error.message); /* it names the script's line */
        return lua_error(L);
    }
    return result_count;
}

gait_vec3 gait_check_place(lua_State *L, int index) {
    return gait_check_bounded_vec3(L, index, GAIT_FARTHEST_PLACE, "cm");
}

gait_vec3 gait_check_velocity(lua_State *L, int index) {
    return gait_check_bounded_vec3(L, index, GAIT_MAX_SPEED, "cm/s");
}

int32_t gait_check_name(lua_State *L, int index, const char *const *names, uint32_t count, const char *what) {
    if (lua_type(L, index) != LUA_TSTRING) {
        gait_raise_text(L, "the name of a %s must be a string, not %s", what, gait_describe_value(L, index));
    }
    gait_error error;
    int32_t found = gait_find_name(names, count, gait_to_text(L, index), what, &error);
    if (found < 0) {
        gait_raise(L, &error);
    }
    return found;
}

/* Upvalue 1 maps each name to a method or to a property. */
static int look_up(lua_State *L) {
    lua_pushvalue(L, 2);
    return lua_rawget(L, lua_upvalueindex(1));
}

static int get(lua_State *L) {
    const boxed_character *boxed = lua_touserdata(L, 1);
    int type = look_up(L);
    if (type == LUA_TLIGHTUSERDATA) {
        gait_subject subject = gait_resolve(L, boxed->reference);
        ((const gait_property *)lua_touserdata(L, -1))->get(L, &subject);
    } else if (type == LUA_TNIL) {
        bool has_more = boxed->reference.host && lua_getiuservalue(L, 1, 1) == LUA_TTABLE;
        lua_pushvalue(L, 2);
        if (!has_more || lua_gettable(L, -2) == LUA_TNIL) {
            gait_raise_no_field(L, 2, lua_upvalueindex(1), "a character");
        }
    }
    return 1;
}

static int set(lua_State *L) {
    if (look_up(L) == LUA_TNIL) {
        gait_raise_no_field(L, 2, lua_upvalueindex(1), "a character");
    }
    const gait_property *property = lua_touserdata(L, -1);
    if (!property || !property->set) {
        gait_raise_text(L,
                        "a character's '%s' is read-only; velocity, yaw and state can be written, and teleport and "
                        "set_mode change the position and the mode",
                        gait_to_text(L, 2));
    }
    gait_character *character = gait_check_writer(L);
    property->set(L, character);
    return gait_changed(L, character, 0);
}

static int equals(lua_State *L) {
    const boxed_character *a = gait_test_object(L, 1, GAIT_LUA_CHARACTER),
                          *b = gait_test_object(L, 2, GAIT_LUA_CHARACTER);
    lua_pushboolean(L, a && b && a->reference.host == b->reference.host && a->reference.id == b->reference.id &&
                           a->reference.serial == b->reference.serial);
    return 1;
}

static int to_string(lua_State *L) {
    const gait_reference reference = gait_check_reference(L, 1);
    const gait_character *character = reference.host /* a removed hero still has its name */
                                          ? character_in(L, gait_find_host(L, reference.host)->world, reference)
                                          : gait_resolve(L, reference).character;
    lua_pushstring(L, character->name);
    return 1;
}

static const luaL_Reg *const METHODS[] = {gait_moving_methods, gait_looking_methods, gait_input_methods,
                                          gait_effect_methods, gait_montage_methods, gait_climbing_methods,
                                          gait_logic_methods,  gait_net_methods,     gait_drawing_methods};
static const gait_property *const PROPERTIES[] = {gait_character_properties, gait_montage_properties,
                                                  gait_logic_properties, gait_net_properties};

bool gait_is_character_member(const char *name) {
    bool found = false;
    for (size_t i = 0; i < GAIT_COUNT_OF(METHODS); i++) {
        for (const luaL_Reg *method = METHODS[i]; method->name; method++) {
            found |= strcmp(method->name, name) == 0;
        }
    }
    for (size_t i = 0; i < GAIT_COUNT_OF(PROPERTIES); i++) {
        for (const gait_property *property = PROPERTIES[i]; property->name; property++) {
            found |= strcmp(property->name, name) == 0;
        }
    }
    return found;
}

void gait_open_character(lua_State *L) {
    static const luaL_Reg METAMETHODS[] = {
        {"__index", get}, {"__newindex", set}, {"__eq", equals}, {"__tostring", to_string}, {NULL, NULL}};
    lua_createtable(L, 0, 256); /* roomy, so that few names share a slot */
    for (size_t i = 0; i < GAIT_COUNT_OF(METHODS); i++) {
        luaL_setfuncs(L, METHODS[i], 0);
    }
    for (size_t i = 0; i < GAIT_COUNT_OF(PROPERTIES); i++) {
        for (const gait_property *property = PROPERTIES[i]; property->name; property++) {
            lua_pushlightuserdata(L, (void *)property);
            lua_setfield(L, -2, property->name);
        }
    }
    gait_define_type(L, GAIT_LUA_CHARACTER, "character", METAMETHODS, 1);
}
