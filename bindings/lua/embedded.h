/* Lua files compiled into the program. The build generates the table. */
#pragma once

#include <stddef.h>

typedef struct gait_embedded_file {
    const char *path; /* "scripts/modes/glide.lua", or "lib/luaunit.lua" for a dependency */
    const char *text; /* may be bytecode for a module: a dependency, the loader or a tool */
    size_t size;
} gait_embedded_file;

/* Sorted by path; ends with a NULL path. */
extern const gait_embedded_file gait_embedded_files[];
