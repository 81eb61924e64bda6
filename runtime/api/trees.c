/* Defining tasks, and compiling state trees to flat arrays. */
#include <string.h>

#include "api/library.h"
#include "api/values.h"
#include "movement/modifiers.h"
#include "world/stock_tasks.h"

/* Tasks -------------------------------------------------------------------------------------------------------------*/

gait_task_type *gait_library_add_task(gait_library *library, gait_error *error) {
    if (!gait_check_definable(library, error)) {
        return NULL;
    }
    const gait_task_type empty = {.memory.arena = &library->arena};
    gait_task_type *task = gait_arena_copy(&library->arena, &empty, 1, sizeof empty);
    return gait_has_kept_all(library, error) ? task : NULL;
}

bool gait_library_set_task_callbacks(gait_library *library, gait_task_type *task, const gait_callbacks *callbacks,
                                     gait_error *error) {
    static const uint32_t STATUS_COUNT = GAIT_FAILED + 1;
    return gait_check_definable(library, error) &&
           ((task && !task->stock) || gait_fail(error, "only a task of your own takes callbacks")) &&
           gait_keep_callbacks(library, callbacks, &STATUS_COUNT, &task->handler, error);
}

gait_task_type *gait_library_stock_task(gait_library *library, const char *name, gait_error *error) {
    gait_suggestion suggestion = {.wrong = name ? name : ""};
    const gait_stock_task *stock = gait_stock_tasks;
    for (; stock->name && strcmp(stock->name, suggestion.wrong) != 0; stock++) {
        gait_suggestion_offer(&suggestion, stock->name);
    }
    if (!stock->name) {
        gait_fail(error, "no stock task '%s'", suggestion.wrong);
        gait_suggestion_append(&suggestion, error);
        return NULL;
    }
    gait_task_type *task = gait_library_add_task(library, error);
    if (!task) {
        return NULL;
    }
    task->stock = stock;
    task->handler = stock->handler;
    task->handler.title = gait_arena_format(&library->arena, "task '%s'", stock->name);
    gait_table_add_struct(&task->memory, NULL, stock->layout, 0);
    if (!gait_has_kept_all(library, error)) {
        return NULL;
    }
    memcpy(task->memory.defaults.items, stock->fresh, stock->layout.size);
    return task;
}

gait_fields gait_task_fields(const gait_task_type *task) {
    return task ? gait_fields_of(&task->memory) : (gait_fields){0};
}

void *gait_task_memory(const gait_task_context *task) {
    return task ? task->memory : NULL;
}

/* Trees -------------------------------------------------------------------------------------------------------------*/

typedef struct compiler {
    gait_library *library;
    const gait_tree_def *def;
    gait_tree_state *states;
    gait_error *error;
} compiler;

static bool lies_within(const gait_field *field, const gait_table *table) {
    return (uint64_t)field->offset + gait_field_size(field) <= table->defaults.count;
}

static bool keep_binding(const compiler *job, const gait_task_binding *def, gait_task_use *use, gait_binding *binding) {
    const gait_library *library = job->library;
    const gait_field *own = &def->own, *shared = &def->shared;
    const gait_field *subject = use->is_stock ? gait_table_find(use->layout, "subject") : NULL;
    if (own->type != shared->type || own->length != shared->length || own->choice_count != shared->choice_count ||
        !lies_within(own, use->layout) || (subject && subject->offset == own->offset) ||
        !(def->is_shared_param ? !def->is_output && lies_within(shared, &library->params)
                               : gait_is_declared(library, shared))) {
        return gait_fail(job->error,
                         "a binding ties a task's field to a parameter or to declared state of the same type");
    }
    *binding = (gait_binding){own->offset, shared->offset, (uint32_t)gait_field_size(own), def->is_output,
                              def->is_shared_param};
    use->has_outputs |= def->is_output;
    use->is_bound_to_changes |= !def->is_shared_param || gait_can_be_modified(shared);
    return true;
}

