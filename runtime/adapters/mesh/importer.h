/* The functions of assimp that Gait calls. The programs load it on first use, in importer.c; libgait-lua links it as
 * usual, in bindings/public/importer.c. */
#pragma once

#include <assimp/cimport.h>

#include "adapters/common/late_library.h"

#define GAIT_ASSIMP_FUNCTIONS(X) X(aiImportFileEx) X(aiGetErrorString)

typedef struct gait_assimp_functions {
    GAIT_ASSIMP_FUNCTIONS(GAIT_FUNCTION_POINTER)
} gait_assimp_functions;

/* Set once gait_load_assimp has succeeded. */
extern gait_assimp_functions gait_assimp;

/* Call it before starting the child that reads `path`: a child must not load libraries, since another thread may have
 * held the loader's lock. */
bool gait_load_assimp(const char *path, gait_error *error);
