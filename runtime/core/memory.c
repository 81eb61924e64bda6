#include "gait/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *gait_resize(const gait_allocator *allocator, void *block, size_t size) {
    size_t nonzero_size = size ? size : 1;
    if (allocator && allocator->resize) {
        return allocator->resize(allocator->context, block, nonzero_size);
    }
    return realloc(block, nonzero_size);
}

void gait_free(const gait_allocator *allocator, void *block) {
    if (!allocator || !allocator->resize) {
        free(block);
    } else if (block) {
        allocator->resize(allocator->context, block, 0);
    }
}

void *gait_allocate(const gait_allocator *allocator, size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / item_size) {
        return NULL;
    }
    if ((!allocator || !allocator->resize) && count * item_size > 0) {
        return calloc(count, item_size); /* pages that are never used, as of idle slots, then take no memory */
    }
    void *block = gait_resize(allocator, NULL, count * item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

char *gait_copy_text(const gait_allocator *allocator, const char *text) {
    size_t size = text ? strlen(text) + 1 : 0;
    char *copy = text ? gait_resize(allocator, NULL, size) : NULL;
    return copy ? memcpy(copy, text, size) : NULL;
}

bool gait_grow(const gait_allocator *allocator, void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
    if (!items || !capacity) {
        return false;
    }
    size_t doubled = *capacity ? (size_t)*capacity * 2 : 4;
    size_t grown = wanted > doubled ? wanted : doubled;
    if (grown > UINT32_MAX) {
        return false;
    }
    void *block;
    memcpy(&block, items, sizeof block);
    block = gait_resize(allocator, block, grown * item_size);
    if (!block) {
        return false;
    }
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)grown;
    return true;
}

typedef struct gait_arena_block {
    struct gait_arena_block *older;
    size_t size;
    max_align_t bytes[];
} gait_arena_block;

void *gait_arena_allocate(gait_arena *arena, size_t count, size_t item_size) {
    if (!arena) {
        return NULL;
    }
    bool is_sane = item_size == 0 || count < SIZE_MAX / 2 / item_size;
    gait_arena_block *block = is_sane ? gait_allocate(arena->allocator, 1, sizeof *block + count * item_size) : NULL;
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->older = arena->newest;
    block->size = count * item_size;
    arena->newest = block;
    return block->bytes;
}

void *gait_arena_copy(gait_arena *arena, const void *items, size_t count, size_t item_size) {
    void *copy = gait_arena_allocate(arena, count, item_size);
    return copy && items && count ? memcpy(copy, items, count * item_size) : copy;
}

const char *gait_arena_text(gait_arena *arena, const char *text) {
    return text ? gait_arena_copy(arena, text, strlen(text) + 1, 1) : NULL;
}

gait_names gait_arena_names(gait_arena *arena, gait_names names) {
    const char **copies = names.items ? (const char **)gait_arena_allocate(arena, names.count, sizeof *copies) : NULL;
    for (uint32_t i = 0; copies && i < names.count; i++) {
        copies[i] = gait_arena_text(arena, names.items[i]);
    }
    return (gait_names){copies, copies ? names.count : 0};
}

const char *gait_arena_format(gait_arena *arena, const char *format, ...) {
    if (!format) {
        return NULL;
    }
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return gait_arena_copy(arena, text, strlen(text) + 1, 1);
}

void gait_arena_free(gait_arena *arena) {
    while (arena && arena->newest) {
        gait_arena_block *block = arena->newest;
        arena->newest = block->older;
        gait_free(arena->allocator, block);
    }
}

static void *resize_in_arena(void *context, void *bytes, size_t size) {
    void *resized = size ? gait_arena_allocate(context, size, 1) : NULL;
    if (resized && bytes) {
        const gait_arena_block *old = (void *)((char *)bytes - offsetof(gait_arena_block, bytes));
        memcpy(resized, bytes, old->size < size ? old->size : size);
    }
    return resized;
}

gait_allocator gait_arena_allocator(gait_arena *arena) {
    return (gait_allocator){resize_in_arena, arena};
}