static bool check_subject(const compiler *job, const gait_task_type *task, const uint8_t *memory) {
    const gait_library *library = job->library;
    const uint32_t counts[] = {[GAIT_BUTTON_SUBJECT] = library->button_count,
                               [GAIT_MONTAGE_SUBJECT] = library->montages.all.count,
                               [GAIT_ABILITY_SUBJECT] = library->logic.abilities.count,
                               [GAIT_EVENT_SUBJECT] = job->def->events.count};
    return !task->stock || task->stock->subject == GAIT_ANY_SUBJECT ||
           *(const uint64_t *)(memory + gait_table_find(&task->memory, "subject")->offset) <
               counts[task->stock->subject] ||
           gait_fail(job->error, "the subject of task '%s' is out of range", task->stock->name);
}

/* `cursor` is the next free byte of task memory. */
static bool keep_use(const compiler *job, const gait_task_use_def *def, uint32_t *cursor, gait_task_use *use) {
    gait_arena *arena = &job->library->arena;
    const gait_task_type *task = def->task;
    if (!task || task->memory.arena != arena || (def->binding_count && !def->bindings)) {
        return gait_fail(job->error, "a use of a task needs a task of this library, and its bindings");
    }
    ((gait_task_type *)task)->is_used = true;
    const uint32_t size = task->memory.defaults.count;
    gait_binding *bindings = gait_arena_allocate(arena, def->binding_count, sizeof *bindings);
    *use = (gait_task_use){.handler = task->handler,
                           .fresh =
                               gait_arena_copy(arena, def->memory ? def->memory : task->memory.defaults.items, size, 1),
                           .layout = &task->memory,
                           .offset = *cursor,
                           .size = size,
                           .bindings = bindings,
                           .binding_count = def->binding_count,
                           .is_evaluator = def->is_evaluator,
                           .is_stock = task->stock != NULL,
                           .only_listens = task->stock && task->stock->only_listens};
    *cursor += size;
    bool ok = gait_has_kept_all(job->library, job->error) && gait_check_block(&task->memory, use->fresh, job->error) &&
              check_subject(job, task, use->fresh);
    for (uint32_t i = 0; ok && i < def->binding_count; i++) {
        ok = keep_binding(job, &def->bindings[i], use, &bindings[i]);
    }
    return ok;
}

static bool keep_condition(const compiler *job, const gait_condition_def *def, gait_condition *condition) {
    return gait_keep_filter(job->library, &def->tags, &condition->query, job->error) &&
           gait_keep_callbacks(job->library, &def->callbacks, NULL, &condition->handler, job->error);
}

static bool keep_transition(const compiler *job, const gait_transition_def *def, uint32_t *cursor,
                            gait_transition *transition) {
    bool ok = (uint32_t)def->on <= GAIT_WHEN_EVENT && (uint32_t)def->target < job->def->state_count &&
              (def->on != GAIT_WHEN_EVENT || (uint32_t)def->event < job->def->events.count) &&
              isfinite(def->priority) && gait_is_duration(def->delay);
    for (uint32_t i = 0; ok && i < def->store_count; i++) {
        ok = def->stores && def->stores[i].key && gait_is_declared(job->library, &def->stores[i].field);
    }
    if (!ok) {
        return gait_fail(job->error,
                         "a transition needs a trigger, a target, finite numbers, and declared state to store in");
    }
    gait_payload_store *stores = gait_arena_copy(&job->library->arena, def->stores, def->store_count, sizeof *stores);
    for (uint32_t i = 0; stores && i < def->store_count; i++) {
        stores[i].key = gait_arena_text(&job->library->arena, stores[i].key);
    }
    *transition = (gait_transition){def->on,    def->event, def->target,      def->priority,
                                    def->delay, *cursor,    .stores = stores, .store_count = def->store_count};
    *cursor += def->delay > 0 ? sizeof(int64_t) : 0;
    return keep_condition(job, &def->condition, &transition->condition);
}

static void add_watches(gait_arena *arena, gait_tree_state *state) {
    static const gait_tag_query ANY_TAGS = {0}; /* a timer runs out whatever they are */
    const gait_tag_query **watches = (const gait_tag_query **)gait_arena_allocate(
        arena, state->watch_count + state->transition_count, sizeof(void *));
    for (uint32_t i = 0; watches && i < state->watch_count; i++) {
        watches[i] = state->watches[i];
    }
    for (uint32_t i = 0; watches && i < state->transition_count; i++) {
        const gait_transition *transition = &state->transitions[i];
        if (transition->on == GAIT_WHEN_TICK || transition->delay > 0) {
            watches[state->watch_count++] = transition->delay > 0 ? &ANY_TAGS : &transition->condition.query;
        }
    }
    state->watches = watches;
}

