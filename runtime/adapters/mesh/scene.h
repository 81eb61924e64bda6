/* Opening a file with assimp, for meshes and clips alike. */
#pragma once

#include <assimp/scene.h>

#include "gait.h"

/* The scene is as the file has it, with no post-processing. An error names the file. assimp keeps its last error in a
 * global and has its own allocator, so call this from one thread at a time. Release the result with aiReleaseImport. */
const struct aiScene *gait_open_scene(const gait_allocator *allocator, const char *path, gait_error *error);

/* Whether the path ends in `extension`, such as ".obj", in any letter case. */
bool gait_has_extension(const char *path, const char *extension);
