#include "net/sound_state.h"

#include <string.h>

#include "core/slots.h"
#include "montage/playback.h"
#include "movement/layered_moves.h"
#include "movement/modifiers.h"
#include "states/machines.h"
#include "states/tags.h"
#include "states/tree_internal.h"
#include "world/world.h"

#define FARTHEST 1e12      /* cm, or cm/s: far past any level, and its square is still finite */
#define LEAST_SLOPE_Z 1e-3 /* of a floor, below any that is walkable; walking divides by it */
#define MOST_FRAMES 1e7    /* of a montage in one tick */

/* A script's own values may be anything finite, since the bindings check them on use. The runtime's are added and
 * multiplied unchecked, so they must leave room for that. */
#define LARGEST_NUMBER 1e30
#define LARGEST_INTEGER (INT64_C(1) << 52)

static bool is_within(int64_t value, int64_t low, int64_t high) {
    return value >= low && value <= high;
}

/* The server may name a character that this world lacks, so only solids must exist. */
static bool is_owner(const gait_level *level, gait_owner owner) {
    return is_within(owner, -GAIT_MAX_CHARACTERS, level->solids.count);
}

static bool is_value_sound(const gait_level *level, const gait_field *field, const void *value) {
    return gait_is_storable(field, value) &&
           (field->type != GAIT_ANCHOR || is_owner(level, ((const gait_anchor *)value)->owner)) &&
           (field->type != GAIT_CHARACTER || is_within(*(const int32_t *)value, 0, GAIT_MAX_CHARACTERS));
}

static bool are_fields_sound(const gait_level *level, const gait_table *table, const uint8_t *block) {
    for (uint32_t i = 0; i < table->fields.count; i++) {
        const gait_field *field = &table->fields.items[i];
        for (size_t at = 0; at < gait_field_size(field); at += gait_type_size(field->type)) {
            if (!is_value_sound(level, field, block + field->offset + at)) {
                return false;
            }
        }
    }
    return true;
}

static bool has_room_to_grow(const gait_field *field, const void *values, double largest_number) {
    const size_t count = gait_field_size(field) / sizeof(double);
    bool ok = true;
    for (size_t i = 0; field->type == GAIT_INTEGER && i < count; i++) {
        ok = ok && is_within(((const int64_t *)values)[i], -LARGEST_INTEGER, LARGEST_INTEGER);
    }
    for (size_t i = 0; (field->type == GAIT_NUMBER || field->type == GAIT_VEC3) && i < count; i++) {
        ok = ok && fabs(((const double *)values)[i]) <= largest_number;
    }
    return ok && (field->type != GAIT_ANCHOR || v3_length(((const gait_anchor *)values)->local) <= largest_number);
}

static bool are_native_fields_bounded(const gait_library *library, const uint8_t *block) {
    for (uint32_t i = 0; i < library->state.fields.count; i++) {
        const gait_field *field = &library->state.fields.items[i];
        const bool is_scripts =
            field->offset >= library->script_state_start && field->offset < library->script_state_end;
        if (!is_scripts && !has_room_to_grow(field, block + field->offset, LARGEST_NUMBER)) {
            return false;
        }
    }
    return true;
}

static bool are_directions_sound(const gait_state *state) {
    const gait_vec3 directions[] = {state->look_heading, state->move_input, state->floor_normal, state->floor_slope,
                                    state->wall_normal};
    bool ok = fabs(state->wall_side) <= 1 && (!state->grounded || state->floor_slope.z >= LEAST_SLOPE_Z);
    for (size_t i = 0; i < GAIT_COUNT_OF(directions); i++) {
        ok = ok && v3_length_squared(directions[i]) < 1.01;
    }
    return ok;
}

static bool is_movement_sound(const gait_level *level, const gait_state *state) {
    return is_owner(level, state->floor_owner) && is_owner(level, state->base) && is_owner(level, state->crusher) &&
           v3_length(state->position) < FARTHEST && v3_length(state->velocity) < FARTHEST &&
           are_directions_sound(state) && is_within(state->jumps_used, 0, INT32_MAX / 2);
}

static bool are_modifiers_sound(const gait_library *library, const gait_state *state) {
    const gait_modifier *modifiers = (const void *)((const uint8_t *)state + library->modifiers_offset);
    bool ok = true;
    for (int i = 0; ok && i < state->modifier_count; i++) {
        ok = (uint32_t)modifiers[i].param < library->params.fields.count;
        const gait_field *param = &library->params.fields.items[ok ? modifiers[i].param : 0];
        ok = ok && (param->type == GAIT_NUMBER || param->type == GAIT_INTEGER || param->type == GAIT_BOOLEAN);
    }
    return ok;
}

static bool are_moves_sound(const gait_library *library, const gait_state *state) {
    const gait_layered_move *moves = (const void *)((const uint8_t *)state + library->moves_offset);
    bool ok = true;
    for (int i = 0; ok && i < state->move_count; i++) {
        ok = moves[i].ticks_done >= 0 && moves[i].ticks_done < moves[i].ticks;
    }
    return ok;
}

