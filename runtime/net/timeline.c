#include "net/timeline.h"

#include "movement/tilt.h"
#include "net/numbering.h"
#include "net/protocol.h"

#define LONGEST_HOLD 0.25 /* seconds */

static const gait_table *table_of(const gait_timeline *timeline) {
    return &timeline->world->def.library->state;
}

/* The oldest state that it keeps is the one that the oldest late input starts from. */
static int64_t ticks_kept(const gait_timeline *timeline) {
    return timeline->reach + 2;
}

bool gait_timeline_init(gait_timeline *timeline, gait_world *world, gait_error *error) {
    *timeline = (gait_timeline){world, .reach = (int64_t)(GAIT_LONGEST_REWIND * world->def.tick_rate + 0.5),
                                .lead = (int64_t)(GAIT_MOST_LEAD * world->def.tick_rate) + 2, .final_tick = world->tick,
                                .sound_tick = INT64_MAX};
    timeline->sceneries = gait_allocate(&world->allocator, (size_t)ticks_kept(timeline), sizeof(gait_scenery));
    timeline->spare = gait_allocate(&world->allocator, 1, table_of(timeline)->defaults.count);
    return (gait_prop_record_init(&timeline->props, world) && timeline->sceneries && timeline->spare) ||
           gait_fail_memory(error);
}

static void free_strand(const gait_allocator *allocator, gait_strand *strand) {
    gait_history_free(&strand->history);
    gait_free_changes(allocator, &strand->changes);
    gait_free(allocator, strand->inputs.entries);
    gait_free_events(allocator, &strand->pending);
}

void gait_timeline_free(gait_timeline *timeline) {
    const gait_allocator *allocator = &timeline->world->allocator;
    for (uint32_t i = 0; i < timeline->strands.count; i++) {
        free_strand(allocator, &timeline->strands.items[i]);
    }
    for (int64_t i = 0; timeline->sceneries && i < ticks_kept(timeline); i++) {
        gait_free(allocator, timeline->sceneries[i].saved.items);
    }
    gait_prop_record_free(&timeline->props);
    gait_free(allocator, timeline->strands.items);
    gait_free(allocator, timeline->sceneries);
    gait_free(allocator, timeline->spare);
}

static bool start_strand(const gait_timeline *timeline, gait_strand *strand, const gait_character *character) {
    const gait_allocator *allocator = &timeline->world->allocator;
    const int64_t tick = character->state->tick;
    *strand = (gait_strand){.serial = character->actor.serial,
                            .confirmed_tick = tick,
                            .changed_tick = -1,
                            .surprised_tick = -1,
                            .bereaved_tick = -1};
    if (!gait_history_init(&strand->history, allocator, table_of(timeline), ticks_kept(timeline), tick,
                           character->state) ||
        !gait_inputs_init(&strand->inputs, allocator, ticks_kept(timeline) + timeline->lead + 1,
                          gait_ticks_lasting(&character->actor, LONGEST_HOLD))) {
        free_strand(allocator, strand);
        return false;
    }
    gait_learn_input(&strand->inputs, tick, character->next_input);
    return true;
}

bool gait_timeline_enroll(gait_timeline *timeline, gait_error *error) {
    gait_world *world = timeline->world;
    if (!GAIT_RESERVE(&world->allocator, timeline->strands, world->characters.count)) {
        return gait_fail_memory(error);
    }
    for (uint32_t i = 0; i < world->characters.count; i++) {
        const bool is_taken = i < timeline->strands.count;
        if (is_taken && timeline->strands.items[i].serial == world->characters.items[i]->serial) {
            continue;
        }
        gait_strand fresh;
        if (!start_strand(timeline, &fresh, gait_character_at(world, i))) {
            return gait_fail_memory(error);
        }
        if (is_taken) {
            free_strand(&world->allocator, &timeline->strands.items[i]);
        }
        timeline->strands.items[i] = fresh;
        timeline->strands.count += !is_taken;
    }
    return true;
}

/* What comes from outside -------------------------------------------------------------------------------------------*/

static void distrust_after(gait_timeline *timeline, int64_t tick) {
    if (tick < timeline->world->tick && tick < timeline->sound_tick) {
        timeline->sound_tick = tick;
    }
}

static void confirm_known_input(gait_strand *strand) {
    while (gait_knows_input(&strand->inputs, strand->confirmed_tick + 1)) {
        strand->confirmed_tick++;
    }
}

bool gait_timeline_take_input(gait_timeline *timeline, gait_strand *strand, int64_t tick, gait_input input) {
    if (tick <= strand->confirmed_tick || tick > timeline->world->tick + timeline->lead ||
        gait_knows_input(&strand->inputs, tick)) {
        return false;
    }
    if (gait_learn_input(&strand->inputs, tick, input)) {
        distrust_after(timeline, tick - 1);
    }
    confirm_known_input(strand);
    return true;
}

