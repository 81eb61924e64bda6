#include <string.h>
#include <unistd.h>

#include "gait/program.h"
#include "platform/problem.h"

bool gait_program_folder(gait_file_path *folder, gait_error *error) {
    if (!gait_expect_arguments(folder, __func__, error)) {
        return false;
    }
    *folder = (gait_file_path){0};
    const bool is_told = readlink("/proc/self/exe", folder->text, sizeof folder->text - 1) > 0;
    char *slash = is_told ? strrchr(folder->text, '/') : NULL;
    if (!slash) {
        return gait_fail(error, "cannot tell where this program is");
    }
    *slash = '\0';
    return true;
}

bool gait_replace_program(const char *const *words, gait_error *error) {
    if (!gait_expect_arguments(words && words[0], __func__, error)) {
        return false;
    }
    execv(words[0], (char *const *)words);
    return gait_fail_on_path(words[0], error);
}

bool gait_errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO);
}
