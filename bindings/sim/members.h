/* The fields and methods of a character in Lua, which the character_*.c files list by subject. */
#pragma once

#include "sim/subject.h"

typedef struct gait_accessor {
    const char *name;
    gait_property property; /* unless it has a `get` or a `view` */
    void (*get)(lua_State *L, const gait_subject *subject);
    bool (*set)(lua_State *L, gait_character *character, gait_error *error); /* the value is argument 3 */
    unsigned view;                                                           /* what that shows; see view.h */
} gait_accessor;

/* Each ends with a NULL name. */
extern const gait_accessor gait_character_accessors[];
extern const luaL_Reg gait_moving_methods[], gait_looking_methods[], gait_input_methods[], gait_effect_methods[];
extern const luaL_Reg gait_montage_methods[], gait_climbing_methods[], gait_logic_methods[], gait_posture_methods[];
extern const luaL_Reg gait_actor_methods[]; /* props have these too */

/* Each is an accessor's `set`. */
bool gait_set_crouched(lua_State *L, gait_character *character, gait_error *error);
bool gait_set_plane(lua_State *L, gait_character *character, gait_error *error);
