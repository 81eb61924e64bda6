#include "web/statuses.h"

#include <string.h>

#include "host/library.h"
#include "lua/tables.h"
#include "sim/host.h"

/* Only doubles, so that module/status.js reads them as one array. */
typedef struct status {
    double number;
    gait_vec3 position, drawn_position, velocity, forward, up, axis;
    double yaw, look_yaw, look_pitch, radius, half_height, lying, grounded, crouched;
    double mode, montage; /* among the library's names; -1 for none */
    double montage_frame;
} status;

static double index_among(gait_names names, const char *name) {
    for (uint32_t i = 0; name && i < names.count; i++) {
        if (strcmp(names.items[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

static status status_of(const gait_host *host, const gait_character *character, double share) {
    const gait_library_report library = gait_library_status(gait_world_library(host->world));
    const gait_character_id id = gait_character_id_of(character);
    const gait_character_report report = gait_character_status(character);
    const gait_sight sight = gait_character_sight(character);
    const gait_posture posture = gait_sight_posture(&sight);
    return (status){.number = id.number,
                    .position = report.position,
                    .drawn_position = gait_smoother_position(host->smoother, id, share),
                    .velocity = report.velocity,
                    .forward = gait_sight_property(&sight, GAIT_PROPERTY_FORWARD).vector,
                    .up = posture.up,
                    .axis = posture.axis,
                    .yaw = report.yaw,
                    .look_yaw = report.look_yaw,
                    .look_pitch = report.look_pitch,
                    .radius = report.radius,
                    .half_height = report.half_height,
                    .lying = posture.shape.lying,
                    .grounded = report.grounded,
                    .crouched = report.crouched,
                    .mode = index_among(library.modes, report.mode),
                    .montage = index_among(library.montages, report.montage),
                    .montage_frame = report.montage_frame};
}

static int list_statuses(lua_State *L) {
    const gait_host *host = gait_check_host(L, 1);
    const double share = luaL_checknumber(L, 2);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (uint32_t number = 1; number <= gait_world_highest_number(host->world); number++) {
        const gait_character *character =
            gait_world_character(host->world, gait_world_character_id(host->world, number));
        if (character) {
            const status now = status_of(host, character, share);
            luaL_addlstring(&buffer, (const char *)&now, sizeof now);
        }
    }
    luaL_pushresult(&buffer);
    return 1;
}

static int list_montages(lua_State *L) {
    const gait_names names = gait_check_library(L, 1)->report.montages;
    gait_push_names(L, names.items, names.count);
    return 1;
}

void gait_open_statuses(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"statuses", list_statuses}, {"montage_names", list_montages}, {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
