#include "platform/environment.h"

#include <stdlib.h>

#include "platform/windows/wide.h"

const char *gait_environment_variable(const char *name) {
    return getenv(name);
}

uint32_t gait_core_count(void) {
    const DWORD active = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return active < 1 ? 1 : active;
}
