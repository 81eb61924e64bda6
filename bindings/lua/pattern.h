/* Lua's patterns, with the work counted against the VM's budget. Classes such as %a are ASCII in every locale. */
#pragma once

#include "lua/vm.h"

enum { GAIT_MOST_CAPTURES = 32 };

typedef struct gait_capture {
    const char *start, *end; /* `end` is NULL while it is open */
    bool is_position;
} gait_capture;

typedef struct gait_matcher {
    lua_State *L;
    const char *text, *text_end;
    const char *pattern, *pattern_end;
    size_t steps; /* not charged yet */
    int capture_count;
    gait_capture captures[GAIT_MOST_CAPTURES];
} gait_matcher;

/* Takes the strings at these two indices. */
void gait_begin_matching(gait_matcher *matcher, lua_State *L, int text, int pattern);
/* Where a match that starts exactly at `at` ends, or NULL. Raises for a malformed pattern or a spent budget. */
const char *gait_match_at(gait_matcher *matcher, const char *at);
/* The first place from `at` on that holds the pattern's very bytes, or NULL. */
const char *gait_find_plain(gait_matcher *matcher, const char *at);
/* Charges the steps that are left over. */
void gait_end_matching(gait_matcher *matcher);
