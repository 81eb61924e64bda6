/* Calls from the runtime into scripts. */
#pragma once

#include "sim/scripts.h"

/* The names that some callbacks may return. */
typedef struct gait_answers {
    gait_names names; /* none for the library's modes, of which there may be more to come */
    const char *what;
    unsigned kinds; /* a bit for each kind of call that answers */
} gait_answers;

/* The callbacks in the table at `index`, whose `self` is the scope. `answers` may be NULL. */
gait_callbacks gait_check_callbacks(lua_State *L, int index, const gait_scope *scope, const gait_answers *answers);
const char *gait_call_name(gait_call_kind kind);
/* Writes "file:line". The site must be a script's, so it has a context. */
void gait_locate_callback(const gait_call_site *site, char *place, size_t size);
