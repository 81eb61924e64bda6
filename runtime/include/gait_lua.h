/* Lua scripts for a Gait library. The Lua inside is private, so it does not clash with a host's own. */
#ifndef GAIT_LUA_H
#define GAIT_LUA_H

#include "gait.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gait_lua_def {
    const char *const *scripts; /* each a shipped script's name, such as "glide", or a path that ends in ".lua" */
    uint32_t script_count;
    uint32_t threads; /* the most that a world will step with; 1. Each has a Lua VM of its own */
    /* Scripts from your own storage, in place of files; called only while loading. Returns false if there is no such
     * script. The bytes must last until the next call. Clips are always read from files. */
    bool (*read)(void *context, const char *path, gait_bytes *text);
    /* Gets what scripts print, on any of the world's threads. Without it that is dropped. */
    void (*print)(void *context, const char *text);
    void *context; /* must outlive the library */
    gait_reserved reserved;
} gait_lua_def;

gait_lua_def gait_default_lua_def(void);

/* Loads the scripts and finishes the library, so define modes in C first. The library then owns the VMs, which use its
 * allocator; worlds that share it must not step at the same time. After a failure it can only be destroyed. */
bool gait_lua_load(gait_library *library, const gait_lua_def *def, gait_error *error);

#ifdef __cplusplus
}
#endif

#endif
