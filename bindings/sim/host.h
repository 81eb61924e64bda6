/* A world as the tools' VM holds it, with the controllers that drive its characters. */
#pragma once

#include "gait/connection.h"
#include "sim/scripts.h"
#include "world/world.h"

typedef struct gait_host {
    gait_lua_tag tag;
    uint32_t id;
    struct gait_host *older;
    gait_world *world; /* NULL once closed */
    gait_scripts *scripts;
    GAIT_ARRAY(gait_controller) controllers; /* by character id - 1 */
    gait_smoother *smoother;
    gait_connection *connection; /* or NULL */
    uint32_t client_host;        /* of a simulated server: the world whose connection refers to this one */
    int objects;                 /* registry reference: the heroes by id, and what the world needs alive */
    bool checks_rollback, has_warned;
} gait_host;

/* Adds to the module table on top of the stack. */
void gait_open_world(lua_State *L);

gait_scripts *gait_check_library(lua_State *L, int index);
/* Pushes a userdata that holds a parameter block: the defaults, changed by the table at `index`. */
const void *gait_read_params(lua_State *L, int index, const gait_library *library, gait_error *error);
/* The open world at this index. */
gait_host *gait_check_host(lua_State *L, int index);
/* Raises if that world is closed. */
gait_host *gait_find_host(lua_State *L, uint32_t id);
/* Samples the controllers and runs one tick. */
bool gait_host_step(gait_host *host, gait_error *error);
