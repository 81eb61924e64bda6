/* The standard streams, and the console that they may go to. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

#include "gait/program.h"
#include "platform/windows/wide.h"

enum { BUFFER_BYTES = 1 << 16 };

static UINT outer_output_page, outer_input_page; /* a console's settings outlive the program */
static bool is_output_a_console;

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
    is_output_a_console = GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode);
    (void)setvbuf(stdout, NULL, _IOFBF, BUFFER_BYTES);
    (void)setvbuf(stderr, NULL, _IOFBF, BUFFER_BYTES);
    allow_escape_codes(STD_OUTPUT_HANDLE);
    prepare_console();
}

bool gait_errors_go_to_terminal(void) {
    return allow_escape_codes(STD_ERROR_HANDLE);
}

/* This C library cannot buffer by lines, and with no buffer it writes byte by byte, which tears UTF-8 apart. So both
 * streams have a buffer, and the linker sends Lua's writes here. */
// NOLINTBEGIN(bugprone-reserved-identifier)
size_t __real_fwrite(const void *items, size_t size, size_t count, FILE *file);

__attribute__((used)) size_t __wrap_fwrite(const void *items, size_t size, size_t count, FILE *file) {
    const size_t written = __real_fwrite(items, size, count, file);
    const bool is_awaited = file == stderr || (file == stdout && is_output_a_console);
    return is_awaited && fflush(file) != 0 ? 0 : written;
}
// NOLINTEND(bugprone-reserved-identifier)