/* It inherits its path, its watches, and where its parent's memory ends. */
static bool adopt_child(const compiler *job, int32_t parent, int32_t index) {
    gait_tree_state *state = &job->states[index];
    int32_t *link = &job->states[parent].first_child, siblings = 0;
    for (; *link; link = &job->states[*link].next_sibling) {
        siblings++;
    }
    *state = job->states[parent];
    state->first_child = state->next_sibling = 0;
    *link = index;
    return (++state->depth < GAIT_DEEPEST_TREE && siblings < GAIT_MAX_TREE_CHILDREN) ||
           gait_fail(job->error, "a tree is at most %d states deep, with %d children to a state", GAIT_DEEPEST_TREE,
                     GAIT_MAX_TREE_CHILDREN);
}

static bool keep_state(const compiler *job, int32_t index) {
    const gait_tree_state_def *def = &job->def->states[index];
    if (!def->label || (index > 0 && (uint32_t)def->parent >= (uint32_t)index) ||
        (uint32_t)def->selection > GAIT_SELECT_BY_UTILITY || !isfinite(def->utility) ||
        (def->task_count && !def->tasks) || (def->transition_count && !def->transitions)) {
        return gait_fail(job->error,
                         "state %d needs a label, an earlier parent, a selection, a finite utility and its lists",
                         index);
    }
    if (index > 0 && !adopt_child(job, def->parent, index)) {
        return false;
    }
    gait_arena *arena = &job->library->arena;
    gait_tree_state *state = &job->states[index];
    gait_task_use *tasks = gait_arena_allocate(arena, def->task_count, sizeof *tasks);
    gait_transition *transitions = gait_arena_allocate(arena, def->transition_count, sizeof *transitions);
    state->path[state->depth] = index;
    state->name = gait_arena_text(arena, def->name);
    state->label = gait_arena_text(arena, def->label);
    state->selection = def->selection;
    state->utility = def->utility;
    state->tasks = tasks;
    state->task_count = def->task_count;
    state->transitions = transitions;
    state->transition_count = def->transition_count;
    state->shallowest_tasks += state->shallowest_tasks == state->depth && state->task_count == 0;
    state->memory_start = state->memory_end;
    state->memory_end += sizeof(gait_state_memory);
    bool ok = keep_condition(job, &def->condition, &state->condition);
    for (uint32_t i = 0; ok && i < def->task_count && state->memory_end <= GAIT_MAX_STATE_BYTES; i++) {
        ok = keep_use(job, &def->tasks[i], &state->memory_end, &tasks[i]);
    }
    for (uint32_t i = 0; ok && i < def->transition_count; i++) {
        ok = keep_transition(job, &def->transitions[i], &state->memory_end, &transitions[i]);
    }
    if (ok) {
        add_watches(arena, state);
    }
    return ok && gait_has_kept_all(job->library, job->error) &&
           (state->memory_end <= GAIT_MAX_STATE_BYTES ||
            gait_fail(job->error, "the tasks of one path are over the limit of 64 KiB"));
}

bool gait_library_define_tree(gait_library *library, const gait_tree_def *def, gait_error *error) {
    if (!gait_check_definable(library, error)) {
        return false;
    }
    if (!def || !def->name || !def->states || def->state_count == 0) {
        return gait_fail(error, "a tree needs a name and at least one state");
    }
    if (!gait_check_new_name(library->logic.tree_names.items, library->logic.tree_names.count, def->name, "tree",
                             error)) {
        return false;
    }
    const compiler job = {library, def, gait_arena_allocate(&library->arena, def->state_count, sizeof(gait_tree_state)),
                          error};
    gait_tree tree = {gait_arena_text(&library->arena, def->name), job.states, .state_count = def->state_count};
    bool ok = gait_keep_tags(library, def->events, &tree.events, error);
    for (uint32_t i = 0; ok && i < def->state_count; i++) {
        ok = keep_state(&job, (int32_t)i);
        tree.memory_size = job.states[i].memory_end > tree.memory_size ? job.states[i].memory_end : tree.memory_size;
    }
    return ok && ((GAIT_PUSH(&library->allocator, library->logic.trees, tree) &&
                   GAIT_PUSH(&library->allocator, library->logic.tree_names, tree.name)) ||
                  gait_fail_memory(error));
}
