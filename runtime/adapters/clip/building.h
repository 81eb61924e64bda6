/* What the readers of each format share to fill a gait_clip_file. */
#pragma once

#include "adapters/clip/clip_file.h"

/* Copies the name. Fails past the limits on the number and the nesting of bones. */
bool gait_add_bone(gait_clip_file *file, gait_bone bone, gait_error *error);
/* Call once all bones are added. The result is valid until the next call. */
gait_clip *gait_add_clip(gait_clip_file *file, const char *name, gait_error *error);
/* Fails past the limit on the keys of a whole file. */
bool gait_check_key_count(const char *path, size_t count, gait_error *error);
/* Makes room for the keys, for the caller to fill. */
gait_curve *gait_add_curve(gait_clip_file *file, gait_clip *clip, int32_t bone, gait_curve_kind kind,
                           uint32_t key_count, gait_error *error);
/* Checks the keys and finds the clip's start and end. */
bool gait_finish_clip(const gait_clip_file *file, gait_clip *clip, gait_error *error);
