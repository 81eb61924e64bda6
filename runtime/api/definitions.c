/* Defining modes, behaviors, montages, abilities and machines. */
#include <string.h>

#include "api/library.h"
#include "logic/abilities.h"
#include "logic/machines.h"

/* Modes and behaviors -----------------------------------------------------------------------------------------------*/

static void add_modes(gait_mode_set *set, const int32_t *modes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if ((uint32_t)modes[i] < GAIT_MAX_MODES) { /* a later one is refused when its turn comes */
            gait_add_to_modes(set, (uint32_t)modes[i], true);
        }
    }
}

bool gait_library_define_gated_mode(gait_library *library, const gait_gated_mode_def *def, gait_error *error) {
    if (!gait_check_definable(library, error)) {
        return false;
    }
    if (!def || !def->name || !def->name[0] || !isfinite(def->priority) ||
        (uint32_t)def->stance > GAIT_STANCE_STANDING || (def->from_count && !def->from)) {
        return gait_fail(error, "a mode needs a name, a finite priority, one of the three stances, and its `from`");
    }
    gait_mode mode = {.name = def->name,
                      .button = def->button,
                      .near = gait_arena_text(&library->arena, def->near),
                      .near_wall = def->near_wall,
                      .priority = def->priority,
                      .stance = def->stance,
                      .keeps_yaw = def->keeps_yaw};
    add_modes(&mode.from, def->from, def->from_count);
    gait_handler handler;
    return gait_keep_callbacks(library, &def->callbacks, &library->mode_count, &handler, error) &&
           gait_library_add_mode_for(library, def->replaces, mode, handler, error) >= 0 &&
           gait_has_kept_all(library, error);
}

static bool check_index(const gait_library *library, uint32_t index, bool is_mode, gait_error *error) {
    return gait_check_definable(library, error) &&
           (index < (is_mode ? library->mode_count : library->montages.all.count) ||
            gait_fail(error, "there is no %s %u", is_mode ? "mode" : "montage", index));
}

static gait_mode *mode_in_use(gait_library *library, uint32_t mode) {
    return &library->modes[library->modes[mode].played_by];
}

bool gait_library_hook_mode(gait_library *library, uint32_t mode, const gait_callbacks *callbacks, gait_error *error) {
    gait_handler handler;
    return check_index(library, mode, true, error) &&
           gait_keep_callbacks(library, callbacks, &library->mode_count, &handler, error) &&
           gait_library_add_handler(library, &mode_in_use(library, mode)->handlers, handler, error);
}

bool gait_library_gate_mode(gait_library *library, uint32_t mode, const gait_tag_filter *filter, gait_error *error) {
    gait_tag_query query;
    return check_index(library, mode, true, error) && gait_keep_filter(library, filter, &query, error) &&
           (GAIT_PUSH(&library->allocator, mode_in_use(library, mode)->tag_gates, query) || gait_fail_memory(error));
}

/* Neighbors are joined, so there is seldom more than one. */
static void list_stretches(gait_library *library, const char *name, gait_behavior *behavior) {
    const size_t length = strlen(name);
    bool follows_one = false;
    for (uint32_t i = 0; i < library->state.fields.count; i++) {
        const gait_field *field = &library->state.fields.items[i];
        const bool is_own = strncmp(field->name, name, length) == 0 && field->name[length] == '.';
        const uint32_t end = field->offset + (uint32_t)gait_field_size(field);
        if (is_own && follows_one) {
            behavior->idle_state.items[behavior->idle_state.count - 1].end = end;
        }
        follows_one = is_own && (follows_one || GAIT_PUSH(&library->allocator, behavior->idle_state,
                                                          (gait_byte_range){field->offset, end}));
    }
}

