/* Tasks and trees. */
#include <string.h>

#include "logic/tree.h"
#include "movement/modifiers.h"
#include "sim/definitions.h"
#include "sim/values.h"
#include "world/stock_tasks.h"

static const char *const STATUSES[] = {"running", "succeeded", "failed"};
static const uint32_t STATUS_COUNT = GAIT_COUNT_OF(STATUSES);

typedef struct task_type {
    gait_scope scope; /* first, so that Lua can pass a task where a scope is wanted */
    gait_table memory;
    gait_handler handler;
    bool is_stock, only_listens;
} task_type;

/* new_task(name, title): its fields are declared next, and its callbacks given last. */
static int new_task(lua_State *L) {
    task_type *task = gait_keep(L, 1, sizeof *task);
    task->memory.arena = &gait_library_of(L)->arena;
    task->scope = (gait_scope){.name = gait_keep_text(L, luaL_checkstring(L, 1)),
                               .title = gait_keep_text(L, luaL_checkstring(L, 2)),
                               .task_memory = &task->memory};
    lua_pushlightuserdata(L, task);
    return 1;
}

/* script_task(task, callbacks) */
static int script_task(lua_State *L) {
    task_type *task = lua_touserdata(L, 1);
    const gait_answers answers = {STATUSES, &STATUS_COUNT, "status", 1U << GAIT_TICK | 1U << GAIT_ENTER};
    task->handler = gait_check_handler(L, 2, &task->scope, &answers);
    return 0;
}

/* stock_task(task): gives it the fields and callbacks of the stock task of its name. */
static int stock_task(lua_State *L) {
    gait_library *library = gait_library_of(L);
    task_type *task = lua_touserdata(L, 1);
    const gait_stock_task *stock = gait_stock_tasks;
    while (stock[1].name && strcmp(stock->name, task->scope.name) != 0) {
        stock++;
    }
    task->handler = stock->handler;
    task->is_stock = true;
    task->only_listens = stock->only_listens;
    gait_table_add_struct(&task->memory, NULL, stock->layout, 0);
    bool ok = !library->arena.failed && memcpy(task->memory.defaults.items, stock->fresh, stock->layout.size);
    for (size_t i = 0; ok && i < stock->layout.member_count; i++) {
        gait_field field = stock->layout.members[i];
        ok = GAIT_PUSH(&library->allocator, task->scope.members, (gait_member){field.name, field, true});
    }
    gait_error error;
    return gait_finish_definition(L, ok, &error);
}

static const gait_member *member_named(const gait_scope *scope, const char *name) {
    for (uint32_t i = 0; i < scope->members.count; i++) {
        if (strcmp(scope->members.items[i].name, name) == 0) {
            return &scope->members.items[i];
        }
    }
    return NULL;
}

static bool same_type(const gait_field *a, const gait_field *b) {
    bool is_same = a->type == b->type && a->length == b->length && a->choice_count == b->choice_count;
    for (uint32_t i = 0; is_same && i < a->choice_count; i++) {
        is_same = strcmp(a->choices[i], b->choices[i]) == 0;
    }
    return is_same;
}

static bool bind_field(const gait_member *own, const gait_member *shared, gait_task_use *use, gait_binding *bindings,
                       gait_error *error) {
    if (!same_type(&own->field, &shared->field)) {
        return gait_fail(error, "'%s' cannot be bound to '%s', which has another type", own->name, shared->name);
    }
    if (!own->is_param && shared->is_param) {
        return gait_fail(error, "the result '%s' cannot be bound to '%s', which is a parameter", own->name,
                         shared->name);
    }
    bindings[use->binding_count++] =
        (gait_binding){own->field.offset, shared->field.offset, (uint32_t)gait_field_size(&own->field), !own->is_param,
                       shared->is_param};
    use->has_outputs |= !own->is_param;
    use->is_bound_to_changes |= !shared->is_param || gait_can_be_modified(&shared->field);
    return true;
}

/* use_task(task, tree's scope, { { name, value or bound }, ... }): the loader has checked that the names exist. */
static int use_task(lua_State *L) {
    const task_type *task = lua_touserdata(L, 1);
    const size_t argument_count = lua_rawlen(L, 3), size = task->memory.defaults.count;
    gait_binding *bindings = gait_keep(L, argument_count, sizeof *bindings);
    uint8_t *fresh = gait_keep(L, 1, size);
    if (size > 0) {
        memcpy(fresh, task->memory.defaults.items, size);
    }
    gait_task_use *use = gait_keep(L, 1, sizeof *use);
    *use = (gait_task_use){.handler = task->handler,
                           .fresh = fresh,
                           .layout = &task->memory,
                           .size = (uint32_t)size,
                           .bindings = bindings,
                           .is_stock = task->is_stock,
                           .only_listens = task->only_listens};
    for (size_t i = 1; i <= argument_count; i++) {
        lua_settop(L, 3);
        lua_rawgeti(L, 3, (lua_Integer)i);
        const gait_member *own = member_named(&task->scope, gait_get_text(L, 4, "name"));
        const char *bound = gait_get_text(L, 4, "bound");
        lua_getfield(L, 4, "value");
        gait_error error, problem;
        bool ok = bound ? bind_field(own, member_named(lua_touserdata(L, 2), bound), use, bindings, &error)
                        : gait_read_field(L, 5, &own->field, fresh, &problem) ||
                              gait_fail(&error, "'%s' of %s %s", own->name, task->scope.title, problem.message);
        if (!ok) {
            return gait_return_error(L, &error);
        }
    }
    lua_pushlightuserdata(L, use);
    return 1;
}

