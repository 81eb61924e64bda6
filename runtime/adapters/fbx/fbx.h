/* FBX 7 files, binary or text. Both readers are safe on any bytes; see docs/meshes.md and docs/clips.md. */
#pragma once

#include "adapters/clip/clip_file.h"
#include "adapters/mesh/model.h"

/* Fills a model that has its path, notes, arena and memory. */
bool gait_read_fbx_model(gait_model *model, gait_error *error);
/* Fills an empty file that has its path. It may be left with no clips. */
bool gait_read_fbx_clips(gait_clip_file *file, gait_error *error);
