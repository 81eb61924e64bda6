/* Finds values in zero-terminated JSON text without checking it. A value is a pointer to its first letter, or NULL when
 * it is absent; every function takes NULL, and malformed text only makes values absent. */
#pragma once

#include "core/memory.h"

typedef struct gait_json_list {
    const char **items;
    uint32_t count;
} gait_json_list;

const char *gait_json_member(const char *object, const char *key);
/* Empty for what is not a list, or when the arena fails. */
gait_json_list gait_json_items(gait_arena *arena, const char *list);
bool gait_json_is_text(const char *value, const char *text);
/* A whole number of 0 or more, or else -1. */
int64_t gait_json_count(const char *value);
/* The item whose index is the value `index`. */
const char *gait_json_item(gait_json_list list, const char *index);
