#include "platform/problem.h"

#include <errno.h>
#include <string.h>

#include "platform/windows/wide.h"

/* For the usual causes, which then read as they do on other systems. 0 for the rest. */
static int errno_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_DISK_FULL:
        return ENOSPC;
    default:
        return 0;
    }
}

const char *gait_system_problem(void) {
    enum { LONGEST = 200 };
    static _Thread_local char text[3 * LONGEST];
    const DWORD code = GetLastError();
    if (errno_of(code)) {
        return strerror(errno_of(code));
    }
    wchar_t wide[LONGEST];
    DWORD length =
        FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK, NULL,
                       code, 0, wide, LONGEST, NULL);
    while (length > 0 && (wide[length - 1] <= L' ' || wide[length - 1] == L'.')) {
        wide[--length] = L'\0';
    }
    if (length == 0 || !WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, NULL, NULL)) {
        (void)snprintf(text, sizeof text, "error %lu of Windows", code);
    }
    return text;
}

bool gait_fail_on_path(const char *path, gait_error *error) {
    return gait_fail(error, "%s: %s", path, gait_system_problem());
}
