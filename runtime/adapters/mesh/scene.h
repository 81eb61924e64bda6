/* Opening a file with assimp, for meshes and clips alike. */
#pragma once

#include <assimp/scene.h>

#include "adapters/common/child_process.h"

typedef bool gait_gltf_check(void *context, const char *json, gait_error *error);

/* The scene is as the file has it, with no post-processing. It lasts as long as the child. An error names the file.
 * `check_gltf` sees the JSON of a glTF file before assimp does. The parent must have called gait_load_assimp. */
const struct aiScene *gait_open_scene(gait_child *child, const char *path, gait_gltf_check *check_gltf, void *context,
                                      gait_error *error);

/* Whether the path ends in `extension`, such as ".obj", in any letter case. */
bool gait_has_extension(const char *path, const char *extension);