/* The next play starts from these. */
static bool is_cleared(const gait_playback *playback) {
    return !playback->open_windows && !playback->links && playback->ticks_played == 0 && playback->frames_due == 0 &&
           !playback->is_running;
}

static bool is_playback_sound(const gait_montages *montages, const uint8_t *block) {
    const gait_montage *montage = gait_montage_in(montages, block);
    if (!montage) {
        return montages->all.count == 0 || is_cleared(gait_playback_in(montages, block));
    }
    const gait_playback *playback = gait_playback_in(montages, block);
    for (uint64_t links = playback->links; links; links >>= 4) {
        if ((links & 15) > montage->section_count) {
            return false;
        }
    }
    return (uint32_t)playback->section < montage->section_count &&
           (montage->notify_count == GAIT_MAX_NOTIFIES || playback->open_windows >> montage->notify_count == 0) &&
           playback->frame >= 0 && playback->frame <= montage->length && playback->rate >= 0 &&
           playback->rate * montage->fps < MOST_FRAMES && playback->frames_due < MOST_FRAMES &&
           is_within(playback->ticks_played, 0, INT32_MAX - 1);
}

static bool are_machines_sound(const gait_logic *logic, const uint8_t *block) {
    for (uint32_t i = 0; i < logic->machines.count; i++) {
        if (!gait_is_machine_at_rest(&logic->machines.items[i], block)) {
            return false;
        }
    }
    return true;
}

static bool is_inbox_sound(const uint64_t *inbox, int32_t used) {
    int32_t at = 0;
    while (at + gait_slot_words(0) <= used) {
        const gait_inbox_slot *slot = (const void *)&inbox[at];
        if (slot->size > GAIT_MAX_SENT_PAYLOAD) {
            return false;
        }
        at += gait_slot_words(slot->size);
    }
    return at == used;
}

/* A stock task's `subject` is an index that the tree's compiler chose, and it never changes. Its numbers may be a
 * script's, but its integers are ticks. */
static bool is_task_sound(const gait_level *level, const gait_task_use *use, const uint8_t *memory) {
    const gait_field *subject = use->is_stock ? gait_table_find(use->layout, "subject") : NULL;
    bool ok = are_fields_sound(level, use->layout, memory);
    for (uint32_t i = 0; use->is_stock && i < use->layout->fields.count; i++) {
        const gait_field *field = &use->layout->fields.items[i];
        ok = ok && has_room_to_grow(field, memory + field->offset, HUGE_VAL);
    }
    return ok && (!subject || memcmp(memory + subject->offset, (const uint8_t *)use->fresh + subject->offset,
                                     gait_field_size(subject)) == 0);
}

static bool are_tasks_sound(const gait_level *level, const gait_tree_state *state, const uint8_t *memory) {
    const gait_state_memory *own = (const void *)(memory + state->memory_start);
    bool ok = own->tasks_entered <= state->task_count;
    for (uint32_t i = 0; ok && i < own->tasks_entered; i++) {
        ok = is_task_sound(level, &state->tasks[i], memory + state->tasks[i].offset);
    }
    return ok;
}

static bool is_tree_sound(const gait_level *level, const gait_logic *logic, const uint8_t *block) {
    const gait_tree *tree = gait_tree_in(logic, block);
    if (!tree) {
        return true;
    }
    const gait_tree_run *run = gait_tree_run_in(logic, block);
    if ((uint32_t)run->leaf >= tree->state_count) {
        return false;
    }
    const gait_tree_state *leaf = &tree->states[run->leaf];
    const uint8_t *memory = block + logic->task_memory_offset;
    bool ok = (run->active_depth == leaf->depth + 1 || (run->active_depth == 0 && run->leaf == 0)) &&
              is_within(run->status, GAIT_RUNNING, GAIT_FAILED) &&
              is_within(run->completed_depth, 0, GAIT_DEEPEST_TREE) &&
              is_inbox_sound((const void *)(block + logic->inbox_offset), run->inbox_used);
    for (int32_t depth = 0; ok && depth < run->active_depth; depth++) {
        ok = are_tasks_sound(level, &tree->states[leaf->path[depth]], memory);
    }
    /* States that are entered later expect their memory to be clear. */
    for (uint32_t at = run->active_depth ? leaf->memory_end : 0; ok && at < tree->memory_size; at++) {
        ok = memory[at] == 0;
    }
    return ok;
}

bool gait_is_state_sound(const gait_character *character, const gait_state *state) {
    const gait_library *library = character->library;
    const gait_level *level = character->scene->level;
    const uint8_t *block = (const uint8_t *)state;
    return gait_are_slots_sound(&library->state, block) && are_fields_sound(level, &library->state, block) &&
           are_native_fields_bounded(library, block) && is_movement_sound(level, state) &&
           are_modifiers_sound(library, state) && are_moves_sound(library, state) &&
           gait_are_tags_sound(&library->logic, block) && is_playback_sound(&library->montages, block) &&
           are_machines_sound(&library->logic, block) && is_tree_sound(level, &library->logic, block);
}
