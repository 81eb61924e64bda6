/* The few calls to the operating system. Nothing in a tick uses them. */
#pragma once

#include "gait.h"

#define GAIT_MAX_SCRIPT_BYTES ((size_t)4 << 20)
#define GAIT_MAX_LEVEL_BYTES ((size_t)1 << 30)

typedef enum gait_file_kind { GAIT_NO_FILE, GAIT_FILE, GAIT_DIRECTORY } gait_file_kind;

gait_file_kind gait_kind_of_file(const char *path);
/* Fails, naming the path, unless it is a regular file of at most `limit` bytes. */
bool gait_file_size(const char *path, size_t limit, size_t *size, gait_error *error);
/* The whole file plus a terminating zero; the caller frees it. */
char *gait_read_file(const gait_allocator *allocator, const char *path, size_t limit, size_t *size, gait_error *error);
/* Monotonic, for benchmarks. */
double gait_clock_seconds(void);
