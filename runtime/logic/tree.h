/* State trees, compiled to flat arrays. State 0 is the root, and a state comes before its children. */
#pragma once

#include "logic/logic.h"

enum {
    GAIT_MAX_TREE_CHILDREN = 256,
    GAIT_INBOX_WORDS = 2048, /* of 8 bytes; an event takes one, and its payload */
};

typedef struct gait_condition {
    gait_tag_query query;
    gait_handler handler; /* GAIT_CONDITION, if there is one */
} gait_condition;

/* Ties a task's field to one of the tree's. A parameter is read before each call, and state is written after. */
typedef struct gait_binding {
    uint32_t task_offset, tree_offset, size;
    bool is_output, is_tree_param;
} gait_binding;

/* One use of a task. Its parameters and state lie together in the character's task memory while it is active. */
typedef struct gait_task_use {
    gait_handler handler;
    const void *fresh;
    const gait_table *layout; /* of that memory */
    uint32_t offset, size;
    const gait_binding *bindings;
    uint32_t binding_count;
    bool has_outputs;         /* among those */
    bool is_bound_to_changes; /* otherwise they are read only on entry */
    bool is_evaluator;        /* it never finishes */
    bool is_stock;
    bool only_listens; /* its tick does nothing but look at the event, so it runs again for each */
} gait_task_use;

typedef struct gait_transition {
    gait_trigger on;
    int32_t event; /* among the tree's */
    int32_t target;
    double priority, delay;
    uint32_t timer_offset; /* in task memory, when it has a delay */
    gait_condition condition;
    const gait_payload_store *stores;
    uint32_t store_count;
} gait_transition;

typedef struct gait_tree_state {
    const char *name;  /* or NULL */
    const char *label; /* never NULL; for events */
    int32_t depth;
    int32_t path[GAIT_DEEPEST_TREE];   /* from the root down to itself */
    int32_t first_child, next_sibling; /* 0 for none */
    gait_selection selection;
    double utility;           /* also its weight in a random choice */
    gait_condition condition; /* its handler may have GAIT_UTILITY too */
    const gait_task_use *tasks;
    const gait_transition *transitions; /* by falling priority */
    uint32_t task_count, transition_count;
    uint32_t memory_start, memory_end; /* of its tasks and timers; its children's follow */
    /* For each of its own and its ancestors' transitions that need no event or completion, the tags that it needs. */
    const gait_tag_query **watches;
    uint32_t watch_count;
    int32_t shallowest_tasks; /* the depth of the first state on its path that has any; past its own for none */
} gait_tree_state;

typedef struct gait_tree {
    const char *name;
    const gait_tree_state *states;
    uint32_t state_count;
    gait_tag_list events;
    uint32_t memory_size;
} gait_tree;

#define GAIT_TREE_RUN_FIELDS(X)                                                                                        \
    X(CHOICE, tree) /* its index + 1, or 0 */                                                                          \
    X(INT32, leaf)  /* with `active_depth` states of its path entered */                                               \
    X(INT32, active_depth)                                                                                             \
    X(INT32, status) /* of the completed state, until a transition takes it up */                                      \
    X(INT32, completed_depth)                                                                                          \
    X(INT32, inbox_used) /* words */                                                                                   \
    /* The input that tasks supply, quantized. What a task set ends with its state. */                                 \
    X(INT32, forward)                                                                                                  \
    X(INT32, right)                                                                                                    \
    X(INT32, steering_depth) /* + 1; 0 when no task steers */                                                          \
    X(BITS64, held)                                                                                                    \
    X(BITS64, tapped)                                                                                                  \
    X(INT32, host_look) /* a task's look lasts until the host's own changes */                                         \
    X(INT32, yaw)                                                                                                      \
    X(INT32, pitch)                                                                                                    \
    X(BOOLEAN, looks)

typedef struct gait_tree_run {
    GAIT_TREE_RUN_FIELDS(GAIT_DECLARE)
} gait_tree_run;

/* At the start of each state's task memory. */
typedef struct gait_state_memory {
    uint64_t held; /* the buttons that its tasks hold */
    uint32_t tasks_entered;
} gait_state_memory;

/* What a task's callback gets as `call->task`. */
struct gait_task_context {
    void *memory;
    int32_t depth;
    gait_state_memory *state_memory;
    struct gait_walker *walker;
};

/* Whether the event that the tree is hearing is this one of the tree's, or lies under it. If so it is used up by the
 * transition that follows. */
bool gait_task_takes_event(const gait_task_context *task, int32_t event);

void gait_declare_trees(gait_logic *logic, gait_table *state);
void gait_declare_task_memory(gait_logic *logic, gait_table *state);
void gait_declare_inbox(gait_logic *logic, gait_table *state);

static inline gait_tree_run *gait_tree_run_in(const gait_logic *logic, const void *block) {
    return (gait_tree_run *)((const uint8_t *)block + logic->tree_offset);
}

/* NULL for a character without one. */
static inline const gait_tree *gait_tree_in(const gait_logic *logic, const void *block) {
    int32_t tree = logic->trees.count ? gait_tree_run_in(logic, block)->tree : 0;
    return tree ? &logic->trees.items[tree - 1] : NULL;
}

/* The first tick selects the first states. `params` is the character's parameter block. */
void gait_tick_tree(gait_actor *actor, const void *params, double dt);
/* Tells the character's on_event callbacks and the host, and its tree on that one's next tick. */
void gait_send_event(gait_actor *actor, const char *tag, gait_bytes payload);
