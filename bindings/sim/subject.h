/* Which character a Lua value means: `c` in a callback, another character, or a scenario's hero. `host` is the id of
 * the world that a value is about, or 0 in a simulation's VM, where that is the running character's. */
#pragma once

#include "sim/scripts.h"

#define GAIT_CHARACTER_MEMBERS "gait.character.members" /* in the registry: a table with their names as keys */

/* Lua never holds a pointer to a character, so a stale one gives an error and not a crash. */
typedef struct gait_reference {
    uint32_t host;
    gait_character_id id; /* null for the one that is running; only a hero's has a generation */
} gait_reference;

typedef struct gait_boxed_character {
    gait_lua_tag tag;
    gait_reference reference;
} gait_boxed_character;

typedef struct gait_subject {
    gait_sight sight;
    gait_character *character; /* NULL for another character, who cannot be changed */
    gait_scripts *scripts;
    uint32_t host;
} gait_subject;

void gait_push_running_character(lua_State *L);
/* nil for number 0. */
void gait_push_character(lua_State *L, uint32_t host, int32_t number);
/* Pops a table of further methods. */
void gait_push_new_hero(lua_State *L, uint32_t host, gait_character_id id);
/* nil is number 0. */
bool gait_to_character_number(lua_State *L, int index, int32_t *number);

static inline gait_reference gait_check_reference(lua_State *L, int index) {
    return ((const gait_boxed_character *)gait_check_object(L, index, GAIT_LUA_CHARACTER))->reference;
}

/* The simulation's scripts, if the reference is to the character whose callback is running; otherwise NULL. */
static inline gait_scripts *gait_scripts_running(lua_State *L, gait_reference reference) {
    gait_scripts *scripts = gait_vm_of(L)->scripts;
    return !reference.host && !reference.id.number && scripts && scripts->frame.character ? scripts : NULL;
}

gait_subject gait_resolve_other(lua_State *L, gait_reference reference);

static inline gait_subject gait_resolve(lua_State *L, gait_reference reference) {
    gait_scripts *scripts = gait_scripts_running(L, reference);
    return scripts ? (gait_subject){scripts->frame.sight, scripts->frame.character, scripts, 0}
                   : gait_resolve_other(L, reference);
}

static inline gait_subject gait_check_subject(lua_State *L, int index) {
    return gait_resolve(L, gait_check_reference(L, index));
}

/* A removed hero still has one. */
const char *gait_name_of_reference(lua_State *L, gait_reference reference);
gait_world *gait_world_of(lua_State *L, uint32_t host);
void gait_require_writable(lua_State *L, const gait_subject *subject);
/* The one whose callback is running. The second may give NULL, and raises if that callback may not write. */
gait_actor *gait_check_running(lua_State *L);
gait_actor *gait_running_actor(lua_State *L);

/* For methods that look at the world from the character. */
gait_character *gait_check_reader(lua_State *L, int index);
/* For methods that change argument 1. They pass what the runtime's call returned to gait_check_change. */
gait_character *gait_check_writer(lua_State *L);
_Noreturn void gait_raise_failure(lua_State *L, const gait_character *character, const gait_error *error);

/* Returns 0, for a method with no results. */
static inline int gait_check_change(lua_State *L, const gait_character *character, bool ok, const gait_error *error) {
    if (!ok) {
        gait_raise_failure(L, character, error);
    }
    return 0;
}
