#include "adapters/mesh/importer.h"

#include "core/error.h"
#include "core/memory.h"

gait_assimp_functions gait_assimp;

#define LISTED(name) {#name, &gait_assimp.name},

bool gait_load_assimp(const char *path, gait_error *error) {
    static const gait_late_function FUNCTIONS[] = {GAIT_ASSIMP_FUNCTIONS(LISTED)};
    static gait_late_library library = {gait_assimp_soname, FUNCTIONS, GAIT_COUNT_OF(FUNCTIONS), false};
    gait_error problem;
    return gait_load_late_library(&library, &problem) ||
           gait_fail(error, "%s: reading this file needs the library assimp, which cannot be loaded: %s", path,
                     problem.message);
}
