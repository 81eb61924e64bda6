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
} gait_scope;

/* A callback that is running. */
typedef struct gait_frame {
    gait_character *character;
    const char *read_only; /* the name of the callback, if it may not write */
    int depth;
} gait_frame;

typedef struct gait_scripts {
    gait_vm *vm;
    gait_library *library;
    GAIT_ARRAY(gait_scope *) scopes;
    gait_scope native_params;
    gait_frame frame;
    uint8_t *backups;  /* a state block for each depth */
    int character_ref; /* the `c` of every callback */
    int explain_ref, locate_result_ref;
} gait_scripts;

/* Each name is a shipped script's, or a path that ends in ".lua". */
gait_scripts *gait_scripts_load(const char *const *names, size_t count, gait_error *error);
void gait_scripts_destroy(gait_scripts *scripts);
const gait_scope *gait_find_scope(const gait_scripts *scripts, const char *name);

/* Adds the functions that the loader builds a library with to the table on top of the stack. */
void gait_open_definitions(lua_State *L);
/* Makes a handler of the callbacks in the table at `index`, whose `self` is the scope. */
gait_handler gait_check_handler(lua_State *L, int index, const gait_scope *scope, bool is_mode);
