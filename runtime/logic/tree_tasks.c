/* Entering, ticking and leaving the tasks of the active path. */
#include <string.h>

#include "logic/tree_internal.h"

static void read_bindings(gait_walker *walker, const gait_task_use *use) {
    for (uint32_t i = 0; i < use->binding_count; i++) {
        const gait_binding *binding = &use->bindings[i];
        const uint8_t *source = binding->is_tree_param ? walker->params : walker->actor->block;
        memcpy(walker->memory + use->offset + binding->task_offset, source + binding->tree_offset, binding->size);
    }
}

static void write_bindings(gait_walker *walker, const gait_task_use *use) {
    for (uint32_t i = 0; i < use->binding_count; i++) {
        const gait_binding *binding = &use->bindings[i];
        if (binding->is_output) {
            memcpy(walker->actor->block + binding->tree_offset, walker->memory + use->offset + binding->task_offset,
                   binding->size);
        }
    }
}

static gait_state_memory *memory_of(const gait_walker *walker, int32_t depth) {
    return (void *)(walker->memory + gait_active_state(walker, depth)->memory_start);
}

/* The first task to finish completes its state. An ancestor that finishes during a delay takes the completion over. */
static inline void call_task(gait_walker *walker, const gait_task_use *use, int32_t depth, gait_call_kind kind) {
    if (!use->handler.callbacks[kind]) {
        return;
    }
    gait_task_context context = {walker->memory + use->offset, depth, memory_of(walker, depth), walker};
    gait_call call = {.kind = kind, .dt = walker->dt, .task = &context};
    if (use->is_bound_to_changes) {
        read_bindings(walker, use);
    }
    gait_call_handler(&use->handler, walker->actor, &call);
    if (use->has_outputs) {
        write_bindings(walker, use);
    }
    walker->has_error |= call.has_failed;
    bool has_finished = call.answer > GAIT_RUNNING + 1 && kind != GAIT_EXIT && !use->is_evaluator;
    if (has_finished && (walker->run->status == GAIT_RUNNING || depth < walker->run->completed_depth)) {
        walker->run->status = call.answer - 1;
        walker->run->completed_depth = depth;
    }
}

void gait_exit_states(gait_walker *walker, int32_t depth) {
    gait_tree_run *run = walker->run;
    for (; run->active_depth > depth; run->active_depth--) {
        const int32_t leaving = run->active_depth - 1;
        const gait_tree_state *state = gait_active_state(walker, leaving);
        for (uint32_t i = memory_of(walker, leaving)->tasks_entered; i > 0; i--) {
            call_task(walker, &state->tasks[i - 1], leaving, GAIT_EXIT);
        }
        uint64_t released = memory_of(walker, leaving)->held;
        for (int32_t ancestor = 0; released && ancestor < leaving; ancestor++) {
            released &= ~memory_of(walker, ancestor)->held;
        }
        run->held &= ~released;
        if (run->steering_depth > leaving) {
            run->steering_depth = 0;
            run->forward = run->right = 0;
        }
        memset(walker->memory + state->memory_start, 0, state->memory_end - state->memory_start);
    }
    walker->ticked_depth = walker->ticked_depth < depth ? walker->ticked_depth : depth;
    run->status = GAIT_RUNNING;
    run->completed_depth = 0;
}

void gait_enter_states(gait_walker *walker, int32_t leaf) {
    gait_tree_run *run = walker->run;
    run->leaf = leaf;
    while (run->active_depth <= walker->tree->states[leaf].depth && !walker->has_error) {
        const int32_t depth = run->active_depth++;
        const gait_tree_state *state = gait_active_state(walker, depth);
        for (uint32_t i = 0; i < state->task_count && !walker->has_error; i++) {
            memcpy(walker->memory + state->tasks[i].offset, state->tasks[i].fresh, state->tasks[i].size);
            read_bindings(walker, &state->tasks[i]);
            memory_of(walker, depth)->tasks_entered++;
            call_task(walker, &state->tasks[i], depth, GAIT_ENTER);
        }
    }
}

void gait_tick_evaluators(gait_walker *walker) {
    const gait_tree_state *root = walker->tree->states;
    for (uint32_t i = 0; i < root->task_count && root->tasks[i].is_evaluator && !walker->has_error; i++) {
        call_task(walker, &root->tasks[i], 0, GAIT_TICK);
    }
}

/* A completed state that waits for a delay ticks no more, nor do those under it. Its ancestors do. */
static inline void tick_tasks(gait_walker *walker, int32_t ticked_depth) {
    const gait_tree_run *run = walker->run;
    for (int32_t depth = walker->tree->states[run->leaf].shallowest_tasks; depth < run->active_depth; depth++) {
        const gait_tree_state *state = gait_active_state(walker, depth);
        for (uint32_t i = 0; i < state->task_count; i++) {
            bool is_over =
                run->status != GAIT_RUNNING && run->completed_depth <= depth && !state->tasks[i].is_evaluator;
            if (is_over || walker->has_error) {
                return;
            }
            if ((depth > 0 || !state->tasks[i].is_evaluator) &&
                (depth >= ticked_depth || state->tasks[i].only_listens)) {
                call_task(walker, &state->tasks[i], depth, GAIT_TICK);
            }
        }
    }
}

__attribute__((flatten)) void gait_tick_tasks(gait_walker *walker) {
    tick_tasks(walker, 0);
    walker->ticked_depth = walker->run->active_depth;
}

void gait_tick_tasks_again(gait_walker *walker) {
    if (walker->ticked_depth == 0) {
        gait_tick_evaluators(walker);
    }
    tick_tasks(walker, walker->ticked_depth);
    walker->ticked_depth = walker->run->active_depth;
}

bool gait_is_owed_a_tick(const gait_walker *walker) {
    for (int32_t depth = walker->ticked_depth; depth < walker->run->active_depth; depth++) {
        const gait_tree_state *state = gait_active_state(walker, depth);
        for (uint32_t i = 0; i < state->task_count; i++) {
            if (state->tasks[i].handler.callbacks[GAIT_TICK] && !state->tasks[i].only_listens) {
                return true;
            }
        }
    }
    return false;
}
