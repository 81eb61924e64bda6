#include <stdio.h>
#include <stdlib.h>

#include "gait/memory.h"
#include "gait/program.h"
#include "platform/own_folder.h"
#include "platform/problem.h"
#include "platform/windows/spawn.h"

bool gait_program_folder(gait_file_path *folder, gait_error *error) {
    return gait_expect_arguments(folder, __func__, error) && gait_own_folder(folder, error);
}

static BOOL WINAPI leave_to_successor(DWORD event) {
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

bool gait_replace_program(const char *const *words, gait_error *error) {
    if (!gait_expect_arguments(words && words[0], __func__, error)) {
        return false;
    }
    size_t count = 0;
    while (words[count++]) {
    }
    const char **named = (const char **)gait_allocate(NULL, count, sizeof *named);
    if (!named) {
        return gait_fail_memory(error);
    }
    char program[sizeof(gait_file_path) + sizeof ".exe"];
    (void)snprintf(program, sizeof program, "%s.exe", words[0]);
    for (size_t i = 0; i < count; i++) {
        named[i] = i == 0 ? program : words[i];
    }
    gait_spawned successor;
    const bool is_started =
        gait_spawn_on_own_streams((gait_spawn_def){.words = named}, &successor) || gait_fail_on_path(program, error);
    gait_free(NULL, (void *)named);
    if (is_started) {
        SetConsoleCtrlHandler(leave_to_successor, TRUE);
        exit((int)gait_await_spawned(successor));
    }
    return false;
}

bool gait_may_have_display(void) {
    return true;
}

bool gait_remove_path(const char *path, gait_error *error) {
    if (!gait_expect_arguments(path, __func__, error)) {
        return false;
    }
    const bool is_folder = gait_status_of_file(path).kind == GAIT_DIRECTORY;
    gait_wide_path wide;
    return (gait_widen_path(path, &wide) && (is_folder ? RemoveDirectoryW(wide.text) : DeleteFileW(wide.text))) ||
           gait_fail_on_path(path, error);
}
