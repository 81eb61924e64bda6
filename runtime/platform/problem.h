#pragma once

#include "gait/base.h"

/* Why this thread's last call to the system failed, in the system's words. */
const char *gait_system_problem(void);
/* Writes "PATH: that problem" and returns false. */
bool gait_fail_on_path(const char *path, gait_error *error);

/* Fails with "CALL: an argument is NULL" unless all were given. */
static inline bool gait_expect_arguments(bool are_given, const char *call, gait_error *error) {
    if (!are_given) {
        gait_fail(error, "%s: an argument is NULL", call);
    }
    return are_given;
}
