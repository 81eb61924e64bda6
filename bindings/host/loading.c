#include "host/loading.h"

#include "files/ini.h"
#include "files/level.h"
#include "host/library.h"
#include "sim/native.h"

typedef struct request {
    gait_lua_messages messages;
    lua_CFunction job;
    void *job_context;
} request;

static int write_warning(lua_State *L) {
    const gait_lua_messages *messages = lua_touserdata(L, lua_upvalueindex(1));
    if (messages->warn) {
        messages->warn(messages->context, luaL_checkstring(L, 1));
    }
    return 0;
}

static int write_log(lua_State *L) {
    const gait_lua_messages *messages = lua_touserdata(L, lua_upvalueindex(1));
    if (messages->print) {
        messages->print(messages->context, luaL_checkstring(L, 1));
    }
    return 0;
}

static int open_readers(lua_State *L) {
    gait_open_native(L);
    gait_open_level(L);
    gait_open_ini(L);
    gait_open_library(L, NULL);
    return 0;
}

static int run_request(lua_State *L) {
    static const luaL_Reg WRITERS[] = {{"write_warning", write_warning}, {"write_log", write_log}, {NULL, NULL}};
    request *asked = lua_touserdata(L, 1);
    gait_require(L, "gait.native");
    lua_pushlightuserdata(L, &asked->messages);
    luaL_setfuncs(L, WRITERS, 1);
    lua_pushcfunction(L, asked->job);
    gait_require(L, "loader.host");
    lua_pushlightuserdata(L, asked->job_context);
    lua_call(L, 2, 0);
    return 0;
}

bool gait_run_loader(const gait_allocator *allocator, gait_lua_messages messages, lua_CFunction job, void *job_context,
                     gait_error *error) {
    gait_vm *vm = gait_vm_create(allocator, GAIT_LOADING_MEMORY_LIMIT, open_readers, error);
    if (!vm) {
        return false;
    }
    request asked = {messages, job, job_context};
    lua_pushcfunction(vm->L, run_request);
    lua_pushlightuserdata(vm->L, &asked);
    gait_locale *outer_locale = gait_use_locale(vm->locale);
    const int status = lua_pcall(vm->L, 1, 0, 0);
    gait_use_locale(outer_locale);
    if (status == LUA_ERRMEM) {
        gait_fail_memory(error);
    } else if (status != LUA_OK) {
        gait_fail(error, "%s", lua_type(vm->L, -1) == LUA_TSTRING ? lua_tostring(vm->L, -1) : "an error with no text");
    }
    gait_vm_destroy(vm);
    return status == LUA_OK;
}
