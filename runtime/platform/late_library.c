#include "platform/late_library.h"

#include <pthread.h>
#include <string.h>

#include "gait/base.h"

#if defined(GAIT_LINKS_ALL_LIBRARIES)

static bool load(const gait_late_library *library, gait_error *problem) {
    (void)problem;
    for (size_t i = 0; i < library->function_count; i++) {
        const gait_late_function *function = &library->functions[i];
        memcpy(function->pointer, &function->linked, sizeof function->linked);
    }
    return true;
}

#else

#include <dlfcn.h>

static bool load(const gait_late_library *library, gait_error *problem) {
    void *handle = dlopen(library->soname, RTLD_LAZY | RTLD_LOCAL);
    if (!handle) {
        return gait_fail(problem, "%s", dlerror());
    }
    for (size_t i = 0; i < library->function_count; i++) {
        const gait_late_function *function = &library->functions[i];
        void *address = dlsym(handle, function->name);
        if (!address) {
            dlclose(handle);
            return gait_fail(problem, "%s has no function %s", library->soname, function->name);
        }
        memcpy(function->pointer, &address, sizeof address);
    }
    return true;
}

#endif

bool gait_load_late_library(gait_late_library *library, gait_error *problem) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const bool is_loaded = library->is_loaded || load(library, problem);
    library->is_loaded = is_loaded;
    pthread_mutex_unlock(&lock);
    return is_loaded;
}