bool gait_timeline_plan_change(gait_timeline *timeline, gait_strand *strand, int64_t tick, const gait_packed *before,
                               const void *after) {
    const int64_t possible = tick > timeline->final_tick ? tick : timeline->final_tick;
    distrust_after(timeline, possible);
    return gait_add_change(&timeline->world->allocator, &strand->changes, table_of(timeline), possible, before, after);
}

bool gait_timeline_plan_prop(gait_timeline *timeline, int64_t tick, const gait_prop *prop) {
    const int64_t possible = tick > timeline->final_tick ? tick : timeline->final_tick;
    distrust_after(timeline, possible);
    return gait_add_prop_change(&timeline->world->allocator, &timeline->props.changes, possible, prop);
}

static bool is_only_bereaved(const gait_timeline *timeline, const gait_strand *strand,
                             const gait_character *character) {
    gait_state *before = gait_timeline_state(timeline, strand, timeline->world->tick);
    gait_renumber_declared(character->library, before, gait_number_unless_gone, timeline->world);
    return !gait_table_difference(table_of(timeline), before, character->state, &(gait_difference){0});
}

static bool note_host_changes(gait_timeline *timeline, gait_strand *strand, const gait_character *character) {
    const int64_t tick = timeline->world->tick;
    if (!strand->is_remote) {
        gait_learn_input(&strand->inputs, tick + 1, character->next_input);
        strand->confirmed_tick = tick + 1;
    }
    const gait_packed *recorded = gait_history_at(&strand->history, tick);
    if (gait_matches_packed(table_of(timeline), character->state, recorded)) {
        return true;
    }
    *(is_only_bereaved(timeline, strand, character) ? &strand->bereaved_tick : &strand->surprised_tick) = tick;
    return character->state->tick != tick ? gait_history_restart(&strand->history, character->state->tick,
                                                                 character->state) /* it is unborn, or long gone */
                                          : gait_add_change(&timeline->world->allocator, &strand->changes,
                                                            table_of(timeline), tick, recorded, character->state);
}

static gait_scenery *scenery_at(const gait_timeline *timeline, int64_t tick) {
    return &timeline->sceneries[tick % ticks_kept(timeline)];
}

static bool save_scenery(const gait_timeline *timeline, gait_error *error) {
    gait_world *world = timeline->world;
    gait_scenery *scenery = scenery_at(timeline, world->tick);
    if (!GAIT_RESERVE(&world->allocator, scenery->saved, gait_saved_scenery_size(world) / sizeof(uint64_t) + 1)) {
        return gait_fail_memory(error);
    }
    gait_save_scenery(world, scenery->saved.items);
    return true;
}

static bool follow_host(gait_timeline *timeline, gait_error *error) {
    gait_world *world = timeline->world;
    bool ok = gait_timeline_enroll(timeline, error) &&
              (gait_note_hosts_prop_changes(&timeline->props) || gait_fail_memory(error));
    for (uint32_t i = 0; ok && i < world->characters.count; i++) {
        ok = note_host_changes(timeline, &timeline->strands.items[i], gait_character_at(world, i)) ||
             gait_fail_memory(error);
    }
    scenery_at(timeline, world->tick)->was_edited |= world->scenery_edits != timeline->scenery_edits;
    timeline->scenery_edits = world->scenery_edits;
    return ok && save_scenery(timeline, error);
}

/* Running ticks -----------------------------------------------------------------------------------------------------*/

static void prepare(const gait_timeline *timeline, gait_strand *strand, gait_character *character) {
    const int64_t tick = timeline->world->tick;
    if (gait_has_change_at(&strand->changes, tick)) {
        const gait_vec3 from = gait_world_position(character->state);
        gait_apply_changes(&strand->changes, character->library, tick, character->state);
        gait_renumber_declared(character->library, character->state, gait_number_unless_gone, timeline->world);
        if (gait_is_vacated(character)) { /* late input may have given others new references to it */
            gait_forget_owner(timeline->world, -character->actor.id);
        }
        gait_character_refresh(character);
        character->teleport_count +=
            tick > strand->changed_tick && !v3_equals(from, gait_world_position(character->state));
        strand->changed_tick = tick > strand->changed_tick ? tick : strand->changed_tick;
        timeline->world->is_published = false;
    }
    if (character->state->tick == tick) {
        character->next_input = gait_input_for(&strand->inputs, tick + 1);
    }
    strand->first_event = character->actor.events.records.count;
}

static bool record(const gait_timeline *timeline, gait_strand *strand, gait_character *character) {
    gait_event_log *events = &character->actor.events;
    bool ok = true;
    if (events->records.count > strand->first_event) {
        ok = gait_copy_events(&timeline->world->allocator, &strand->pending, events, strand->first_event, INT64_MAX);
        gait_keep_first_events(events, strand->first_event);
    }
    return gait_history_record(&strand->history, character->state->tick, character->state) && ok;
}

