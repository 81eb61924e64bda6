#include "platform/own_folder.h"

#include <dlfcn.h>
#include <string.h>

bool gait_own_folder(gait_file_path *folder, gait_error *error) {
    static const char IN_THIS_FILE = 0;
    Dl_info image;
    if (!dladdr(&IN_THIS_FILE, &image)) {
        return gait_fail(error, "cannot tell where Gait's code is");
    }
    if (!gait_real_path(image.dli_fname, folder, error)) {
        return false;
    }
    *strrchr(folder->text, '/') = '\0';
    return true;
}
