#include "net/changes.h"

#include <string.h>

bool gait_note_change(gait_changes *changes, const gait_character *character, const void *before) {
    const gait_table *table = &character->library->state;
    const gait_allocator *allocator = character->actor.allocator;
    if (!gait_table_difference(table, before, character->state, &(gait_difference){0})) {
        return true;
    }
    gait_change change = {character->state->tick, gait_allocate(allocator, 2, table->defaults.count)};
    if (!change.blocks || !GAIT_PUSH(allocator, *changes, change)) {
        gait_free(allocator, change.blocks);
        return false;
    }
    memcpy(change.blocks, before, table->defaults.count);
    memcpy(change.blocks + table->defaults.count, character->state, table->defaults.count);
    return true;
}

/* The runtime's own lists (modifiers, tags, the montage and so on) refer to each other, so they go over as one. */
static bool is_in_lists(const gait_library *library, const gait_field *field) {
    bool is_scripts = field->offset >= library->script_state_start && field->offset < library->script_state_end;
    return field->offset == offsetof(gait_state, modifier_count) || field->offset == offsetof(gait_state, move_count) ||
           (field->offset >= sizeof(gait_state) && !is_scripts);
}

static void apply(const gait_change *change, gait_character *character) {
    const gait_library *library = character->library;
    const gait_field *first = library->state.fields.items, *end = first + library->state.fields.count;
    const uint8_t *before = change->blocks, *after = before + library->state.defaults.count;
    bool have_lists_changed = false;
    for (const gait_field *field = first; field < end; field++) {
        if (memcmp(before + field->offset, after + field->offset, gait_field_size(field)) != 0) {
            memcpy(character->actor.block + field->offset, after + field->offset, gait_field_size(field));
            have_lists_changed |= is_in_lists(library, field);
        }
    }
    for (const gait_field *field = first; have_lists_changed && field < end; field++) {
        if (is_in_lists(library, field)) {
            memcpy(character->actor.block + field->offset, after + field->offset, gait_field_size(field));
        }
    }
    gait_character_refresh(character);
}

void gait_apply_changes(const gait_changes *changes, gait_character *character) {
    for (uint32_t i = 0; changes && i < changes->count; i++) {
        if (changes->items[i].tick == character->state->tick) {
            apply(&changes->items[i], character);
        }
    }
}

void gait_forget_changes_before(gait_changes *changes, const gait_allocator *allocator, int64_t tick) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < changes->count; i++) {
        if (changes->items[i].tick >= tick) {
            changes->items[kept++] = changes->items[i];
        } else {
            gait_free(allocator, changes->items[i].blocks);
        }
    }
    changes->count = kept;
}
