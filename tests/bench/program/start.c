/* Makes gait-bench of the programs' common main. Its Lua is read from this folder, since it is never installed. */
#include <lauxlib.h>

#include "benchmarks.h"
#include "tools/program.h"

void gait_open_program(lua_State *L) {
    gait_open_bench_costs(L);
    gait_open_bench_placings(L);
    gait_open_bench_players(L);
    gait_open_bench_replay(L);
    gait_open_bench_snapshots(L);
    lua_pushstring(L, gait_bench_folder);
    lua_setfield(L, -2, "bench_folder");

    /* The chunk takes the place of gait's command line, so it is called with the arguments. */
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    if (luaL_loadfile(L, lua_pushfstring(L, "%s/main.lua", gait_bench_folder)) != LUA_OK) {
        lua_error(L);
    }
    lua_setfield(L, -3, "tools.main");
    lua_pop(L, 2);
}
