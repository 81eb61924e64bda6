/* Windows, whose calls take UTF-16. Using those, the libraries do not depend on the code page of their host. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <stdio.h>
#include <windows.h>

#include "gait/system.h"

enum { GAIT_WIDE_PATH_LENGTH = sizeof(gait_file_path) };

typedef struct gait_wide_path {
    wchar_t text[GAIT_WIDE_PATH_LENGTH];
} gait_wide_path;

/* When these fail, gait_system_problem tells why. */

/* From the root, and marked as long where it is near the old limit of 260 characters. */
bool gait_widen_path(const char *path, gait_wide_path *wide);
/* With slashes, and without that mark. */
bool gait_narrow_path(const wchar_t *wide, gait_file_path *path);
/* Of a program or a DLL; NULL is the running program. */
bool gait_module_path(HMODULE module, gait_file_path *path);
/* Opens what is there, folders too, and keeps nobody else out. */
HANDLE gait_open_existing(const char *path, DWORD access);
/* It takes the handle over, even on failure. */
FILE *gait_stream_of(HANDLE handle, const char *mode);
