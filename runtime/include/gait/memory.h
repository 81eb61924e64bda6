/* Memory through a gait_allocator, for bindings and tools that grow what they hold as the runtime does. */
#ifndef GAIT_MEMORY_H
#define GAIT_MEMORY_H

#include "gait/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Zeroed memory, or NULL. */
void *gait_allocate(const gait_allocator *allocator, size_t count, size_t item_size);
void *gait_resize(const gait_allocator *allocator, void *block, size_t size);
void gait_free(const gait_allocator *allocator, void *block);
char *gait_copy_text(const gait_allocator *allocator, const char *text);

/* Owns many small blocks, to be freed together. */
typedef struct gait_arena {
    const gait_allocator *allocator;
    struct gait_arena_block *newest;
    bool failed; /* some allocation did */
} gait_arena;

void *gait_arena_allocate(gait_arena *arena, size_t count, size_t item_size);
void *gait_arena_copy(gait_arena *arena, const void *items, size_t count, size_t item_size);
const char *gait_arena_text(gait_arena *arena, const char *text);
gait_names gait_arena_names(gait_arena *arena, gait_names names);
/* At most 511 letters. */
const char *gait_arena_format(gait_arena *arena, const char *format, ...) GAIT_FORMATS(2);
void gait_arena_free(gait_arena *arena);
/* An allocator whose blocks the arena owns, so that arrays which grow in it need no freeing. */
gait_allocator gait_arena_allocator(gait_arena *arena);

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

#ifdef __cplusplus
}
#endif

#endif
