#include "movement/library.h"

#include <string.h>

#include "actor/timers.h"
#include "logic/abilities.h"
#include "logic/machines.h"
#include "logic/playback.h"
#include "logic/tags.h"
#include "logic/tree.h"
#include "movement/helpless.h"
#include "movement/layered_moves.h"
#include "movement/modifiers.h"
#include "movement/native_modes.h"
#include "movement/past.h"

#define GAIT_DESCRIBED gait_state
static const gait_field STATE_FIELDS[] = {GAIT_STATE_FIELDS(GAIT_DESCRIBE)};

static bool add_natives(gait_library *library, gait_error *error) {
    gait_declare_params(&library->params);
    gait_table_add_struct(&library->state, NULL, GAIT_STRUCT(gait_state, STATE_FIELDS), 0);
    gait_declare_tags(&library->logic, &library->state);
    gait_declare_helpless_tags(library);
    library->script_state_start = library->state.defaults.count;
    if (library->arena.failed) {
        return gait_fail_memory(error);
    }
    const char *const buttons[] = {"jump", "crouch", "wall_run", "climb"};
    for (size_t i = 0; i < GAIT_COUNT_OF(buttons); i++) {
        gait_library_add_button(library, buttons[i], error);
    }
    const gait_native_mode *const modes[] = {&gait_walking, &gait_falling,  &gait_swimming,
                                             &gait_flying,  &gait_wall_run, &gait_climbing};
    for (size_t i = 0; i < GAIT_COUNT_OF(modes); i++) {
        gait_library_add_mode(library, modes[i]->mode, modes[i]->handler, error);
    }
    return !library->arena.failed || gait_fail_memory(error);
}

gait_library *gait_library_create(const gait_allocator *allocator, gait_error *error) {
    gait_library *library = gait_allocate(allocator, 1, sizeof *library);
    if (!library) {
        gait_fail_memory(error);
        return NULL;
    }
    library->host_allocator = allocator ? *allocator : (gait_allocator){0};
    library->arena.allocator = &library->host_allocator;
    library->allocator = gait_arena_allocator(&library->arena);
    library->state.arena = library->params.arena = &library->arena;
    if (!add_natives(library, error)) {
        gait_library_destroy(library);
        return NULL;
    }
    return library;
}

void gait_library_destroy(gait_library *library) {
    if (library) {
        gait_allocator allocator = library->host_allocator;
        if (library->destroy_attachment) {
            library->destroy_attachment(library->attachment);
        }
        gait_arena_free(&library->arena);
        gait_free(&allocator, library);
    }
}

