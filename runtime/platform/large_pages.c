#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for madvise
#include "platform/large_pages.h"

#include "gait/memory.h"

#if defined(__linux__)
#include <sys/mman.h>

enum { LARGE_PAGE = 2 << 20 }; /* bytes */

static void advise(uint8_t *block, size_t size) {
    const size_t skipped = -(uintptr_t)block % LARGE_PAGE;
    if (size >= skipped + LARGE_PAGE) {
        (void)madvise(block + skipped, (size - skipped) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
    }
}
#else
#define advise(block, size) ((void)0)
#endif

void *gait_allocate_for_lookups(const gait_allocator *allocator, size_t size) {
    void *block = gait_resize(allocator, NULL, size);
    if (block && !(allocator && allocator->resize)) { /* a host's memory is its own to arrange */
        advise(block, size);
    }
    return block;
}