/* The rest reads a compiled tree. Argument 1 is its scope throughout. `cursor` is the next free byte of task memory. */

static gait_condition keep_condition(lua_State *L, int table) {
    lua_getfield(L, table, "test");
    gait_condition condition = {gait_keep_query(L, lua_gettop(L)),
                                gait_check_handler(L, lua_gettop(L), lua_touserdata(L, 1), NULL)};
    lua_pop(L, 1);
    return condition;
}

static void read_use(lua_State *L, int item, void *into, void *cursor) {
    lua_getfield(L, item, "use");
    gait_task_use *use = memcpy(into, lua_touserdata(L, -1), sizeof *use);
    use->is_evaluator = gait_get_flag(L, item, "is_evaluator", false);
    use->offset = *(uint32_t *)cursor;
    *(uint32_t *)cursor += use->size;
}

static void read_store(lua_State *L, int item, void *into, void *context) {
    (void)context;
    *(gait_payload_store *)into =
        (gait_payload_store){gait_keep_text(L, gait_get_text(L, item, "key")),
                             member_named(lua_touserdata(L, 1), gait_get_text(L, item, "field"))->field};
}

static void read_transition(lua_State *L, int item, void *into, void *cursor) {
    gait_transition *transition = into;
    *transition = (gait_transition){.on = (gait_trigger)gait_get_index(L, item, "on"),
                                    .event = gait_get_index(L, item, "event"),
                                    .target = gait_get_index(L, item, "target"),
                                    .priority = gait_get_number(L, item, "priority", 0),
                                    .delay = gait_get_number(L, item, "delay", 0),
                                    .timer_offset = *(uint32_t *)cursor,
                                    .condition = keep_condition(L, item)};
    transition->stores =
        gait_keep_list(L, item, "stores", sizeof(gait_payload_store), read_store, NULL, &transition->store_count);
    *(uint32_t *)cursor += transition->delay > 0 ? sizeof(int64_t) : 0;
}

static void add_watches(lua_State *L, gait_tree_state *state) {
    static const gait_tag_query ANY_TAGS = {0}; /* a timer runs out whatever they are */
    const gait_tag_query **watches = gait_keep(L, state->watch_count + state->transition_count, sizeof(void *));
    for (uint32_t i = 0; i < state->watch_count; i++) {
        watches[i] = state->watches[i];
    }
    for (uint32_t i = 0; i < state->transition_count; i++) {
        const gait_transition *transition = &state->transitions[i];
        if (transition->on == GAIT_WHEN_TICK || transition->delay > 0) {
            watches[state->watch_count++] = transition->delay > 0 ? &ANY_TAGS : &transition->condition.query;
        }
    }
    state->watches = watches;
}

static void read_state(lua_State *L, int item, void *into, void *context) {
    gait_tree *tree = context;
    const int32_t index = (int32_t)tree->state_count++;
    gait_tree_state *state = into;
    if (index > 0) { /* it inherits its path, its watches, and where its parent's memory ends */
        *state = state[gait_get_index(L, item, "parent") - index];
        state->depth++;
    }
    state->path[state->depth] = index;
    state->name = gait_keep_text(L, gait_get_text(L, item, "name"));
    state->label = gait_keep_text(L, gait_get_text(L, item, "label"));
    state->first_child = (int32_t)gait_get_integer(L, item, "first_child", 1) - 1;
    state->next_sibling = (int32_t)gait_get_integer(L, item, "next_sibling", 1) - 1;
    state->selection = (gait_selection)gait_get_index(L, item, "selection");
    state->utility = gait_get_number(L, item, "utility", 1);
    state->condition = keep_condition(L, item);
    state->memory_start = state->memory_end;
    state->memory_end += sizeof(gait_state_memory);
    state->tasks =
        gait_keep_list(L, item, "tasks", sizeof(gait_task_use), read_use, &state->memory_end, &state->task_count);
    state->transitions = gait_keep_list(L, item, "transitions", sizeof(gait_transition), read_transition,
                                        &state->memory_end, &state->transition_count);
    add_watches(L, state);
    state->shallowest_tasks += state->shallowest_tasks == state->depth && state->task_count == 0;
    tree->memory_size = state->memory_end > tree->memory_size ? state->memory_end : tree->memory_size;
}

/* add_tree(scope, { states, events }) */
static int add_tree(lua_State *L) {
    gait_library *library = gait_library_of(L);
    const gait_scope *scope = lua_touserdata(L, 1);
    gait_tree tree = {.name = scope->name, .events = gait_keep_tags(L, 2, "events")};
    tree.states = gait_keep_list(L, 2, "states", sizeof(gait_tree_state), read_state, &tree, &(uint32_t){0});
    gait_error error;
    bool ok = (tree.memory_size <= GAIT_MAX_STATE_BYTES ||
               gait_fail(&error, "the tasks of one path are over the limit of 64 KiB")) &&
              GAIT_PUSH(&library->allocator, library->logic.trees, tree) &&
              GAIT_PUSH(&library->allocator, library->logic.tree_names, tree.name);
    return gait_finish_definition(L, ok, &error);
}

const luaL_Reg gait_tree_definitions[] = {{"new_task", new_task},     {"script_task", script_task},
                                          {"stock_task", stock_task}, {"use_task", use_task},
                                          {"add_tree", add_tree},     {NULL, NULL}};
