#include "tools/workers.h"

#include "gait/program.h"
#include "lua/vm.h"

#define WORKER_TYPE "gait.worker"

/* The pointer there is NULL once the worker has ended. */
static gait_process **check_worker(lua_State *L, int argument) {
    return (gait_process **)luaL_checkudata(L, argument, WORKER_TYPE);
}

static int core_count(lua_State *L) {
    const uint32_t count = gait_core_count();
    lua_pushinteger(L, count < GAIT_MAX_PROCESSES ? count : GAIT_MAX_PROCESSES);
    return 1;
}

static gait_process **push_empty_worker(lua_State *L) {
    gait_process **worker = (gait_process **)lua_newuserdatauv(L, sizeof(gait_process *), 0);
    *worker = NULL;
    luaL_setmetatable(L, WORKER_TYPE);
    return worker;
}

static int start_worker(lua_State *L) {
    gait_process **worker = push_empty_worker(L);
    gait_error error;
    *worker = gait_start_worker(&error);
    if (!*worker) {
        gait_raise_text(L, "%s", error.message);
    }
    return 1;
}

static int join_starter(lua_State *L) {
    const char *channel = luaL_checkstring(L, 1);
    gait_process **starter = push_empty_worker(L);
    gait_error error;
    *starter = gait_join_starter(channel, &error);
    if (!*starter) {
        gait_raise_text(L, "%s", error.message);
    }
    return 1;
}

static int end_worker(lua_State *L) {
    gait_process **worker = check_worker(L, 1);
    gait_process_destroy(*worker);
    *worker = NULL;
    return 0;
}

static int send_message(lua_State *L) {
    gait_process *worker = *check_worker(L, 1);
    size_t size;
    const char *bytes = luaL_checklstring(L, 2, &size);
    gait_error error;
    lua_pushboolean(L, gait_process_send(worker, &size, sizeof size, &error) &&
                           gait_process_send(worker, bytes, size, &error));
    return 1;
}

static int receive_message(lua_State *L) {
    gait_process *worker = *check_worker(L, 1);
    size_t size;
    luaL_Buffer buffer;
    gait_error error;
    if (!gait_process_receive(worker, &size, sizeof size, &error) ||
        !gait_process_receive(worker, luaL_buffinitsize(L, &buffer, size), size, &error)) {
        return 0;
    }
    luaL_pushresultsize(&buffer, size);
    return 1;
}

static int wait_for_message(lua_State *L) {
    gait_process *workers[GAIT_MAX_PROCESSES];
    const lua_Integer count = luaL_len(L, 1);
    luaL_argcheck(L, count >= 1 && count <= GAIT_MAX_PROCESSES, 1, "too few or too many workers");
    for (int i = 0; i < count; i++) {
        lua_geti(L, 1, i + 1);
        workers[i] = *check_worker(L, -1);
        lua_pop(L, 1);
    }
    uint32_t ready;
    gait_error error;
    if (!gait_wait_for_processes(workers, (uint32_t)count, &ready, &error)) {
        return luaL_error(L, "%s", error.message);
    }
    lua_pushinteger(L, ready + 1);
    return 1;
}

void gait_open_workers(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"core_count", core_count},
        {"start_worker", start_worker},
        {"join_starter", join_starter},
        {"end_worker", end_worker},
        {"send_message", send_message},
        {"receive_message", receive_message},
        {"wait_for_message", wait_for_message},
        {NULL, NULL},
    };
    luaL_newmetatable(L, WORKER_TYPE);
    lua_pop(L, 1);
    luaL_setfuncs(L, FUNCTIONS, 0);
}
