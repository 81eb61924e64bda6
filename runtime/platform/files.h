/* What the readers of files need beyond gait/system.h. */
#pragma once

#include <stdio.h>

#include "gait/system.h"

/* As bytes. On NULL, gait_system_problem tells why, as it does when gait_status_of_file finds nothing. */
FILE *gait_open_to_read(const char *path);

/* Fails, naming the path, unless it is a regular file of at most `limit` bytes. */
bool gait_file_size(const char *path, size_t limit, size_t *size, gait_error *error);
