#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

#include "gait/memory.h"
#include "gait/program.h"
#include "platform/own_folder.h"
#include "platform/problem.h"
#include "platform/windows/spawn.h"

/* The console, whose settings outlive a program ---------------------------------------------------------------------*/

static UINT outer_output_page, outer_input_page;

static void restore_console(void) {
    if (outer_output_page && outer_output_page != CP_UTF8) {
        (void)fflush(stdout);
        SetConsoleOutputCP(outer_output_page);
    }
    if (outer_input_page && outer_input_page != CP_UTF8) {
        SetConsoleCP(outer_input_page);
    }
}

static BOOL WINAPI restore_console_and_end(DWORD event) {
    (void)event;
    SetConsoleOutputCP(outer_output_page);
    SetConsoleCP(outer_input_page);
    return FALSE;
}

/* Returns whether the stream is a console that takes them. */
static bool allow_escape_codes(DWORD stream) {
    HANDLE handle = GetStdHandle(stream);
    DWORD mode;
    return GetConsoleMode(handle, &mode) &&
           SetConsoleMode(handle, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static void prepare_console(void) {
    outer_output_page = GetConsoleOutputCP();
    outer_input_page = GetConsoleCP();
    if (outer_output_page == 0 || (outer_output_page == CP_UTF8 && outer_input_page == CP_UTF8)) {
        return; /* there is none, or it needs nothing, as a worker's */
    }
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCP(CP_UTF8);
    (void)atexit(restore_console);
    SetConsoleCtrlHandler(restore_console_and_end, TRUE);
}

void gait_prepare_streams(void) {
    DWORD mode;
    if (!GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode)) { /* where Ctrl+Z should still end the input */
        _setmode(_fileno(stdin), _O_BINARY);
    }
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    (void)setvbuf(stderr, NULL, _IONBF, 0); /* to a file or a pipe, this C library would hold errors back */
    allow_escape_codes(STD_OUTPUT_HANDLE);
    prepare_console();
}

bool gait_errors_go_to_terminal(void) {
    return allow_escape_codes(STD_ERROR_HANDLE);
}

/* The program -------------------------------------------------------------------------------------------------------*/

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
