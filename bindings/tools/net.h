#pragma once

#include "net/session.h"
#include "sim/host.h"

/* Adds to the module table on top of the stack. */
void gait_open_net(lua_State *L);
/* Adds what a peer dropped, clamped and forced to the numbers in the table on top of the stack. */
void gait_add_peer_counts(lua_State *L, gait_peer_counts counts);
/* The simulated link of the world that is argument 1. */
gait_session *gait_check_session(lua_State *L);
