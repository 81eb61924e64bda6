#include "platform/program/self.h"

bool gait_program_path(gait_file_path *path, gait_error *error) {
    (void)path;
    return gait_fail(error, "in WebAssembly this program is no file");
}
