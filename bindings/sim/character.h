/* The character as Lua sees it: `c` in a callback, another character, or a scenario's hero. */
#pragma once

#include "sim/scripts.h"

/* Lua never holds a pointer to a character, so a stale one gives an error and not a crash. */
typedef struct gait_reference {
    uint32_t host; /* a hero's world; 0 in a simulation's VM */
    int32_t id;    /* 0 for the character that is running */
    uint64_t serial;
} gait_reference;

typedef struct gait_subject {
    gait_character *character;
    const gait_scripts *scripts;
    gait_state *state; /* another character's is as of the last tick */
    const gait_params *params;
    uint32_t host;
    bool is_other;
} gait_subject;

typedef struct gait_property {
    const char *name;
    void (*get)(lua_State *L, const gait_subject *subject);
    void (*set)(lua_State *L, gait_character *character); /* the value is argument 3 */
} gait_property;

/* Each ends with a NULL name. */
extern const gait_property gait_character_properties[], gait_montage_properties[], gait_logic_properties[],
    gait_net_properties[];
extern const luaL_Reg gait_moving_methods[], gait_looking_methods[], gait_input_methods[], gait_effect_methods[];
extern const luaL_Reg gait_montage_methods[], gait_climbing_methods[], gait_logic_methods[], gait_net_methods[];
extern const luaL_Reg gait_drawing_methods[];

enum { GAIT_EVENT_COST = 100 }; /* in Lua instructions, which bounds the events of one callback */

void gait_open_character(lua_State *L);
bool gait_is_character_member(const char *name);
void gait_push_running_character(lua_State *L);
/* nil for id 0. */
void gait_push_character(lua_State *L, uint32_t host, int32_t id);
/* Pops a table of further methods. */
void gait_push_new_hero(lua_State *L, uint32_t host, const gait_character *character);
/* nil is id 0. */
bool gait_to_character_id(lua_State *L, int index, int32_t *id);

gait_reference gait_check_reference(lua_State *L, int index);
gait_subject gait_resolve(lua_State *L, gait_reference reference);
/* The world that a host's values, or the running character's, are about. */
const gait_world *gait_world_of(lua_State *L, uint32_t host);
const gait_scene *gait_scene_of(lua_State *L, uint32_t host);
void gait_require_writable(lua_State *L, const gait_subject *subject);
/* For math.random: the running character, which must be writable, or NULL. */
gait_character *gait_running_character(lua_State *L);

/* For methods that look at the world from the character. */
gait_character *gait_check_reader(lua_State *L, int index);
/* For methods that change argument 1. They end with `return gait_changed(L, character, result_count)`. */
gait_character *gait_check_writer(lua_State *L);
int gait_changed(lua_State *L, gait_character *character, int result_count);

gait_vec3 gait_check_place(lua_State *L, int index);
gait_vec3 gait_check_velocity(lua_State *L, int index);
/* The index of the name at `index` in a list; raises with a suggestion. */
int32_t gait_check_name(lua_State *L, int index, const char *const *names, uint32_t count, const char *what);
