#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

#include "gait/system.h"
#include "platform/problem.h"

bool gait_make_directory(const char *path, gait_error *error) {
    return gait_expect_arguments(path, __func__, error) && (mkdir(path, 0777) == 0 || gait_fail_on_path(path, error));
}

bool gait_list_directory(const char *path, void (*visit)(void *context, const char *name), void *context,
                         gait_error *error) {
    if (!gait_expect_arguments(path && visit, __func__, error)) {
        return false;
    }
    DIR *directory = opendir(path);
    if (!directory) {
        return gait_fail_on_path(path, error);
    }
    for (const struct dirent *entry; (entry = readdir(directory));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            visit(context, entry->d_name);
        }
    }
    closedir(directory);
    return true;
}
