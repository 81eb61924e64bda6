#include <string.h>

#include "gait/system.h"

static const char SEPARATORS[] = "/\\";

static bool is_separator(char character) {
    return character == '/' || character == '\\';
}

static bool is_letter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

/* With the separator after it, if there is one. */
static size_t name_length(const char *names) {
    const size_t length = strcspn(names, SEPARATORS);
    return length + is_separator(names[length]);
}

const char *gait_path_separators(void) {
    return SEPARATORS;
}

size_t gait_path_root_length(const char *path) {
    if (!path) {
        return 0;
    }
    if (is_letter(path[0]) && path[1] == ':') {
        return 2 + (size_t)is_separator(path[2]);
    }
    if (is_separator(path[0]) && is_separator(path[1]) && path[2] && !is_separator(path[2])) {
        const size_t share = 2 + name_length(path + 2);
        return share + name_length(path + share);
    }
    return is_separator(path[0]);
}
