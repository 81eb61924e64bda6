#pragma once

#include "gait/system.h"

/* The folder of the shared library or program that holds this code, with links resolved and no separator at the end. */
bool gait_own_folder(gait_file_path *folder, gait_error *error);
