/* Bytes as text, for the readers of text formats. */
#pragma once

#include "gait.h"

/* A terminated copy with no byte-order mark and "\n" for each line end; the caller frees it. A file that starts
 * with UTF-16's mark becomes UTF-8. Other bytes pass unchanged, so a comment in a Windows code page does no harm. */
char *gait_decode_text(const gait_allocator *allocator, const char *path, const char *bytes, size_t size,
                       gait_error *error);
