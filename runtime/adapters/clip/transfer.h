/* Carries a clip file from the child process that imported it. */
#pragma once

#include "adapters/clip/clip_file.h"
#include "adapters/common/child_process.h"

void gait_send_clip_file(const gait_clip_file *file, const gait_child *child);
/* Fills an empty file that has its path. */
bool gait_receive_clip_file(gait_clip_file *file, gait_channel *channel, gait_error *error);
