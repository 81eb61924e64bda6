#include "platform/environment.h"

#include <stdlib.h>
#include <unistd.h>

#include "gait/system.h"

const char *gait_environment_variable(const char *name) {
    return getenv(name);
}

uint32_t gait_core_count(void) {
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online < 1 ? 1 : (uint32_t)online;
}
