/* ASCII case folding that ignores the host's locale. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline char gait_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline char gait_upper(char letter) {
    return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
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

/* Names that scripts make up while running are kept in the state as their hash (FNV-1a), which is the same on every
 * machine with no table to agree on. Case is ignored, and 0 is no name. */
typedef uint32_t gait_name;

#define GAIT_NAME_SEED 2166136261U

static inline gait_name gait_name_step(gait_name hash, char letter) {
    return (hash ^ (unsigned char)gait_lower(letter)) * 16777619U;
}

static inline gait_name gait_name_of(const char *text) {
    gait_name hash = GAIT_NAME_SEED;
    for (; *text; text++) {
        hash = gait_name_step(hash, *text);
    }
    return hash;
}
