#include "platform/windows/wide.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

static const wchar_t LONG_MARK[] = L"\\\\?\\", LONG_SHARE_MARK[] = L"\\\\?\\UNC\\";
enum { MARK_LENGTH = 4, SHARE_MARK_LENGTH = 8, LONGEST_UNMARKED = MAX_PATH - 20 }; /* leaves room for a name in it */

static bool fail_as_too_long(void) {
    SetLastError(ERROR_FILENAME_EXCED_RANGE);
    return false;
}

static void mark_as_long(wchar_t *path) {
    const bool is_share = path[0] == L'\\';
    if (is_share && (path[2] == L'?' || path[2] == L'.')) {
        return;
    }
    const wchar_t *rest = is_share ? path + 2 : path;
    const size_t length = is_share ? SHARE_MARK_LENGTH : MARK_LENGTH;
    wmemmove(path + length, rest, wcslen(rest) + 1);
    wmemcpy(path, is_share ? LONG_SHARE_MARK : LONG_MARK, length);
}

bool gait_widen_path(const char *path, gait_wide_path *wide) {
    enum { ROOM = GAIT_WIDE_PATH_LENGTH - SHARE_MARK_LENGTH };
    gait_wide_path given;
    if (!*path) {
        SetLastError(ERROR_FILE_NOT_FOUND);
        return false;
    }
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given.text, ROOM)) {
        return GetLastError() == ERROR_INSUFFICIENT_BUFFER && fail_as_too_long();
    }
    const DWORD length = GetFullPathNameW(given.text, ROOM, wide->text, NULL);
    if (length >= ROOM) {
        return fail_as_too_long();
    }
    if (length > LONGEST_UNMARKED) {
        mark_as_long(wide->text);
    }
    return length > 0;
}

bool gait_narrow_path(const wchar_t *wide, gait_file_path *path) {
    size_t start = 0;
    if (wcsncmp(wide, LONG_SHARE_MARK, SHARE_MARK_LENGTH) == 0) {
        wide += SHARE_MARK_LENGTH - 1;
        path->text[start++] = '/';
    } else if (wcsncmp(wide, LONG_MARK, MARK_LENGTH) == 0 && wide[MARK_LENGTH] && wide[MARK_LENGTH + 1] == L':') {
        wide += MARK_LENGTH;
    }
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path->text + start, (int)(sizeof path->text - start), NULL, NULL)) {
        return fail_as_too_long();
    }
    for (char *backslash = path->text; (backslash = strchr(backslash, '\\'));) {
        *backslash = '/';
    }
    return true;
}

bool gait_module_path(HMODULE module, gait_file_path *path) {
    gait_wide_path wide;
    const DWORD length = GetModuleFileNameW(module, wide.text, GAIT_WIDE_PATH_LENGTH);
    return length > 0 && length < GAIT_WIDE_PATH_LENGTH && gait_narrow_path(wide.text, path);
}

HANDLE gait_open_existing(const char *path, DWORD access) {
    gait_wide_path wide;
    return gait_widen_path(path, &wide)
               ? CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                             OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL)
               : INVALID_HANDLE_VALUE;
}

FILE *gait_stream_of(HANDLE handle, const char *mode) {
    const int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (descriptor < 0) {
        CloseHandle(handle);
    } else if (!file) {
        _close(descriptor);
    }
    SetLastError(file ? ERROR_SUCCESS : ERROR_TOO_MANY_OPEN_FILES);
    return file;
}
