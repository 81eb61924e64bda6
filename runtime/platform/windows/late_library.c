/* A late library with a name is a DLL beside Gait's own code. No other folder is searched, so no stranger of that name
 * is loaded. One without is linked in. */
#include "platform/late_library.h"

#include <stdio.h>
#include <string.h>

#include "platform/own_folder.h"
#include "platform/problem.h"
#include "platform/windows/wide.h"

static HMODULE open_beside(const char *name, gait_error *problem) {
    gait_file_path folder;
    if (!gait_own_folder(&folder, problem)) {
        return NULL;
    }
    char path[sizeof folder.text + MAX_PATH];
    (void)snprintf(path, sizeof path, "%s/%s", folder.text, name);
    gait_wide_path wide;
    HMODULE module =
        gait_widen_path(path, &wide) ? LoadLibraryExW(wide.text, NULL, LOAD_WITH_ALTERED_SEARCH_PATH) : NULL;
    if (!module) {
        gait_fail_on_path(path, problem);
    }
    return module;
}

static bool take_linked(const gait_late_library *library) {
    for (size_t i = 0; i < library->function_count; i++) {
        const gait_late_function *function = &library->functions[i];
        memcpy(function->pointer, &function->linked, sizeof function->linked);
    }
    return true;
}

static bool load(const gait_late_library *library, gait_error *problem) {
    HMODULE module = open_beside(library->soname, problem);
    for (size_t i = 0; module && i < library->function_count; i++) {
        const gait_late_function *function = &library->functions[i];
        const FARPROC address = GetProcAddress(module, function->name);
        if (!address) {
            FreeLibrary(module);
            return gait_fail(problem, "%s has no function %s", library->soname, function->name);
        }
        memcpy(function->pointer, &address, sizeof address);
    }
    return module != NULL;
}

bool gait_load_late_library(gait_late_library *library, gait_error *problem) {
    static SRWLOCK lock = SRWLOCK_INIT;
    AcquireSRWLockExclusive(&lock);
    const bool is_loaded = library->is_loaded || (library->soname ? load(library, problem) : take_linked(library));
    library->is_loaded = is_loaded;
    ReleaseSRWLockExclusive(&lock);
    return is_loaded;
}
