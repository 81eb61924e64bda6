/* What the benchmarks need done in C; native.lua describes it. */
#pragma once

#include <lua.h>

#include "gait.h"

/* This folder's absolute path. The build generates it. */
extern const char gait_bench_folder[];

/* Keeps in `bytes` how many are in use. */
gait_allocator gait_counting_allocator(size_t *bytes);

/* Each adds its functions to the table on top of the stack. */
void gait_open_bench_costs(lua_State *L);
void gait_open_bench_placings(lua_State *L);
void gait_open_bench_players(lua_State *L);
void gait_open_bench_replay(lua_State *L);
void gait_open_bench_snapshots(lua_State *L);
