#include "gait/memory.h"
#include "platform/files.h"
#include "platform/problem.h"

static bool fail_to_read(const char *path, gait_error *error) {
    return gait_fail(error, "%s: cannot read the file: %s", path, gait_system_problem());
}

bool gait_file_size(const char *path, size_t limit, size_t *size, gait_error *error) {
    const gait_file_status status = gait_status_of_file(path);
    if (status.kind == GAIT_NO_FILE) {
        return fail_to_read(path, error);
    }
    if (!status.is_regular) {
        return gait_fail(error, "%s: not a regular file", path);
    }
    if (status.size > limit) {
        return gait_fail(error, "%s: the file is over the limit of %zu MiB", path, limit >> 20);
    }
    *size = (size_t)status.size;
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
    FILE *file = gait_open_to_read(path);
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
