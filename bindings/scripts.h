/* Simulation scripts: a frozen VM, and the library of definitions that they made. */
#pragma once

#include "movement/character.h"
#include "vm.h"

enum { GAIT_DEEPEST_CALLBACK = 16 };

typedef struct gait_member {
    const char *name; /* without the scope's */
    gait_field field;
    bool is_param;
} gait_member;

/* The parameters and state under one name. A hook shares the scope of what it hooks. */
typedef struct gait_scope {
    const char *name, *title; /* "glide", "mode 'glide'" */
    GAIT_ARRAY(gait_member) members;
    gait_table *task_memory; /* a task's fields lie there, and not in the character's blocks */
} gait_scope;

/* A callback that is running. */
typedef struct gait_frame {
    gait_character *character;
    const char *read_only; /* the name of the callback, if it may not write */
    const struct gait_task_context *task;
    int depth;
} gait_frame;

enum { GAIT_MOST_DEBUG_LINES = 256 };

typedef struct gait_debug_line {
    gait_vec3 from, to;
} gait_debug_line;

typedef struct gait_scripts {
    gait_vm *vm;
    gait_library *library;
    GAIT_ARRAY(gait_scope *) scopes;
    gait_scope native_params;
    gait_frame frame;
    uint8_t *backups;  /* a state block for each depth */
    int character_ref; /* the `c` of every callback */
    int explain_ref, locate_result_ref;
    gait_debug_line lines[GAIT_MOST_DEBUG_LINES]; /* drawn since the window last took them */
    uint32_t line_count;
} gait_scripts;

/* Each name is a shipped script's, or a path that ends in ".lua". */
gait_scripts *gait_scripts_load(const char *const *names, size_t count, gait_error *error);
void gait_scripts_destroy(gait_scripts *scripts);
const gait_scope *gait_find_scope(const gait_scripts *scripts, const char *name);

/* The names that some callbacks may return. */
typedef struct gait_answers {
    const char *const *names;
    const uint32_t *count; /* it may still grow while scripts load */
    const char *what;
    unsigned kinds; /* a bit for each kind of call that answers */
} gait_answers;

/* Makes a handler of the callbacks in the table at `index`, whose `self` is the scope. `answers` may be NULL. */
gait_handler gait_check_handler(lua_State *L, int index, const gait_scope *scope, const gait_answers *answers);
/* Calls a function of the loader that reports on the library, and pushes the string that it returns onto `L`. */
int gait_ask_loader(lua_State *L, const gait_scripts *scripts, const char *question, const char *argument);
