#include "web/exports.h"

#include <stdio.h>
#include <string.h>

#include "sim/native.h"
#include "tools/commands.h"
#include "tools/play.h"
#include "tools/program.h"
#include "tools/udp.h"
#include "tools/workers.h"
#include "web/solids.h"
#include "web/statuses.h"
#include "web/tape.h"

/* A module is instantiated once for each runtime, and has one thread. */
static gait_vm *vm;
static gait_tape result;
static gait_error problem;
static gait_web_answer answer;

void gait_open_program(lua_State *L) {
    gait_open_inspection(L);
    gait_open_level_drawing(L);
    gait_open_tape(L);
    gait_open_solids(L);
    gait_open_statuses(L);
}

/* A page has no sockets. */
void gait_open_udp(lua_State *L) {
    (void)L;
}

static int count_cores(lua_State *L) {
    lua_pushinteger(L, 1);
    return 1;
}

/* Nor can it start a process, and with one core no command asks for one. */
void gait_open_workers(lua_State *L) {
    lua_pushcfunction(L, count_cores);
    lua_setfield(L, -2, "core_count");
}

static int call_module(lua_State *L) {
    const uint8_t *at = lua_touserdata(L, 1);
    const int count = (int)lua_tointeger(L, 2);
    lua_settop(L, 0);
    for (int i = 0; i < count; i++) {
        at = gait_push_from_tape(L, at);
    }
    gait_require(L, luaL_checkstring(L, 1));
    lua_getfield(L, -1, luaL_checkstring(L, 2));
    lua_replace(L, 2);
    lua_pop(L, 1);
    lua_call(L, count - 2, 1);
    result.count = 0;
    gait_pop_to_tape(L, &result);
    return 0;
}

static int word_error(lua_State *L) {
    luaL_tolstring(L, 1, NULL);
    return 1;
}

static const gait_web_answer *fail_with(const char *message) {
    answer = (gait_web_answer){true, message, (uint32_t)strlen(message)};
    return &answer;
}

const gait_web_answer *gait_web_call(const uint8_t *tape, int value_count) {
    if (!vm && !(vm = gait_tools_vm_create(&problem))) {
        return fail_with(problem.message);
    }
    lua_State *L = vm->L;
    lua_settop(L, 0);
    lua_pushcfunction(L, word_error);
    lua_pushcfunction(L, call_module);
    lua_pushlightuserdata(L, (void *)tape);
    lua_pushinteger(L, value_count);
    const bool is_ok = lua_pcall(L, 2, 0, 1) == LUA_OK;
    (void)fflush(stdout);
    if (!is_ok) {
        return fail_with(lua_tostring(L, -1));
    }
    answer = (gait_web_answer){false, result.items, result.count};
    return &answer;
}

int gait_web_command(char *words, int count) {
    char *arguments[count];
    for (int i = 0; i < count; i++) {
        arguments[i] = words;
        words += strlen(words) + 1;
    }
    return gait_run_command(count, arguments);
}
