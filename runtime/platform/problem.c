#include "platform/problem.h"

#include <errno.h>
#include <string.h>

const char *gait_system_problem(void) {
    return strerror(errno);
}

bool gait_fail_on_path(const char *path, gait_error *error) {
    return gait_fail(error, "%s: %s", path, gait_system_problem());
}
