/* Simulation scripts: a frozen VM, and the library of definitions that they made. */
#pragma once

#include <string.h>

#include "gait_lua.h"
#include "lua/vm.h"

enum { GAIT_DEEPEST_CALLBACK = 16 };

typedef struct gait_member {
    const char *name; /* without the scope's */
    gait_field field;
    bool is_param;
    bool is_history; /* its field then has only a name */
} gait_member;

/* The parameters and state under one name. A hook shares the scope of what it hooks. */
typedef struct gait_scope {
    const char *name, *title; /* "glide", "mode 'glide'" */
    const char *last_title;   /* of the definition that is being built in it, such as "hook 'glide'" */
    GAIT_ARRAY(gait_member) members;
    gait_task_type *task; /* its fields lie in that one's memory, and not in the character's blocks */
    gait_prop_kind *prop; /* likewise in each prop of that kind */
    void *by_name;        /* once all are declared: a table in the simulation's VM; see view.c */
} gait_scope;

/* A callback that is running. */
typedef struct gait_frame {
    gait_actor *actor;
    gait_character *character; /* NULL in a prop's */
    gait_sight sight;
    const char *read_only; /* the name of the callback, if it may not write */
    const gait_task_context *task;
    int depth;
    void *backup; /* of the actor's block, from when the callback first came to write; until then NULL */
} gait_frame;

static inline int64_t gait_tick_of_frame(const gait_frame *frame) {
    return frame->character ? gait_sight_property(&frame->sight, GAIT_PROPERTY_TICK).integer
                            : gait_world_tick(gait_actor_world(frame->actor));
}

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
    gait_library_report report; /* once the library is finished */
    gait_arena arena;           /* owns all that they point to */
    gait_allocator lists;       /* of that arena */
    gait_arena scratch;         /* for definitions on their way into the library */
    GAIT_ARRAY(gait_scope *) scopes, prop_scopes;
    gait_scope native_params;
    gait_frame frame;
    uint8_t *backups; /* a state block for each depth */
    size_t backup_size;
    gait_slot running_character, running_prop; /* the `c` and the `p` of every callback */
    gait_slot running_params, running_state;   /* of that `c` */
    gait_slot explain;
    int locate_result_ref;
    void *button_bits, *scope_views[2];           /* tables, by name; the views are of parameters, and of state */
    gait_debug_line lines[GAIT_MOST_DEBUG_LINES]; /* drawn since the window or a report last took them */
    uint32_t line_count;
} gait_scripts;

/* Pops a value, and keeps it alive for as long as the VM. */
static inline gait_slot gait_keep_value(lua_State *L) {
    const gait_slot kept = *gait_slot_at(L, -1);
    (void)luaL_ref(L, LUA_REGISTRYINDEX);
    return kept;
}

/* Call before the running callback changes its actor. Most that only wait never do, and so need no backup. */
static inline void gait_prepare_to_write(gait_scripts *scripts) {
    gait_frame *frame = &scripts->frame;
    if (!frame->backup && frame->actor) {
        frame->backup = scripts->backups + (size_t)(frame->depth - 1) * scripts->backup_size;
        gait_actor_checkpoint(frame->actor, frame->backup);
    }
}

static inline const gait_scope *gait_find_scope(const gait_scripts *scripts, const char *name) {
    for (uint32_t i = 0; i < scripts->scopes.count; i++) {
        if (strcmp(scripts->scopes.items[i]->name, name) == 0) {
            return scripts->scopes.items[i];
        }
    }
    return NULL;
}

/* NULL for a kind that a host has defined in C. */
static inline const gait_scope *gait_find_prop_scope(const gait_scripts *scripts, const char *kind) {
    for (uint32_t i = 0; i < scripts->prop_scopes.count; i++) {
        if (strcmp(scripts->prop_scopes.items[i]->name, kind) == 0) {
            return scripts->prop_scopes.items[i];
        }
    }
    return NULL;
}
