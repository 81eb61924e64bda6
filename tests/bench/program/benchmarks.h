/* What the benchmarks need done in C; native.lua describes it. */
#pragma once

#include <lua.h>

/* This folder's absolute path. The build generates it. */
extern const char gait_bench_folder[];

/* Each adds its functions to the table on top of the stack. */
void gait_open_bench_costs(lua_State *L);
void gait_open_bench_placings(lua_State *L);
void gait_open_bench_snapshots(lua_State *L);
