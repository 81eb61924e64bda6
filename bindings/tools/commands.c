#include "tools/commands.h"

#include <lualib.h>
#include <stdio.h>

#include "files/ini.h"
#include "files/level.h"
#include "host/library.h"
#include "host/loading.h"
#include "lua/tables.h"
#include "sim/native.h"
#include "tools/bench.h"
#include "tools/bodies.h"
#include "tools/explore.h"
#include "tools/formatting.h"
#include "tools/inspector.h"
#include "tools/mover_tracks.h"
#include "tools/net.h"
#include "tools/picture.h"
#include "tools/play.h"
#include "tools/profile.h"
#include "tools/program.h"
#include "tools/scenery.h"
#include "tools/soak.h"
#include "tools/system.h"
#include "tools/udp.h"
#include "tools/world.h"

enum { STATUS_CANNOT_RUN = 2 };

static int simd_path(lua_State *L) {
    gait_level *level = gait_level_create(NULL, NULL);
    const char *path = gait_level_status(level).simd_path;
    gait_level_destroy(level);
    lua_pushstring(L, path);
    return 1;
}

static int seed_random(lua_State *L) {
    const uint64_t seed = (uint64_t)luaL_checkinteger(L, 1);
    lua_pushinteger(L, (lua_Integer)gait_vm_of(L)->random);
    gait_vm_of(L)->random = seed;
    return 1;
}

static bool is_log_muted;

static int mute_log(lua_State *L) {
    is_log_muted = lua_toboolean(L, 1);
    return 0;
}

static int write_warning(lua_State *L) {
    const char *line = luaL_checkstring(L, 1);
    if (!is_log_muted) {
        (void)fprintf(stderr, "%s\n", line);
        (void)fflush(stderr); /* which on Windows has a buffer */
    }
    return 0;
}

static void print_to_stderr(void *context, const char *text) {
    (void)context;
    if (!is_log_muted) {
        (void)fputs(text, stderr);
        (void)fflush(stderr);
    }
}

static int open_tools(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"simd_path", simd_path},
                                         {"seed_random", seed_random},
                                         {"write_warning", write_warning},
                                         {"mute_log", mute_log},
                                         {NULL, NULL}};
    gait_open_native(L);
    luaL_setfuncs(L, FUNCTIONS, 0);
    gait_open_level(L);
    gait_open_ini(L);
    gait_open_library(L, print_to_stderr);
    gait_open_world(L);
    gait_open_bodies(L);
    gait_open_named_state(L);
    gait_open_program(L);
    gait_open_net(L);
    gait_open_udp(L);
    gait_open_soak(L);
    gait_open_system(L);
    gait_open_picture(L);
    gait_open_scenery(L);
    gait_open_mover_tracks(L);
    gait_open_formatting(L);
    gait_open_bench(L);
    gait_open_profile(L);
    gait_open_inspector(L);
    gait_open_explore(L);
    luaL_requiref(L, LUA_IOLIBNAME, luaopen_io, 1);
    luaL_requiref(L, LUA_OSLIBNAME, luaopen_os, 1);
    return 0;
}

static int add_traceback(lua_State *L) {
    luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
    return 1;
}

static int run_command(lua_State *L) {
    const char *const *arguments = lua_touserdata(L, 2);
    gait_require(L, "tools.main");
    gait_push_names(L, arguments + 1, (size_t)lua_tointeger(L, 1) - 1);
    lua_call(L, 1, 1);
    return 1;
}

gait_vm *gait_tools_vm_create(gait_error *error) {
    return gait_vm_create(NULL, GAIT_LOADING_MEMORY_LIMIT, open_tools, error);
}

int gait_run_command(int argc, char **argv) {
    gait_error error;
    gait_vm *vm = gait_tools_vm_create(&error);
    if (!vm) {
        (void)fprintf(stderr, "gait: %s\n", error.message);
        return STATUS_CANNOT_RUN;
    }
    lua_State *L = vm->L;
    lua_pushcfunction(L, add_traceback);
    lua_pushcfunction(L, run_command);
    lua_pushinteger(L, argc);
    lua_pushlightuserdata(L, argv);
    int status = STATUS_CANNOT_RUN;
    if (lua_pcall(L, 2, 1, 1) == LUA_OK) {
        status = (int)lua_tointeger(L, -1);
    } else {
        (void)fprintf(stderr, "gait: %s\n", lua_tostring(L, -1));
    }
    gait_vm_destroy(vm);
    return status;
}
