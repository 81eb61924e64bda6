/* A VM's memory. Vectors and tables are made and dropped by the thousand, so all but large blocks come from free lists,
 * and a steady tick asks the system for nothing. */
#pragma once

#include "gait/memory.h"

/* Sizes rise by steps up to the largest small one, and double from there. */
enum { GAIT_BLOCK_STEP = 16, GAIT_SMALL_CLASSES = 8, GAIT_DOUBLED_CLASSES = 5 };

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define GAIT_CLANG_SANITIZES_ADDRESSES
#endif
#endif

/* In bytes. Sanitizers need to see each block. */
#if defined(__SANITIZE_ADDRESS__) || defined(GAIT_CLANG_SANITIZES_ADDRESSES)
enum { GAIT_LARGEST_SMALL_BLOCK = 0 };
#else
enum { GAIT_LARGEST_SMALL_BLOCK = GAIT_SMALL_CLASSES * GAIT_BLOCK_STEP };
#endif

typedef struct gait_blocks {
    void *small[GAIT_SMALL_CLASSES]; /* each free block begins with the next */
    void *pages;                     /* likewise; small blocks are cut from these */
    struct gait_spares {
        void *list;
        size_t bytes;
    } spares[GAIT_DOUBLED_CLASSES]; /* the allocator's own blocks, of which only so many are kept */
    gait_allocator allocator;
} gait_blocks;

/* As realloc and free in one. `old_size` is 0 for no block. */
void *gait_resize_block(gait_blocks *blocks, void *block, size_t old_size, size_t size);
void gait_free_blocks(gait_blocks *blocks);

/* NULL unless the size is that of a small block. */
static inline void **gait_list_of_small(gait_blocks *blocks, size_t size) {
    return size > 0 && size <= GAIT_LARGEST_SMALL_BLOCK ? &blocks->small[(size - 1) / GAIT_BLOCK_STEP] : NULL;
}

static inline void gait_put_block(void **list, void *block) {
    *(void **)block = *list;
    *list = block;
}

static inline void *gait_take_block(void **list) {
    void *block = *list;
    *list = *(void **)block; // NOLINT(clang-analyzer-core.NullDereference): the list is not empty
    return block;
}
