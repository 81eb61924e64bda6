/* Biovision's BVH. assimp's reader is not used: it makes rotations with libm, whose results differ between CPUs, passes
 * over the position of a joint that has no rotation, and reads on across a row that is too short. */
#pragma once

#include "adapters/clip/clip_file.h"

/* Fills an empty file that has its path. */
bool gait_read_bvh_clip(gait_clip_file *file, gait_error *error);
