/* Real UDP for the tools: a world as a server, or its characters as clients. */
#pragma once

#include "adapters/enet/wire.h"
#include "sim/host.h"

/* Both add to the module table on top of the stack. */
void gait_open_udp_server(lua_State *L);
void gait_open_udp_clients(lua_State *L);

/* Reads a native.Endpoint, and pushes the parameter block that it returns. NULL on failure. */
const void *gait_read_endpoint(lua_State *L, int index, const gait_host *host, gait_endpoint_def *def,
                               gait_error *error);
