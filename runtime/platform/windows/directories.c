#include <stdio.h>
#include <string.h>

#include "platform/problem.h"
#include "platform/windows/wide.h"

bool gait_make_directory(const char *path, gait_error *error) {
    gait_wide_path wide;
    return gait_expect_arguments(path, __func__, error) &&
           ((gait_widen_path(path, &wide) && CreateDirectoryW(wide.text, NULL)) || gait_fail_on_path(path, error));
}

static HANDLE find_first(const char *path, WIN32_FIND_DATAW *entry) {
    char pattern[sizeof(gait_file_path) + sizeof "/./*"];
    gait_wide_path wide;
    const size_t length = strlen(path);
    const bool needs_separator = length == 0 || !strchr("/\\:", path[length - 1]);
    (void)snprintf(pattern, sizeof pattern, "%s%s*", path, needs_separator ? "/" : "");
    return gait_widen_path(length ? pattern : path, &wide) ? FindFirstFileW(wide.text, entry) : INVALID_HANDLE_VALUE;
}

bool gait_list_directory(const char *path, void (*visit)(void *context, const char *name), void *context,
                         gait_error *error) {
    if (!gait_expect_arguments(path && visit, __func__, error)) {
        return false;
    }
    WIN32_FIND_DATAW entry;
    HANDLE search = find_first(path, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        const bool is_empty_root = GetLastError() == ERROR_FILE_NOT_FOUND && *path; /* a root has no "." to find */
        return is_empty_root || gait_fail_on_path(path, error);
    }
    do {
        gait_file_path name;
        if (gait_narrow_path(entry.cFileName, &name) && strcmp(name.text, ".") != 0 && strcmp(name.text, "..") != 0) {
            visit(context, name.text);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}
