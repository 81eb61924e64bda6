#include "platform/files.h"

#include "platform/problem.h"
#include "platform/windows/wide.h"

enum { TICKS_A_SECOND = 10000000, NANOSECONDS_A_TICK = 100 };
static const int64_t SECONDS_FROM_1601_TO_1970 = 11644473600;

static uint64_t join_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static gait_file_status status_of_disk_file(const BY_HANDLE_FILE_INFORMATION *facts) {
    const bool is_folder = facts->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    const uint64_t saved = join_halves(facts->ftLastWriteTime.dwHighDateTime, facts->ftLastWriteTime.dwLowDateTime);
    return (gait_file_status){
        .kind = is_folder ? GAIT_DIRECTORY : GAIT_FILE,
        .is_regular = !is_folder,
        .size = join_halves(facts->nFileSizeHigh, facts->nFileSizeLow),
        .saved_seconds = (int64_t)(saved / TICKS_A_SECOND) - SECONDS_FROM_1601_TO_1970,
        .saved_nanoseconds = (int64_t)(saved % TICKS_A_SECOND) * NANOSECONDS_A_TICK,
        .volume = facts->dwVolumeSerialNumber,
        .number = join_halves(facts->nFileIndexHigh, facts->nFileIndexLow),
    };
}

gait_file_status gait_status_of_file(const char *path) {
    HANDLE file = path ? gait_open_existing(path, FILE_READ_ATTRIBUTES) : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE) {
        return (gait_file_status){0};
    }
    BY_HANDLE_FILE_INFORMATION facts;
    const bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts);
    CloseHandle(file);
    return is_on_disk ? status_of_disk_file(&facts) : (gait_file_status){.kind = GAIT_FILE};
}

/* The C library's own call would keep an editor from saving over the file meanwhile. */
FILE *gait_open_to_read(const char *path) {
    HANDLE handle = gait_open_existing(path, GENERIC_READ);
    return handle == INVALID_HANDLE_VALUE ? NULL : gait_stream_of(handle, "rb");
}

bool gait_truncate_file(const char *path, uint64_t size, gait_error *error) {
    if (!gait_expect_arguments(path, __func__, error)) {
        return false;
    }
    HANDLE file = gait_open_existing(path, GENERIC_WRITE);
    if (file == INVALID_HANDLE_VALUE) {
        return gait_fail_on_path(path, error);
    }
    const LARGE_INTEGER end = {.QuadPart = (LONGLONG)size};
    const bool ok =
        (SetFilePointerEx(file, end, NULL, FILE_BEGIN) && SetEndOfFile(file)) || gait_fail_on_path(path, error);
    CloseHandle(file);
    return ok;
}

bool gait_real_path(const char *path, gait_file_path *real, gait_error *error) {
    if (!gait_expect_arguments(path && real, __func__, error)) {
        return false;
    }
    HANDLE file = gait_open_existing(path, FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE) {
        return gait_fail_on_path(path, error);
    }
    gait_wide_path wide;
    const DWORD length = GetFinalPathNameByHandleW(file, wide.text, GAIT_WIDE_PATH_LENGTH, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    const bool is_told = length > 0 && length < GAIT_WIDE_PATH_LENGTH; /* some virtual drives do not tell */
    return ((is_told || gait_widen_path(path, &wide)) && gait_narrow_path(wide.text, real)) ||
           gait_fail_on_path(path, error);
}
