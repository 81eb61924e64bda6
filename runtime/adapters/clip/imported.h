/* Clips that assimp reads. */
#pragma once

#include "adapters/clip/clip_file.h"

/* Fills an empty file that has its path, which is of a glTF or FBX file. */
bool gait_import_clips(gait_clip_file *file, gait_error *error);
