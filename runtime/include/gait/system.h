/* The operating system, behind calls that are the same on every one. Nothing in a tick's result depends on them.
 * Errors and ownership are as in gait.h. */
#ifndef GAIT_SYSTEM_H
#define GAIT_SYSTEM_H

#include "gait.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Time and cores ----------------------------------------------------------------------------------------------------*/

/* From an arbitrary start. It never goes back. */
double gait_clock_seconds(void);
/* A signal may cut it short. */
void gait_sleep(uint32_t milliseconds);
/* At least 1. */
uint32_t gait_core_count(void);

/* Files and folders. An error's message starts with the path. -------------------------------------------------------*/

/* Paths are UTF-8. These are the characters that end a folder's name: "/", and on Windows a backslash too. */
const char *gait_path_separators(void);
/* How many bytes come before the first name: those of "/", or on Windows of "C:/", "C:" or "//server/share/" too.
 * 0 for a path that starts from the working folder. */
size_t gait_path_root_length(const char *path);

#define GAIT_MAX_SCRIPT_BYTES ((size_t)4 << 20)
#define GAIT_MAX_LEVEL_BYTES ((size_t)1 << 30)

typedef enum gait_file_kind { GAIT_NO_FILE, GAIT_FILE, GAIT_DIRECTORY } gait_file_kind;

typedef struct gait_file_status {
    gait_file_kind kind;
    bool is_regular; /* not a folder, a device or a pipe */
    uint64_t size;   /* bytes */
    int64_t saved_seconds, saved_nanoseconds;
    uint64_t volume, number; /* together, the same for every path and link to one file */
} gait_file_status;

typedef struct gait_file_path {
    char text[4096];
} gait_file_path;

/* Follows links. All zeros, and so GAIT_NO_FILE, when there is nothing to be found. */
gait_file_status gait_status_of_file(const char *path);
/* The whole of a regular file of at most `limit` bytes, plus a terminating zero. Free it with the allocator. */
char *gait_read_file(const gait_allocator *allocator, const char *path, size_t limit, size_t *size, gait_error *error);
/* Keeps the first `size` bytes. */
bool gait_truncate_file(const char *path, uint64_t size, gait_error *error);
/* From the root, with links resolved and "/" between the names. The file must exist. */
bool gait_real_path(const char *path, gait_file_path *real, gait_error *error);

/* Its parent must exist, and it must not. */
bool gait_make_directory(const char *path, gait_error *error);
/* Gives `visit` each name but "." and "..", in no particular order. */
bool gait_list_directory(const char *path, void (*visit)(void *context, const char *name), void *context,
                         gait_error *error);

/* Locales: a host's own would change how text is ordered and how numbers are written. -------------------------------*/

typedef struct gait_locale gait_locale;

gait_locale *gait_c_locale_create(gait_error *error);
void gait_c_locale_destroy(gait_locale *locale);
/* For the calling thread alone. Returns the locale that it had, to be given back later. NULL changes nothing. */
gait_locale *gait_use_locale(gait_locale *locale);

#ifdef __cplusplus
}
#endif

#endif
