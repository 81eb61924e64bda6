#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "gait/program.h"
#include "platform/problem.h"
#include "platform/program/self.h"

/* They are that way already. */
void gait_prepare_streams(void) {
}

bool gait_program_folder(gait_file_path *folder, gait_error *error) {
    if (!gait_expect_arguments(folder, __func__, error) || !gait_program_path(folder, error)) {
        return false;
    }
    *strrchr(folder->text, '/') = '\0';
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

bool gait_may_have_display(void) {
#if defined(__APPLE__)
    return true;
#else
    return getenv("DISPLAY") || getenv("WAYLAND_DISPLAY") || getenv("SDL_VIDEODRIVER");
#endif
}

bool gait_remove_path(const char *path, gait_error *error) {
    return gait_expect_arguments(path, __func__, error) && (remove(path) == 0 || gait_fail_on_path(path, error));
}
