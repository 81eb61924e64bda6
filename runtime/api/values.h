/* A host's values, and the fields and payloads that hold them. */
#pragma once

#include "core/fields.h"
#include "core/payload.h"

/* END for an array or an anchor. */
gait_value gait_load_value(const gait_field *field, const void *block);
bool gait_store_value(const gait_field *field, void *block, gait_value value, gait_error *error);
/* `most` is the largest size allowed, in bytes. */
bool gait_pack_entries(gait_payload *payload, const gait_entry *entries, uint32_t count, uint32_t most,
                       gait_error *error);
/* `what` is "the velocity" or the like. */
bool gait_check_length(gait_vec3 vector, double longest, const char *what, gait_error *error);
