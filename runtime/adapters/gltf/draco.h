/* KHR_draco_mesh_compression. */
#pragma once

#include "adapters/gltf/primitive.h"

/* By mesh, and then by primitive. Only those with the extension are filled in. */
typedef gait_gltf_geometry **gait_draco_meshes;

/* Decodes the whole file at once, in one run of the program gait-draco. */
gait_draco_meshes gait_gltf_decode_draco(gait_gltf *gltf);
