/* What POSIX leaves to each system. Only for the other POSIX files of this folder. */
#pragma once

#include "gait/system.h"

/* Of the running program, with links resolved. */
bool gait_program_path(gait_file_path *path, gait_error *error);
/* One that starts this very program, even if a build or an upgrade has since replaced its file. */
bool gait_path_to_restart(gait_file_path *path, gait_error *error);
/* This process gets the signal when the one that started it ends. */
void gait_end_with_parent(int signal_number);
