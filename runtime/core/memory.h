#pragma once

#include "gait.h"

/* Zeroed memory, or NULL. */
void *gait_allocate(const gait_allocator *allocator, size_t count, size_t item_size);
void *gait_resize(const gait_allocator *allocator, void *block, size_t size);
void gait_free(const gait_allocator *allocator, void *block);
char *gait_copy_text(const gait_allocator *allocator, const char *text);

/* `items` is the address of the array's pointer. On failure the array is unchanged. */
bool gait_grow(const gait_allocator *allocator, void *items, uint32_t *capacity, size_t wanted, size_t item_size);

/* A growable array; all zeros is an empty one. Reserving and pushing return false when memory runs out. */
#define GAIT_ARRAY(type)                                                                                               \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        uint32_t count, capacity;                                                                                      \
    }

#define GAIT_RESERVE(allocator, array, wanted)                                                                         \
    (((array).items && (size_t)(wanted) <= (array).capacity) ||                                                        \
     gait_grow((allocator), &(array).items, &(array).capacity, (wanted), sizeof(__typeof__(*(array).items))))

#define GAIT_PUSH(allocator, array, ...)                                                                               \
    (GAIT_RESERVE(allocator, array, (size_t)(array).count + 1) && ((array).items[(array).count++] = __VA_ARGS__, true))

#define GAIT_COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))
