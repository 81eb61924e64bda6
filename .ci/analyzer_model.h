/* .ci/tidy includes this before each file. The analyzer reads one file at a time, so it cannot see that a failure is
 * always false, and would follow paths on which one is true. */
#pragma once

#include "gait/base.h"

static inline bool gait_as_false(bool failure) {
    (void)failure;
    return false;
}

#define gait_fail(...) gait_as_false(gait_fail(__VA_ARGS__))
#define gait_fail_memory(error) gait_as_false(gait_fail_memory(error))
