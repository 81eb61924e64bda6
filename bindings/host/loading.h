/* A VM that lives for one of a host's requests to scripts/loader/host.lua. */
#pragma once

#include "gait_lua.h"
#include "lua/vm.h"

#define GAIT_LOADING_MEMORY_LIMIT ((size_t)1 << 30) /* while a designer's file runs */

/* Calls `job` with the module loader.host and `job_context`, a light userdata. What it raises becomes the error. */
bool gait_run_loader(const gait_allocator *allocator, gait_lua_messages messages, lua_CFunction job, void *job_context,
                     gait_error *error);
