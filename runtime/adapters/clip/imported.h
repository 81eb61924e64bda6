/* Clips that assimp reads. */
#pragma once

#include "adapters/clip/clip_file.h"

/* Each fills an empty file that has its path. */
bool gait_import_gltf_clips(gait_clip_file *file, gait_error *error);
bool gait_import_fbx_clips(gait_clip_file *file, gait_error *error);
