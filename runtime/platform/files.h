/* What the readers of files need beyond gait/system.h. */
#pragma once

#include "gait/system.h"

/* Fails, naming the path, unless it is a regular file of at most `limit` bytes. */
bool gait_file_size(const char *path, size_t limit, size_t *size, gait_error *error);
