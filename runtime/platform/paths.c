#include "gait/system.h"

const char *gait_path_separators(void) {
    return "/";
}

size_t gait_path_root_length(const char *path) {
    return path && path[0] == '/';
}
