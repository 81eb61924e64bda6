/* Building a library piece by piece, as a binding of a language does. Indices count from 0, in the order of defining,
 * and -1 is none. What a definition names must have been defined before it, unless its comment says otherwise. */
#ifndef GAIT_DEFINITIONS_H
#define GAIT_DEFINITIONS_H

#include "gait/actor.h"
#include "gait/library.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GAIT_MAX_STATE_BYTES = 65536 }; /* for each of a character's state, its parameters, and a path's tasks */

typedef struct gait_task_type gait_task_type;
typedef struct gait_prop_kind gait_prop_kind;

/* Fields and buttons ------------------------------------------------------------------------------------------------*/

typedef struct gait_field_def {
    const char *name; /* dotted, such as "glide.stamina" */
    gait_type type;
    uint32_t length; /* of an array; 0 for a single value */
    gait_names choices;
    const void *initial;  /* the whole field's default; NULL for zeros */
    bool is_param;        /* and not state */
    bool is_private;      /* state that the server never sends to another player's client */
    gait_task_type *task; /* it lies in that one's memory, and not in a character's blocks; or NULL */
    gait_prop_kind *prop; /* likewise. Its parameters are also listed among a character's, for gait_world_def */
    double low, high;     /* the range of a parameter that is a number; both 0 for no limit */
    gait_reserved reserved;
} gait_field_def;

/* Start from all zeros. `field` gets the result, and may be NULL. */
bool gait_library_declare(gait_library *library, const gait_field_def *def, gait_field *field, gait_error *error);
/* Replaces the defaults of the parameters with a block of them: a changed copy of the library's `params.defaults`. It
 * is checked as gait_library_fit_params does, and a refusal changes nothing. */
bool gait_library_set_defaults(gait_library *library, const void *params, bool has_crouched_height, gait_error *error);
/* Declaring a button twice gives the same bit. Returns 0 on failure. */
uint64_t gait_library_add_button(gait_library *library, const char *name, gait_error *error);

/* Modes and behaviors. Start each from all zeros. -------------------------------------------------------------------*/

/* An empty list asks nothing. */
typedef struct gait_tag_filter {
    gait_names any, all, none;
    bool is_exact; /* owning A.B does not count for A */
} gait_tag_filter;

typedef enum gait_stance { GAIT_STANCE_BY_BUTTON, GAIT_STANCE_CROUCHED, GAIT_STANCE_STANDING } gait_stance;

/* windows.h defines `near` as nothing. A host that includes it must #undef that to name the field. */
#pragma push_macro("near")
#undef near

/* A mode with all of its gates, whose state is declared apart. Its tick may answer with a mode. */
typedef struct gait_gated_mode_def {
    const char *name;
    const int32_t *from; /* the modes, also later ones, that it may enter from by itself; none for any */
    uint32_t from_count;
    uint64_t button;  /* must be held for that */
    const char *near; /* a solid with this tag must be within a meter; or NULL */
    bool near_wall;   /* something solid must be that near, no lower than the center */
    double priority;
    gait_stance stance;
    bool keeps_yaw; /* the character does not turn by itself */
    gait_callbacks callbacks;
    const char *replaces; /* as in gait_mode_def */
    gait_reserved reserved;
} gait_gated_mode_def;

#pragma pop_macro("near")

typedef struct gait_behavior_def {
    uint64_t button;      /* when set, it ticks only while that is held and on the tick of its release */
    bool waits_for_input; /* it ticks only when the move axes or the buttons have changed */
    bool for_mounts;      /* on a mount, its ticks see the driver's buttons */
    gait_callbacks callbacks;
    gait_reserved reserved;
} gait_behavior_def;

/* Further gates on a behavior's `tick` and `after_move`. */
typedef struct gait_behavior_gates {
    const int32_t *during; /* the modes, also later ones, in which they run, or whose stand-ins; none for all */
    uint32_t during_count;
    /* If set, they wait while all the state that has been declared as "NAME.*" has its defaults, but for the ticks on
     * which one of `waking_buttons` is held or released. The behavior's `button` is then one of those, and no gate. */
    const char *idle_name;
    uint64_t waking_buttons;
    gait_reserved reserved;
} gait_behavior_gates;

bool gait_library_define_gated_mode(gait_library *library, const gait_gated_mode_def *def, gait_error *error);
/* A hook or a gate on a mode that has a stand-in, now or later, is on that one. */
bool gait_library_hook_mode(gait_library *library, uint32_t mode, const gait_callbacks *callbacks, gait_error *error);
/* A character's tags must pass the filter, to enter the mode and to stay in it. */
bool gait_library_gate_mode(gait_library *library, uint32_t mode, const gait_tag_filter *filter, gait_error *error);
bool gait_library_define_behavior(gait_library *library, const gait_behavior_def *def, gait_error *error);
bool gait_library_define_gated_behavior(gait_library *library, const gait_behavior_def *def,
                                        const gait_behavior_gates *gates, gait_error *error);

/* Abilities and machines --------------------------------------------------------------------------------------------*/

typedef struct gait_ability_def {
    const char *name;
    gait_names tags;                 /* what it is; `cancels` and `blocks` of others look at these */
    gait_names required, blocked_by; /* of the character */
    gait_names grants, cancels, blocks;
    double cooldown; /* seconds from activation */
    double duration; /* seconds; 0 for no limit */
    int32_t montage; /* played on activation, and the ability ends with it */
    uint64_t button; /* a press activates it */
    gait_callbacks callbacks;
    gait_reserved reserved;
} gait_ability_def;