bool gait_library_define_gated_behavior(gait_library *library, const gait_behavior_def *def,
                                        const gait_behavior_gates *gates, gait_error *error) {
    if (!def || !gates || (gates->during_count && !gates->during)) {
        return gait_fail(error, "a behavior needs a definition, and its gates their list of modes");
    }
    gait_behavior behavior = {.button = gates->idle_name ? 0 : def->button,
                              .waits_for_input = def->waits_for_input,
                              .for_mounts = def->for_mounts,
                              .idles = gates->idle_name != NULL,
                              .has_modes = gates->during_count > 0,
                              .waking_buttons = gates->waking_buttons | def->button};
    if (!gait_check_definable(library, error) ||
        !gait_keep_callbacks(library, &def->callbacks, NULL, &behavior.handler, error)) {
        return false;
    }
    add_modes(&behavior.during, gates->during, gates->during_count);
    if (gates->idle_name) {
        list_stretches(library, gates->idle_name, &behavior);
    }
    return gait_library_add_behavior(library, behavior, error) && gait_has_kept_all(library, error);
}

bool gait_library_define_behavior(gait_library *library, const gait_behavior_def *def, gait_error *error) {
    return def ? gait_library_define_gated_behavior(library, def, &(gait_behavior_gates){0}, error)
               : gait_fail(error, "a behavior needs a definition");
}

/* Montages ----------------------------------------------------------------------------------------------------------*/

static bool is_track(gait_track track) {
    bool ok = track.keys || track.count == 0;
    for (uint32_t i = 0; ok && i < track.count; i++) {
        const gait_key *key = &track.keys[i];
        ok = v3_is_finite(key->at) && isfinite(key->frame) && isfinite(key->yaw) &&
             (i == 0 || key->frame > key[-1].frame);
    }
    return ok;
}

static bool are_tracks_sound(const gait_montage_def *def, gait_error *error) {
    bool ok = is_track(def->root) && (def->points || def->point_names.count == 0);
    for (uint32_t i = 0; ok && i < def->point_names.count; i++) {
        ok = is_track(def->points[i]) && def->points[i].count > 0;
    }
    return ok || gait_fail(error, "the tracks of montage '%s' need finite keys whose frames rise", def->name);
}

static bool is_span(const gait_montage_def *def, double start, double end) {
    return start >= 0 && start < end && end <= def->length;
}

static bool are_marks_sound(const gait_montage_def *def, gait_error *error) {
    const uint32_t section_count = def->section_names.count;
    bool ok = def->sections && section_count >= 1 && section_count <= GAIT_MAX_SECTIONS &&
              def->notify_count <= GAIT_MAX_NOTIFIES && def->target_names.count <= GAIT_MAX_WARP_TARGETS;
    for (uint32_t i = 0; ok && i < section_count; i++) {
        ok = is_span(def, def->sections[i].start, def->sections[i].end) &&
             gait_is_index_or_none(def->sections[i].next, section_count);
    }
    for (uint32_t i = 0; ok && i < def->notify_count; i++) {
        ok = def->notifies && def->notifies[i].name && isfinite(def->notifies[i].to) &&
             def->notifies[i].frame >= (i > 0 ? def->notifies[i - 1].frame : 0);
    }
    for (uint32_t i = 0; ok && i < def->warp_count; i++) {
        ok = def->warps && is_span(def, def->warps[i].start, def->warps[i].end) && v3_is_finite(def->warps[i].point) &&
             (uint32_t)def->warps[i].target < def->target_names.count &&
             (i == 0 || def->warps[i].start >= def->warps[i - 1].end);
    }
    return ok ||
           gait_fail(error,
                     "montage '%s' needs 1 to %d sections, at most %d notifies and %d warp targets, all in order and "
                     "within its length",
                     def->name, GAIT_MAX_SECTIONS, GAIT_MAX_NOTIFIES, GAIT_MAX_WARP_TARGETS);
}

static bool check_montage(const gait_montage_def *def, gait_error *error) {
    if (!def || !def->name || !(def->fps > 0 && def->length > 0 && def->rate >= 0) ||
        !isfinite(def->fps * def->length * (def->rate + 1)) || !gait_is_duration(def->blend_in) ||
        !gait_is_duration(def->blend_out)) {
        return gait_fail(error,
                         "a montage needs a name, a positive fps and length, and a rate and blend times of 0 or more");
    }
    return gait_check_names(def->section_names, "a montage's sections", error) &&
           gait_check_names(def->target_names, "a montage's targets", error) &&
           gait_check_names(def->point_names, "a montage's points", error) && are_tracks_sound(def, error) &&
           are_marks_sound(def, error);
}

