/* Takes the place of runtime/adapters/mesh/importer.c, so that a host's linker decides which assimp it gets, and can
 * give it a static one. */
#include "adapters/mesh/importer.h"

#define LINKED(name) name,

gait_assimp_functions gait_assimp = {GAIT_ASSIMP_FUNCTIONS(LINKED)};

bool gait_load_assimp(const char *path, gait_error *error) {
    (void)path;
    (void)error;
    return true;
}
