/* The kernel's list of mappings gives whole paths. The loader's are as they were typed, and empty for the program. */
#include "platform/own_folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/problem.h"

static const char MAPPINGS[] = "/proc/self/maps";

/* A line is "START-END", in hexadecimal, then a few words with no slash, then the path. */
static bool read_folder_if_it_holds(const char *line, const void *address, gait_file_path *folder) {
    char *rest;
    const uintptr_t start = strtoull(line, &rest, 16), end = *rest == '-' ? strtoull(rest + 1, NULL, 16) : 0;
    const char *path = strchr(line, '/');
    if (!path || (uintptr_t)address < start || (uintptr_t)address >= end) {
        return false;
    }
    (void)snprintf(folder->text, sizeof folder->text, "%.*s", (int)(strrchr(path, '/') - path), path);
    return true;
}

bool gait_own_folder(gait_file_path *folder, gait_error *error) {
    FILE *file = fopen(MAPPINGS, "re");
    if (!file) {
        return gait_fail_on_path(MAPPINGS, error);
    }
    char line[sizeof folder->text + 128];
    bool is_found = false;
    while (!is_found && fgets(line, sizeof line, file)) {
        is_found = read_folder_if_it_holds(line, MAPPINGS, folder);
    }
    (void)fclose(file);
    return is_found || gait_fail(error, "%s: it does not tell where Gait's code is", MAPPINGS);
}