typedef struct gait_machine_state_def {
    const bool *to; /* for each state, whether it may follow */
    bool is_final;
    int32_t montage; /* played on entry, and stopped on exit */
    int32_t after;   /* the state that follows by itself once the duration is over or, without one, the montage */
    double duration; /* seconds */
    gait_names grants;
    gait_callbacks callbacks; /* can_enter is the guard; tick may answer with a state */
} gait_machine_state_def;

/* Start from all zeros. */
typedef struct gait_machine_def {
    const char *name;
    gait_names state_names;
    const gait_machine_state_def *states;
    int32_t initial;
    gait_callbacks callbacks; /* its tick runs in every state, after that state's */
    gait_reserved reserved;
} gait_machine_def;

/* With no montage. */
gait_ability_def gait_default_ability_def(void);
bool gait_library_define_ability(gait_library *library, const gait_ability_def *def, gait_error *error);
bool gait_library_define_machine(gait_library *library, const gait_machine_def *def, gait_error *error);
/* The number by which a stock task knows a tag. */
bool gait_hash_tag(const char *tag, uint32_t *hash, gait_error *error);

/* Tasks and trees ---------------------------------------------------------------------------------------------------*/

enum { GAIT_DEEPEST_TREE = 16 };

/* Declare its fields next. It belongs to the library. */
gait_task_type *gait_library_add_task(gait_library *library, gait_error *error);
/* Its enter and its tick may answer with a gait_task_status. */
bool gait_library_set_task_callbacks(gait_library *library, gait_task_type *task, const gait_callbacks *callbacks,
                                     gait_error *error);
/* One of Gait's own, such as "move_to". Its field `subject` is the index of its button, montage, ability or tree's
 * event, or the hash of its tag. */
gait_task_type *gait_library_stock_task(gait_library *library, const char *name, gait_error *error);
gait_fields gait_task_fields(const gait_task_type *task);
/* Of the use that is running, laid out by those fields. */
void *gait_task_memory(const gait_task_context *task);

/* Ties a task's field to one of the character's. An input is read before each call, and an output written after. */
typedef struct gait_task_binding {
    gait_field own, shared;
    bool is_output;
    bool is_shared_param; /* and not state */
} gait_task_binding;

typedef struct gait_task_use_def {
    const gait_task_type *task;
    const void *memory; /* what it starts with; NULL for the fields' defaults */
    const gait_task_binding *bindings;
    uint32_t binding_count;
    bool is_evaluator; /* it never finishes */
} gait_task_use_def;

typedef struct gait_condition_def {
    gait_tag_filter tags;
    gait_callbacks callbacks; /* GAIT_CONDITION; for a state, GAIT_UTILITY too */
} gait_condition_def;

/* Copies a key of an event's payload into declared state. */
typedef struct gait_payload_store {
    const char *key;
    gait_field field;
} gait_payload_store;

typedef enum gait_trigger {
    GAIT_WHEN_SUCCEEDED,
    GAIT_WHEN_FAILED,
    GAIT_WHEN_COMPLETED,
    GAIT_WHEN_TICK,
    GAIT_WHEN_EVENT
} gait_trigger;

typedef struct gait_transition_def {
    gait_trigger on;
    int32_t event;  /* among the tree's */
    int32_t target; /* a state */
    double priority, delay;
    gait_condition_def condition;
    const gait_payload_store *stores;
    uint32_t store_count;
} gait_transition_def;

typedef enum gait_selection { GAIT_SELECT_IN_ORDER, GAIT_SELECT_AT_RANDOM, GAIT_SELECT_BY_UTILITY } gait_selection;

typedef struct gait_tree_state_def {
    const char *name;  /* or NULL */
    const char *label; /* for events */
    int32_t parent;    /* comes before it; the first state is the root, and has none */
    gait_selection selection;
    double utility; /* also its weight in a random choice */
    gait_condition_def condition;
    const gait_task_use_def *tasks;
    const gait_transition_def *transitions; /* by falling priority */
    uint32_t task_count, transition_count;
} gait_tree_state_def;

/* Start from all zeros. */
typedef struct gait_tree_def {
    const char *name;
    const gait_tree_state_def *states;
    uint32_t state_count;
    gait_names events; /* the tags that it listens for */
    gait_reserved reserved;
} gait_tree_def;

bool gait_library_define_tree(gait_library *library, const gait_tree_def *def, gait_error *error);

/* For a language with a VM for each thread --------------------------------------------------------------------------*/

/* What an unfinished library holds so far. */
typedef struct gait_library_extent {
    uint32_t button_count, mode_count, state_size, history_count;
} gait_library_extent;

/* The library owns the attachment, and calls `destroy` before it frees anything. It can have only one. */
bool gait_library_attach(gait_library *library, void *attachment, void (*destroy)(void *attachment), gait_error *error);
/* A world with more threads than this is refused. 0, as at first, is no limit. */
void gait_library_limit_threads(gait_library *library, uint32_t threads);
/* After a failure halfway: makes sure that it can only be destroyed. */
void gait_library_abandon(gait_library *library);
gait_library_extent gait_library_extent_of(const gait_library *library);
/* A library with the buttons, modes and room for state that this one had then, so that the same scripts load into both
 * alike. */
gait_library *gait_library_create_twin(const gait_library *library, gait_library_extent extent, gait_error *error);

#ifdef __cplusplus
}
#endif

#endif