static gait_track keep_track(gait_arena *arena, gait_track track) {
    return (gait_track){gait_arena_copy(arena, track.keys, track.count, sizeof(gait_key)), track.count};
}

static bool find_rate(const gait_library *library, const char *name, int32_t *offset, gait_error *error) {
    const gait_field *field = name ? gait_table_find(&library->params, name) : NULL;
    const bool fits = field && field->type == GAIT_NUMBER && !field->length && field->low >= 0 &&
                      field->low < field->high && field->high <= GAIT_FASTEST_PLAY_RATE;
    *offset = fits ? (int32_t)field->offset : -1;
    return fits || !name ||
           gait_fail(error, "a montage's rate_param must be a declared number with a range within 0 to %d, not '%s'",
                     GAIT_FASTEST_PLAY_RATE, name);
}

bool gait_library_define_montage(gait_library *library, const gait_montage_def *def, gait_error *error) {
    gait_handler handler;
    int32_t rate_offset = -1;
    if (!gait_check_definable(library, error) || !check_montage(def, error) ||
        !find_rate(library, def->rate_param, &rate_offset, error) ||
        !gait_check_new_name(library->montages.names.items, library->montages.names.count, def->name, "montage",
                             error) ||
        !gait_keep_callbacks(library, &def->callbacks, NULL, &handler, error)) {
        return false;
    }
    gait_arena *arena = &library->arena;
    gait_notify *notifies = gait_arena_copy(arena, def->notifies, def->notify_count, sizeof *notifies);
    for (uint32_t i = 0; notifies && i < def->notify_count; i++) {
        notifies[i].name = gait_arena_text(arena, notifies[i].name);
    }
    gait_track *points = gait_arena_allocate(arena, def->point_names.count, sizeof *points);
    for (uint32_t i = 0; points && i < def->point_names.count; i++) {
        points[i] = keep_track(arena, def->points[i]);
    }
    gait_montage montage = {.name = gait_arena_text(arena, def->name),
                            .fps = def->fps,
                            .length = def->length,
                            .rate = def->rate,
                            .rate_offset = rate_offset,
                            .blend_in = def->blend_in,
                            .blend_out = def->blend_out,
                            .keeps_gravity = def->keeps_gravity,
                            .is_airborne = def->is_airborne,
                            .root = keep_track(arena, def->root),
                            .notifies = notifies,
                            .sections =
                                gait_arena_copy(arena, def->sections, def->section_names.count, sizeof(gait_section)),
                            .warps = gait_arena_copy(arena, def->warps, def->warp_count, sizeof(gait_warp)),
                            .points = points,
                            .section_names = gait_arena_names(arena, def->section_names).items,
                            .target_names = gait_arena_names(arena, def->target_names).items,
                            .point_names = gait_arena_names(arena, def->point_names).items,
                            .notify_count = def->notify_count,
                            .section_count = def->section_names.count,
                            .warp_count = def->warp_count,
                            .target_count = def->target_names.count,
                            .point_count = def->point_names.count};
    (void)(gait_library_add_handler(library, &montage.handlers, handler, error) &&
           GAIT_PUSH(&library->allocator, library->montages.all, montage) &&
           GAIT_PUSH(&library->allocator, library->montages.names, montage.name));
    return gait_has_kept_all(library, error);
}

bool gait_library_hook_montage(gait_library *library, uint32_t montage, const gait_callbacks *callbacks,
                               gait_error *error) {
    gait_handler handler;
    return check_index(library, montage, false, error) &&
           gait_keep_callbacks(library, callbacks, NULL, &handler, error) &&
           gait_library_add_handler(library, &library->montages.all.items[montage].handlers, handler, error);
}

/* Abilities and machines --------------------------------------------------------------------------------------------*/

