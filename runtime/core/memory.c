#include "core/memory.h"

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
    void *block = gait_resize(allocator, NULL, count * item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

char *gait_copy_text(const gait_allocator *allocator, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = gait_resize(allocator, NULL, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool gait_grow(const gait_allocator *allocator, void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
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
