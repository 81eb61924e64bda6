#pragma once

#include "gait/base.h"

/* As gait_resize of nothing, for a large block that is filled at once and then read at random. Where it can, it asks
 * the system for large pages, which spares most such reads a walk through the page tables. */
void *gait_allocate_for_lookups(const gait_allocator *allocator, size_t size);
