#include "lua/blocks.h"

#include <string.h>

/* In bytes. */
enum { LARGEST_LISTED = GAIT_LARGEST_SMALL_BLOCK << GAIT_DOUBLED_CLASSES, PAGE_BYTES = 32768, MOST_SPARE = 1 << 20 };

static void *acquire_small(gait_blocks *blocks, void **list) {
    const size_t size = (size_t)(list - blocks->small + 1) * GAIT_BLOCK_STEP;
    if (!*list) {
        char *page = gait_resize(&blocks->allocator, NULL, PAGE_BYTES);
        if (!page) {
            return NULL;
        }
        gait_put_block(&blocks->pages, page);
        for (size_t at = GAIT_BLOCK_STEP; at + size <= PAGE_BYTES; at += size) {
            gait_put_block(list, page + at);
        }
    }
    return gait_take_block(list);
}

/* Rounds the size up to that of its class. NULL for a large one. */
static struct gait_spares *spares_for(gait_blocks *blocks, size_t *size) {
    if (*size > LARGEST_LISTED) {
        return NULL;
    }
    struct gait_spares *spares = blocks->spares;
    size_t rounded = 2 * (size_t)GAIT_LARGEST_SMALL_BLOCK;
    for (; rounded < *size; rounded *= 2) {
        spares++;
    }
    *size = rounded;
    return spares;
}

static void *acquire(gait_blocks *blocks, size_t size) {
    void **list = gait_list_of_small(blocks, size);
    if (list) {
        return acquire_small(blocks, list);
    }
    struct gait_spares *spares = spares_for(blocks, &size);
    if (!spares || !spares->list) {
        return gait_resize(&blocks->allocator, NULL, size);
    }
    spares->bytes -= size;
    return gait_take_block(&spares->list);
}

static void release(gait_blocks *blocks, void *block, size_t size) {
    void **list = gait_list_of_small(blocks, size);
    struct gait_spares *spares = list ? NULL : spares_for(blocks, &size);
    if (list) {
        gait_put_block(list, block);
    } else if (spares && spares->bytes < MOST_SPARE) {
        spares->bytes += size;
        gait_put_block(&spares->list, block);
    } else {
        gait_free(&blocks->allocator, block);
    }
}

void *gait_resize_block(gait_blocks *blocks, void *block, size_t old_size, size_t size) {
    if (size > LARGEST_LISTED && old_size > LARGEST_LISTED) {
        return gait_resize(&blocks->allocator, block, size);
    }
    void *resized = size > 0 ? acquire(blocks, size) : NULL;
    if (block && resized) {
        memcpy(resized, block, size < old_size ? size : old_size);
    }
    if (block && (resized || size == 0)) {
        release(blocks, block, old_size);
    }
    return resized;
}

static void free_list(gait_blocks *blocks, void **list) {
    while (*list) {
        gait_free(&blocks->allocator, gait_take_block(list));
    }
}

void gait_free_blocks(gait_blocks *blocks) {
    free_list(blocks, &blocks->pages);
    for (int i = 0; i < GAIT_DOUBLED_CLASSES; i++) {
        free_list(blocks, &blocks->spares[i].list);
    }
}
