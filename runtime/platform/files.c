#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for realpath
#include "platform/files.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "gait/memory.h"
#include "platform/problem.h"

_Static_assert(sizeof(gait_file_path) >= PATH_MAX, "realpath needs this much room");

static bool fail_to_read(const char *path, gait_error *error) {
    return gait_fail(error, "%s: cannot read the file: %s", path, gait_system_problem());
}

gait_file_status gait_status_of_file(const char *path) {
    struct stat status;
    if (!path || stat(path, &status) != 0) {
        return (gait_file_status){0};
    }
    return (gait_file_status){
        .kind = S_ISDIR(status.st_mode) ? GAIT_DIRECTORY : GAIT_FILE,
        .is_regular = S_ISREG(status.st_mode),
        .size = (uint64_t)status.st_size,
        .saved_seconds = status.st_mtim.tv_sec,
        .saved_nanoseconds = status.st_mtim.tv_nsec,
        .volume = status.st_dev,
        .number = status.st_ino,
    };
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
    if (!gait_expect_arguments(path && size, __func__, error) || !gait_file_size(path, limit, size, error)) {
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

bool gait_truncate_file(const char *path, uint64_t size, gait_error *error) {
    return gait_expect_arguments(path, __func__, error) &&
           (truncate(path, (off_t)size) == 0 || gait_fail_on_path(path, error));
}

bool gait_real_path(const char *path, gait_file_path *real, gait_error *error) {
    return gait_expect_arguments(path && real, __func__, error) &&
           (realpath(path, real->text) || gait_fail_on_path(path, error));
}