static bool run_tick(gait_timeline *timeline, gait_error *error) {
    gait_world *world = timeline->world;
    for (uint32_t i = 0; i < world->characters.count; i++) {
        prepare(timeline, &timeline->strands.items[i], gait_character_at(world, i));
    }
    bool has_memory = gait_redo_prop_changes(&timeline->props);
    const bool ok = gait_run_tick(world, error);
    has_memory &= gait_record_props(&timeline->props);
    for (uint32_t i = 0; i < world->characters.count; i++) {
        has_memory &= record(timeline, &timeline->strands.items[i], gait_character_at(world, i));
    }
    return ok && (has_memory || gait_fail_memory(error));
}

static bool rewind_to(gait_timeline *timeline, int64_t tick, gait_error *error) {
    gait_world *world = timeline->world;
    for (uint32_t i = 0; i < world->characters.count; i++) {
        gait_strand *strand = &timeline->strands.items[i];
        gait_character *character = gait_character_at(world, i);
        gait_unpack_block(table_of(timeline), character->state, gait_history_at(&strand->history, tick));
        gait_character_refresh(character);
        uint32_t kept = strand->pending.records.count;
        while (kept > 0 && strand->pending.records.items[kept - 1].tick > tick) {
            kept--;
        }
        gait_keep_first_events(&strand->pending, kept);
    }
    world->tick = tick;
    world->is_published = false;
    return (gait_rewind_props(&timeline->props) || gait_fail_memory(error)) &&
           gait_restore_scenery(world, scenery_at(timeline, tick)->saved.items, error);
}

/* Bodies that the host has changed are put where it left them, whatever the late input would have done to them. */
static bool replay(gait_timeline *timeline, gait_error *error) {
    gait_world *world = timeline->world;
    const int64_t present = world->tick;
    timeline->rewinds++;
    timeline->replayed += (uint64_t)(present - timeline->sound_tick);
    bool ok = rewind_to(timeline, timeline->sound_tick, error);
    while (world->tick < present) { /* the first error is the one to tell */
        ok &= run_tick(timeline, ok ? error : NULL);
        const gait_scenery *scenery = scenery_at(timeline, world->tick);
        ok &= scenery->was_edited ? gait_restore_scenery(world, scenery->saved.items, ok ? error : NULL)
                                  : save_scenery(timeline, ok ? error : NULL);
    }
    timeline->sound_tick = INT64_MAX;
    return ok;
}

static void give_up_on_old_input(const gait_timeline *timeline, gait_strand *strand) {
    while (strand->confirmed_tick < timeline->world->tick - timeline->reach) {
        strand->surprised_tick = timeline->world->tick;
        strand->forced_count++;
        strand->confirmed_tick++;
        confirm_known_input(strand);
    }
}

static bool release_events(const gait_timeline *timeline, gait_strand *strand, gait_character *character) {
    if (strand->pending.records.count == 0) {
        return true;
    }
    const bool ok =
        gait_is_vacated(character) || gait_copy_events(&timeline->world->allocator, &character->actor.events,
                                                       &strand->pending, 0, timeline->final_tick);
    gait_drop_events_until(&strand->pending, timeline->final_tick);
    gait_offer_events(&character->actor);
    return ok;
}

static bool settle(gait_timeline *timeline) {
    gait_world *world = timeline->world;
    int64_t final_tick = world->tick;
    for (uint32_t i = 0; i < timeline->strands.count; i++) {
        gait_strand *strand = &timeline->strands.items[i];
        if (strand->is_remote) {
            give_up_on_old_input(timeline, strand);
            final_tick = strand->confirmed_tick < final_tick ? strand->confirmed_tick : final_tick;
        }
    }
    timeline->final_tick = final_tick;
    bool ok = gait_settle_props(&timeline->props, final_tick, world->tick - ticks_kept(timeline));
    for (uint32_t i = 0; i < world->characters.count; i++) {
        gait_forget_changes_before(&world->allocator, &timeline->strands.items[i].changes, final_tick);
        ok &= release_events(timeline, &timeline->strands.items[i], gait_character_at(world, i));
    }
    return ok;
}

bool gait_timeline_step(gait_timeline *timeline, gait_error *error) {
    if (!follow_host(timeline, error)) {
        return false;
    }
    bool ok = timeline->sound_tick == INT64_MAX || replay(timeline, error);
    ok &= run_tick(timeline, ok ? error : NULL);
    scenery_at(timeline, timeline->world->tick)->was_edited = false;
    return (settle(timeline) || gait_fail_memory(ok ? error : NULL)) && ok;
}

/* Looking back ------------------------------------------------------------------------------------------------------*/

gait_state *gait_timeline_state(const gait_timeline *timeline, const gait_strand *strand, int64_t tick) {
    gait_unpack_block(table_of(timeline), timeline->spare, gait_history_at(&strand->history, tick));
    return timeline->spare;
}

uint64_t gait_timeline_hash(const gait_timeline *timeline, int64_t tick) {
    uint64_t hash = (uint64_t)tick;
    for (uint32_t i = 0; i < timeline->strands.count; i++) {
        const gait_state *state = gait_timeline_state(timeline, &timeline->strands.items[i], tick);
        hash = state->tick <= tick ? gait_table_hash(table_of(timeline), state, hash) : hash;
    }
    return hash + gait_hash_of_props_then(timeline->world, tick);
}
