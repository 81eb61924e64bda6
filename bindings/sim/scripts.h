/* Simulation scripts: a frozen VM, and the library of definitions that they made. */
#pragma once

#include "gait_lua.h"
#include "lua/vm.h"
#include "movement/character.h"

enum { GAIT_DEEPEST_CALLBACK = 16 };

typedef struct gait_member {
    const char *name; /* without the scope's */
    gait_field field;
    bool is_param;
} gait_member;

/* The parameters and state under one name. A hook shares the scope of what it hooks. */
typedef struct gait_scope {
    const char *name, *title; /* "glide", "mode 'glide'" */
    const char *last_title;   /* of the definition that is being built in it, such as "hook 'glide'" */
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

typedef struct gait_script_text {
    const char *path;
    gait_bytes text;
} gait_script_text;

/* Scripts hold no state, so each further thread runs them in a twin: another VM into which the same texts were loaded.
 * A twin's library serves only that loading; characters always have the original's. */
typedef struct gait_scripts {
    gait_lua_def def;
    gait_library_extent before;          /* what the library held before the scripts */
    const struct gait_scripts *original; /* itself, unless it is a twin */
    GAIT_ARRAY(struct gait_scripts *) twins;
    GAIT_ARRAY(gait_script_text) texts;
    GAIT_ARRAY(struct gait_script_definition *) definitions; /* in the order of loading */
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

/* Makes sure that this many threads can run the scripts at once. */
bool gait_scripts_allow_threads(gait_scripts *scripts, uint32_t threads, gait_error *error);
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
const char *gait_call_name(gait_call_kind kind);
/* Writes "file:line" and returns the title of the callback's definition; NULL for one that is not a script's. */
const char *gait_locate_callback(const gait_handler *handler, gait_call_kind kind, char *place, size_t size);
/* Calls a function of the loader that reports on the library, and pushes the string that it returns onto `L`. */
int gait_ask_loader(lua_State *L, const gait_scripts *scripts, const char *question, const char *argument);
