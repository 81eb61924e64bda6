/* What the calls that define things share. They copy into the library's arena, which notes a lack of memory. */
#pragma once

#include "logic/tree.h"
#include "movement/library.h"

struct gait_task_type {
    gait_table memory;
    gait_handler handler;
    const struct gait_stock_task *stock; /* or NULL */
    bool is_used;                        /* by a tree, which has set aside only so much memory for it */
};

/* An answer is checked against `*answer_count`, which may still grow; with NULL, answers are dropped. */
bool gait_keep_callbacks(gait_library *library, const gait_callbacks *callbacks, const uint32_t *answer_count,
                         gait_handler *handler, gait_error *error);
bool gait_keep_tags(gait_library *library, gait_names names, gait_tag_list *list, gait_error *error);
bool gait_keep_filter(gait_library *library, const gait_tag_filter *filter, gait_tag_query *query, gait_error *error);
/* Whether none of them is missing. `what` is "a montage's sections" or the like. */
bool gait_check_names(gait_names names, const char *what, gait_error *error);
/* Whether none of the `count` names has taken this one. `what` is "montage" or the like. */
bool gait_check_new_name(const char *const *names, uint32_t count, const char *name, const char *what,
                         gait_error *error);

/* The last step of a definition. */
static inline bool gait_has_kept_all(const gait_library *library, gait_error *error) {
    return !library->arena.failed || gait_fail_memory(error);
}

static inline bool gait_is_duration(double seconds) {
    return seconds >= 0 && seconds <= 1e9;
}

/* -1 is none. */
static inline bool gait_is_index_or_none(int32_t index, uint32_t count) {
    return index >= -1 && index < (int64_t)count;
}
