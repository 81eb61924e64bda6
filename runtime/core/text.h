/* ASCII case folding that ignores the host's locale. */
#pragma once

#include <stdbool.h>

static inline char gait_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

/* What follows `prefix` in `text`, ignoring case, or NULL when `text` does not start with it. */
static inline const char *gait_after_prefix(const char *text, const char *prefix) {
    for (; *prefix; text++, prefix++) {
        if (gait_lower(*text) != gait_lower(*prefix)) {
            return 0;
        }
    }
    return text;
}

static inline bool gait_same_ignoring_case(const char *a, const char *b) {
    const char *rest = gait_after_prefix(a, b);
    return rest && *rest == '\0';
}
