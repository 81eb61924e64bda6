#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for realpath
#include "platform/files.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/problem.h"

_Static_assert(sizeof(gait_file_path) >= PATH_MAX, "realpath needs this much room");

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

FILE *gait_open_to_read(const char *path) {
    return fopen(path, "rb");
}

bool gait_truncate_file(const char *path, uint64_t size, gait_error *error) {
    return gait_expect_arguments(path, __func__, error) &&
           (truncate(path, (off_t)size) == 0 || gait_fail_on_path(path, error));
}

bool gait_real_path(const char *path, gait_file_path *real, gait_error *error) {
    return gait_expect_arguments(path && real, __func__, error) &&
           (realpath(path, real->text) || gait_fail_on_path(path, error));
}
