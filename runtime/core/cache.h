/* Asking for memory ahead of its use. It changes no result. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { GAIT_CACHE_LINE = 64 }; /* bytes */

/* Filling the second-level cache holds the core up for less long, and so suits what is needed later. */
typedef enum gait_cache_level { GAIT_FIRST_CACHE, GAIT_SECOND_CACHE } gait_cache_level;

/* Always inlined, since the compiler takes a function that only prefetches for one that does nothing. */
static inline __attribute__((always_inline)) void gait_prefetch(const void *start, size_t size,
                                                                gait_cache_level level) {
#pragma GCC unroll 24
    for (size_t at = 0; at < size; at += GAIT_CACHE_LINE) {
        if (level == GAIT_FIRST_CACHE) {
            __builtin_prefetch((const uint8_t *)start + at);
        } else {
            __builtin_prefetch((const uint8_t *)start + at, 0, 2);
        }
    }
}
