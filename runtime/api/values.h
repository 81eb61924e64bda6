/* A host's values, and the fields and payloads that hold them. */
#pragma once

#include "movement/library.h"

/* END for an array or an anchor. */
gait_value gait_load_value(const gait_field *field, const void *block);
bool gait_store_value(const gait_field *field, void *block, gait_value value, gait_error *error);
bool gait_pack_entries(gait_payload *payload, const gait_entry *entries, uint32_t count, gait_error *error);

/* Whether it lies in the state that modes and scripts have declared so far. */
static inline bool gait_is_declared(const gait_library *library, const gait_field *field) {
    const uint32_t end = library->sealed ? library->script_state_end : library->state.defaults.count;
    return field->offset >= library->script_state_start && (uint64_t)field->offset + gait_field_size(field) <= end;
}

const gait_field *gait_find_declared(const gait_library *library, const char *name);