static int32_t index_of(const char *const *names, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(names[i], name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

bool gait_check_definable(const gait_library *library, gait_error *error) {
    if (!library || library->sealed) {
        return gait_fail(error, library ? "a finished library cannot change" : "there is no library");
    }
    return !library->arena.failed || gait_fail_memory(error);
}

uint64_t gait_library_add_button(gait_library *library, const char *name, gait_error *error) {
    if (!gait_check_definable(library, error) || !(name || gait_fail(error, "a button needs a name"))) {
        return 0;
    }
    int32_t known = index_of(library->buttons, library->button_count, name);
    if (known >= 0) {
        return UINT64_C(1) << known;
    }
    if (library->button_count == GAIT_MAX_BUTTONS) {
        return gait_fail(error, "button '%s' is over the limit of %d buttons", name, GAIT_MAX_BUTTONS);
    }
    library->buttons[library->button_count] = gait_arena_format(&library->arena, "%s", name);
    return library->arena.failed ? gait_fail_memory(error) : UINT64_C(1) << library->button_count++;
}

bool gait_library_add_handler(gait_library *library, gait_handlers *handlers, gait_handler handler, gait_error *error) {
    library->has_after_move |= handler.callbacks[GAIT_AFTER_MOVE] != NULL;
    bool listens = handler.callbacks[GAIT_ON_EVENT], judges = handler.callbacks[GAIT_SHOULD_CORRECT];
    return ((!listens || GAIT_PUSH(&library->allocator, library->listeners, handler)) &&
            (!judges || GAIT_PUSH(&library->allocator, library->correction_judges, handler)) &&
            (!handlers || GAIT_PUSH(&library->allocator, *handlers, handler))) ||
           gait_fail_memory(error);
}

/* A name that no tag could spell has only its other letters. */
static void add_mode_tags(gait_library *library, const char *name) {
    char spellings[2][96] = {"State.Movement.", "State.Movement."};
    size_t lengths[2] = {strlen(spellings[0]), strlen(spellings[1])};
    bool starts_word = true;
    for (const char *at = name; *at && lengths[1] < sizeof spellings[1] - 1; at++) {
        bool is_gap = !gait_is_tag_letter(*at) || *at == '_';
        if (!is_gap) {
            spellings[0][lengths[0]++] = starts_word ? gait_upper(*at) : *at;
        }
        spellings[1][lengths[1]++] = is_gap ? '_' : *at;
        starts_word = is_gap;
    }
    gait_mode_tags tags;
    gait_error error;
    gait_parse_tag(spellings[1], &tags.spellings[1], &error);
    if (!gait_learn_tag(&library->logic, spellings[0], &tags.spellings[0], &error)) {
        tags.spellings[0] = tags.spellings[1];
    }
    tags.spellings[GAIT_ROLE_SPELLING] = tags.spellings[0];
    (void)GAIT_PUSH(&library->allocator, library->logic.mode_tags, tags);
}

int32_t gait_library_add_mode(gait_library *library, gait_mode mode, gait_handler handler, gait_error *error) {
    if (index_of(library->mode_names, library->mode_count, mode.name) >= 0) {
        gait_fail(error, "there is already a mode '%s'; use hook \"%s\" to add to it", mode.name, mode.name);
        return -1;
    }
    if (library->mode_count == GAIT_MAX_MODES) {
        gait_fail(error, "mode '%s' is over the limit of %d modes", mode.name, GAIT_MAX_MODES);
        return -1;
    }
    mode.name = gait_arena_format(&library->arena, "%s", mode.name);
    handler.title =
        handler.title ? handler.title : gait_arena_format(&library->arena, "mode '%s'", mode.name ? mode.name : "");
    if (!mode.name || !gait_library_add_handler(library, &mode.handlers, handler, error)) {
        gait_fail_memory(error);
        return -1;
    }
    add_mode_tags(library, mode.name);
    if (mode.needs_control || mode.button) {
        (void)GAIT_PUSH(&library->allocator, mode.tag_gates, (gait_tag_query){.none = library->helpless_tags});
    }
    mode.role = mode.played_by = (int32_t)library->mode_count;
    library->modes[library->mode_count] = mode;
    library->mode_names[library->mode_count] = mode.name;
    return (int32_t)library->mode_count++;
}

/* The index of the mode that it replaces, or -1. */
static int32_t check_stand_in(const gait_library *library, const char *replaced, const gait_mode *mode,
                              const gait_handler *handler, gait_error *error) {
    const int32_t role = index_of(library->mode_names, GAIT_FALLING + 1, replaced);
    if (role < 0) {
        gait_fail(error, "mode '%s' can replace 'walking' or 'falling', not '%s'", mode->name, replaced);
    } else if (library->modes[role].played_by != role) {
        gait_fail(error, "modes '%s' and '%s' both replace '%s'; load only one of them",
                  library->mode_names[library->modes[role].played_by], mode->name, replaced);
    } else if (mode->button || mode->near || mode->near_wall || mode->priority != 0 ||
               gait_has_any_modes(&mode->from) || handler->callbacks[GAIT_CAN_ENTER]) {
        gait_fail(error, "mode '%s' replaces '%s', so it follows the ground and can have no gates", mode->name,
                  replaced);
    } else {
        return role;
    }
    return -1;
}

/* It takes over all of the native mode but its tick: the way of entering, the jump rule, the tag and the hooks. */
static void take_role(gait_library *library, int32_t index, int32_t role) {
    gait_mode *stand_in = &library->modes[index], *native = &library->modes[role];
    gait_handler entering = native->handlers.items[0];
    entering.callbacks[GAIT_TICK] = NULL;
    const gait_handler own = stand_in->handlers.items[0];
    stand_in->handlers.items[0] = entering;
    (void)GAIT_PUSH(&library->allocator, stand_in->handlers, own);
    for (uint32_t i = 1; i < native->handlers.count; i++) {
        (void)GAIT_PUSH(&library->allocator, stand_in->handlers, native->handlers.items[i]);
    }
    for (uint32_t i = 0; i < native->tag_gates.count; i++) {
        (void)GAIT_PUSH(&library->allocator, stand_in->tag_gates, native->tag_gates.items[i]);
    }
    gait_mode_tags *tags = library->logic.mode_tags.items;
    tags[index].spellings[GAIT_ROLE_SPELLING] = tags[role].spellings[0];
    stand_in->allows_jump = native->allows_jump;
    stand_in->role = role;
    native->played_by = index;
    library->has_stand_ins = true;
}

int32_t gait_library_add_mode_for(gait_library *library, const char *replaced, gait_mode mode, gait_handler handler,
                                  gait_error *error) {
    const int32_t role = replaced ? check_stand_in(library, replaced, &mode, &handler, error) : 0;
    const int32_t index = role < 0 ? -1 : gait_library_add_mode(library, mode, handler, error);
    if (replaced && index >= 0 && !library->arena.failed) {
        take_role(library, index, role);
    }
    return index;
}

static bool list_behavior(gait_library *library, gait_behaviors *list, gait_behavior behavior, gait_call_kind kind) {
    if (!behavior.handler.callbacks[kind]) {
        return true;
    }
    list->buttons |= behavior.button;
    return GAIT_PUSH(&library->allocator, list->all, behavior) &&
           (behavior.button || GAIT_PUSH(&library->allocator, list->unprompted, behavior));
}

bool gait_library_add_behavior(gait_library *library, gait_behavior behavior, gait_error *error) {
    gait_handlers *judges = behavior.handler.callbacks[GAIT_CAN_JUMP] ? &library->jump_judges : NULL;
    return gait_library_add_handler(library, judges, behavior.handler, error) &&
           ((list_behavior(library, &library->before_move, behavior, GAIT_TICK) &&
             list_behavior(library, &library->after_move, behavior, GAIT_AFTER_MOVE)) ||
            gait_fail_memory(error));
}

static bool needs_added_tag(const gait_library *library, const gait_mode *mode) {
    const gait_name root_of_modes = library->logic.mode_tags.items[0].spellings[0].path[0];
    for (uint32_t i = 0; i < mode->tag_gates.count; i++) {
        const gait_tag_list needed = mode->tag_gates.items[i].all;
        if (needed.count > 0 && needed.items[0].path[0] != root_of_modes) {
            return true;
        }
    }
    return false;
}

static void order_entries(gait_library *library) {
    for (int32_t added = 0; added < (int32_t)library->mode_count; added++) {
        gait_mode *mode = &library->modes[added];
        mode->entry_rank = UINT32_MAX;
        bool enters_by_itself = mode->button || mode->handlers.items[0].callbacks[GAIT_CAN_ENTER];
        if (!enters_by_itself || !GAIT_PUSH(&library->allocator, library->entry_order, added)) {
            continue;
        }
        int32_t *order = library->entry_order.items;
        for (uint32_t at = library->entry_order.count - 1;
             at > 0 && library->modes[order[at - 1]].priority <= mode->priority; at--) {
            order[at] = order[at - 1];
            order[at - 1] = added;
        }
    }
    for (uint32_t i = 0; i < library->entry_order.count; i++) {
        const uint32_t index = (uint32_t)library->entry_order.items[i];
        gait_mode *mode = &library->modes[index];
        mode->entry_rank = i;
        gait_add_to_modes(&library->water_modes, index, mode->needs_water);
        gait_add_to_modes(&library->tagged_modes, index, needs_added_tag(library, mode));
        gait_add_to_modes(&library->unprompted_modes, index, !mode->button);
        library->entry_buttons |= mode->button;
        for (uint32_t other = 0; other < library->mode_count; other++) {
            const bool may_follow = !gait_has_any_modes(&mode->from) || gait_is_among_modes(&mode->from, other) ||
                                    gait_is_among_modes(&mode->from, (uint32_t)library->modes[other].role);
            gait_add_to_modes(&library->modes[other].successors, index, may_follow && other != index);
        }
    }
}

gait_library_extent gait_library_extent_of(const gait_library *library) {
    return library ? (gait_library_extent){library->button_count, library->mode_count, library->state.defaults.count,
                                           library->pasts.count}
                   : (gait_library_extent){0};
}

gait_library *gait_library_create_twin(const gait_library *library, gait_library_extent extent, gait_error *error) {
    if (!library || extent.button_count > library->button_count || extent.mode_count > library->mode_count ||
        extent.history_count > library->pasts.count || extent.state_size > library->state.defaults.count ||
        extent.state_size < library->script_state_start) {
        gait_fail(error, "a twin needs a library, and an extent that this has had");
        return NULL;
    }
    gait_library *twin = gait_library_create(&library->host_allocator, error);
    if (!twin) {
        return NULL;
    }
    for (uint32_t i = twin->button_count; i < extent.button_count; i++) {
        gait_library_add_button(twin, library->buttons[i], error);
    }
    for (uint32_t i = twin->mode_count; i < extent.mode_count; i++) {
        gait_library_add_mode(twin, (gait_mode){.name = library->mode_names[i]}, (gait_handler){0}, error);
    }
    for (uint32_t i = 0; i < extent.history_count; i++) {
        gait_past past = library->pasts.items[i];
        past.name = gait_arena_text(&twin->arena, past.name);
        (void)GAIT_PUSH(&twin->allocator, twin->pasts, past);
    }
    gait_table_add_struct(&twin->state, NULL, (gait_struct){.size = extent.state_size - twin->state.defaults.count}, 0);
    if (twin->arena.failed) {
        gait_library_destroy(twin);
        gait_fail_memory(error);
        return NULL;
    }
    return twin;
}

uint64_t gait_library_wide_button(const gait_library *library, const char *name) {
    const int32_t index = library && name ? index_of(library->buttons, library->button_count, name) : -1;
    return index < 0 ? 0 : UINT64_C(1) << index;
}

uint32_t gait_library_button(const gait_library *library, const char *name) {
    return (uint32_t)gait_library_wide_button(library, name);
}

static void declare_props(gait_library *library) {
#undef GAIT_DESCRIBED
#define GAIT_DESCRIBED gait_prop_contact
    static const gait_field FIELDS[] = {GAIT_PROP_CONTACT_FIELDS(GAIT_DESCRIBE)};
    if (library->prop_kinds.count > 0) {
        library->contacts_offset = gait_table_add_struct(
            &library->state, "contacts", GAIT_STRUCT(gait_prop_contact, FIELDS), GAIT_MAX_PROP_CONTACTS);
        gait_table_mark_slots(&library->state, library->contacts_offset, sizeof(gait_prop_contact),
                              offsetof(gait_state, contact_count));
    }
    for (uint32_t i = 0; i < library->prop_kinds.count; i++) {
        library->prop_kinds.items[i]->timers_offset = gait_declare_timers(&library->prop_kinds.items[i]->state);
    }
}

bool gait_library_finish(gait_library *library, gait_error *error) {
    if (library && library->sealed) {
        return true;
    }
    if (!gait_check_definable(library, error)) {
        return false;
    }
    order_entries(library);
    library->script_state_end = library->state.defaults.count;
    gait_table_name_choices(&library->state, "mode", NULL, library->mode_names, library->mode_count);
    gait_declare_trees(&library->logic, &library->state);
    gait_declare_playback(&library->montages, &library->state);
    gait_declare_abilities(&library->logic, &library->state);
    gait_declare_machines(&library->logic, &library->state);
    gait_declare_task_memory(&library->logic, &library->state); /* first, since a tick of a tree always reads it */
    gait_declare_tag_slots(&library->logic, &library->state);
    library->modifiers_offset = gait_declare_modifiers(&library->state);
    library->moves_offset = gait_declare_layered_moves(&library->state);
    library->timers_offset = gait_declare_timers(&library->state);
    declare_props(library);
    gait_declare_warp_targets(&library->montages, &library->state);
    gait_declare_inbox(&library->logic, &library->state);
    gait_declare_past_rings(library);
    library->sealed = !library->arena.failed;
    return library->sealed || gait_fail_memory(error);
}

void gait_visit_state_tables(const gait_library *library, void *state, gait_table_visitor *visit, void *context) {
    visit(&library->state, state, context);
    const gait_tree *tree = gait_tree_in(&library->logic, state);
    const gait_tree_run *run = tree ? gait_tree_run_in(&library->logic, state) : NULL;
    uint8_t *memory = (uint8_t *)state + library->logic.task_memory_offset;
    for (int32_t depth = 0; run && depth < run->active_depth; depth++) {
        const gait_tree_state *active = &tree->states[tree->states[run->leaf].path[depth]];
        for (uint32_t i = 0; i < active->task_count; i++) {
            visit(active->tasks[i].layout, memory + active->tasks[i].offset, context);
        }
    }
}
