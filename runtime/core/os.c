#include "core/os.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "core/error.h"
#include "core/memory.h"

static bool fail_to_read(const char *path, gait_error *error) {
    return gait_fail(error, "%s: cannot read the file: %s", path, strerror(errno));
}

gait_file_kind gait_kind_of_file(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return GAIT_NO_FILE;
    }
    return S_ISDIR(status.st_mode) ? GAIT_DIRECTORY : GAIT_FILE;
}

bool gait_file_size(const char *path, size_t limit, size_t *size, gait_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return fail_to_read(path, error);
    }
    if (!S_ISREG(status.st_mode)) {
        return gait_fail(error, "%s: not a regular file", path);
    }
    if ((uint64_t)status.st_size > limit) {
        return gait_fail(error, "%s: the file is over the limit of %zu MiB", path, limit >> 20);
    }
    *size = (size_t)status.st_size;
    return true;
}

char *gait_read_file(const gait_allocator *allocator, const char *path, size_t limit, size_t *size, gait_error *error) {
    if (!gait_file_size(path, limit, size, error)) {
        return NULL;
    }
    char *bytes = gait_resize(allocator, NULL, *size + 1);
    if (!bytes) {
        gait_fail_memory(error);
        return NULL;
    }
    FILE *file = fopen(path, "rb");
    if (file) {
        *size = fread(bytes, 1, *size, file);
        bytes[*size] = '\0';
    }
    if (!file || ferror(file)) {
        fail_to_read(path, error);
        gait_free(allocator, bytes);
        bytes = NULL;
    }
    if (file) {
        (void)fclose(file);
    }
    return bytes;
}

double gait_clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