bool gait_library_define_ability(gait_library *library, const gait_ability_def *def, gait_error *error) {
    if (!gait_check_definable(library, error)) {
        return false;
    }
    if (!def || !def->name || !gait_is_duration(def->cooldown) || !gait_is_duration(def->duration) ||
        !gait_is_index_or_none(def->montage, library->montages.all.count)) {
        return gait_fail(error, "an ability needs a name, times of 0 or more, and a montage that is defined, or -1");
    }
    gait_ability ability = {.name = gait_arena_text(&library->arena, def->name),
                            .cooldown = def->cooldown,
                            .duration = def->duration,
                            .montage = def->montage,
                            .button = def->button};
    if (!gait_check_new_name(library->logic.ability_names.items, library->logic.ability_names.count, def->name,
                             "ability", error) ||
        !gait_keep_tags(library, def->tags, &ability.tags, error) ||
        !gait_keep_tags(library, def->required, &ability.required, error) ||
        !gait_keep_tags(library, def->blocked_by, &ability.blocked_by, error) ||
        !gait_keep_tags(library, def->grants, &ability.grants, error) ||
        !gait_keep_tags(library, def->cancels, &ability.cancels, error) ||
        !gait_keep_tags(library, def->blocks, &ability.blocks, error) ||
        !gait_keep_callbacks(library, &def->callbacks, NULL, &ability.handler, error)) {
        return false;
    }
    (void)(gait_library_add_handler(library, NULL, ability.handler, error) &&
           GAIT_PUSH(&library->allocator, library->logic.abilities, ability) &&
           GAIT_PUSH(&library->allocator, library->logic.ability_names, ability.name));
    return gait_has_kept_all(library, error);
}

static bool keep_machine_state(gait_library *library, const gait_machine_state_def *def, const uint32_t *count,
                               gait_machine_state *state, gait_error *error) {
    if (!def->to || !gait_is_duration(def->duration) || !gait_is_index_or_none(def->after, *count) ||
        !gait_is_index_or_none(def->montage, library->montages.all.count)) {
        return gait_fail(error,
                         "a machine's state needs `to`, a duration of 0 or more, and indices that are in range, or -1");
    }
    *state = (gait_machine_state){gait_arena_copy(&library->arena, def->to, *count, sizeof(bool)), def->is_final,
                                  def->montage, def->after, .duration = def->duration};
    return gait_keep_tags(library, def->grants, &state->grants, error) &&
           gait_keep_callbacks(library, &def->callbacks, count, &state->handler, error);
}

bool gait_library_define_machine(gait_library *library, const gait_machine_def *def, gait_error *error) {
    if (!gait_check_definable(library, error)) {
        return false;
    }
    if (!def || !def->name || !def->states || (uint32_t)def->initial >= def->state_names.count) {
        return gait_fail(error, "a machine needs a name, its states, and one of them as its initial one");
    }
    if (!gait_check_names(def->state_names, "a machine's states", error) ||
        !gait_check_new_name(library->logic.machine_names.items, library->logic.machine_names.count, def->name,
                             "machine", error)) {
        return false;
    }
    gait_arena *arena = &library->arena;
    const uint32_t *count = gait_arena_copy(arena, &def->state_names.count, 1, sizeof *count);
    gait_machine_state *states = gait_arena_allocate(arena, def->state_names.count, sizeof *states);
    gait_machine machine = {gait_arena_text(arena, def->name), states, gait_arena_names(arena, def->state_names).items,
                            def->state_names.count, .initial = def->initial};
    bool ok = gait_has_kept_all(library, error);
    for (uint32_t i = 0; ok && i < machine.state_count; i++) {
        ok = keep_machine_state(library, &def->states[i], count, &states[i], error);
    }
    return ok && gait_keep_callbacks(library, &def->callbacks, count, &machine.handler, error) &&
           gait_library_add_handler(library, NULL, machine.handler, error) &&
           ((GAIT_PUSH(&library->allocator, library->logic.machines, machine) &&
             GAIT_PUSH(&library->allocator, library->logic.machine_names, machine.name)) ||
            gait_fail_memory(error));
}
