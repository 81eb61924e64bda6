/* Windows onto an actor's declared fields: `self`, `c.params`, `c.state`, and the scopes and arrays inside them.
 * They hold no values, so nothing a script does through them escapes rollback. */
#pragma once

#include "sim/prop.h"

enum { GAIT_VIEW_PARAMS = 1, GAIT_VIEW_STATE = 2 };

void gait_open_view(lua_State *L);
void gait_push_self(lua_State *L, const gait_scope *scope);
void gait_push_root_view(lua_State *L, gait_reference reference, unsigned shows);
void gait_push_prop_view(lua_State *L, gait_prop_reference reference, unsigned shows);
/* A Lua function: the names that a view holds, or none for an array. */
int gait_list_view_names(lua_State *L);
/* Call it in the simulation's VM, once all of the scope's members are declared. */
void gait_index_members(lua_State *L, gait_scope *scope);
/* Likewise once all scopes are: makes the running character's views of each. */
void gait_index_scopes(lua_State *L, gait_scripts *scripts);
