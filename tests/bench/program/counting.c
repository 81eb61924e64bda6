/* An allocator that counts. */
#include <stdlib.h>

#include "benchmarks.h"

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

/* `context` is the count of the bytes in use. */
static void *counting_resize(void *context, void *block, size_t size) {
    size_t *bytes = context;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    const size_t old_size = header ? header->size : 0;
    if (size == 0) {
        *bytes -= old_size;
        free(header);
        return NULL;
    }
    block_header *resized = realloc(header, sizeof *header + size);
    if (!resized) {
        return NULL;
    }
    resized->size = size;
    *bytes += size - old_size;
    return resized + 1;
}

gait_allocator gait_counting_allocator(size_t *bytes) {
    return (gait_allocator){counting_resize, bytes};
}
