#include "platform/own_folder.h"

#include <string.h>

#include "platform/problem.h"
#include "platform/windows/wide.h"

bool gait_own_folder(gait_file_path *folder, gait_error *error) {
    static const wchar_t IN_THIS_MODULE[] = L"";
    HMODULE module;
    gait_file_path path;
    if (!GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                            IN_THIS_MODULE, &module) ||
        !gait_module_path(module, &path)) {
        return gait_fail(error, "cannot tell where Gait's code is: %s", gait_system_problem());
    }
    if (!gait_real_path(path.text, folder, error)) {
        return false;
    }
    char *slash = strrchr(folder->text, '/');
    *(slash ? slash : folder->text) = '\0';
    return true;
}
