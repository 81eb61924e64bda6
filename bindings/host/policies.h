/* Snapshot policies, from the tables of scripts/loader/settings/net.lua. */
#pragma once

#include <lua.h>

#include "gait.h"

/* In the order of the enum, and then NULL. */
extern const char *const GAIT_REMOTE_MODE_NAMES[];

/* These read the table at an absolute index. */
gait_remote_mode gait_get_remote_mode(lua_State *L, int table);
void gait_get_policies(lua_State *L, int table, gait_policy tiers[GAIT_TIERS]);
