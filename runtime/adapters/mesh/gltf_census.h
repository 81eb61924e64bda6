/* A small glTF file can declare, or make by instances, far more than assimp could hold. This counts first. */
#pragma once

#include "gait.h"

/* Fails when the scene of this JSON text is past the limits on triangles or nesting, or has a cycle. Whatever else is
 * wrong with it is left for assimp to find. */
bool gait_check_gltf_size(const char *path, const char *json, gait_error *error);
