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
/* From the root, with links resolved. The file must exist. */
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

/* What follows takes over the whole process: it copies or replaces it, or handles its signals. So only Gait's own
 * programs hold these functions, and call them from their main thread. libgait leaves them out. */

/* The running program -----------------------------------------------------------------------------------------------*/

/* With links resolved, and no separator at the end. */
bool gait_program_folder(gait_file_path *folder, gait_error *error);
/* Becomes the program whose path is the first of `words`, which end with NULL. It returns only when that fails. */
bool gait_replace_program(const char *const *words, gait_error *error);
bool gait_errors_go_to_terminal(void);

/* From now on, passing the system's limit on the size of a file is an error like a full disk. */
void gait_survive_file_size_limit(void);

/* Between these two, the first interrupt or request to terminate is only noted. A second ends the program. */
void gait_catch_stop_request(void);
void gait_release_stop_request(void);
bool gait_is_stop_requested(void);

/* Drafts: files that take their names only once they are whole and on the disk. A message gives just the cause. -----*/

typedef struct gait_draft gait_draft;

gait_draft *gait_draft_create(const char *path, gait_error *error);
/* Removes the file unless it was published. So does a signal that ends the program. */
void gait_draft_destroy(gait_draft *draft);
/* A failure shows when the draft is published. */
void gait_draft_write(gait_draft *draft, const void *bytes, size_t size);
/* Where it is meanwhile. NULL for a device or a pipe, which is written directly. */
const char *gait_draft_partial_path(const gait_draft *draft);
/* Without `may_replace` it fails if anything has the name, even a broken link. Then the draft can only be destroyed. */
bool gait_draft_publish(gait_draft *draft, bool may_replace, gait_error *error);

/* Workers: copies of this process, which start with all that it has loaded. -----------------------------------------*/

#define GAIT_MAX_WORKERS 256

/* One end of the channel between a process and its copy. */
typedef struct gait_worker gait_worker;

/* Returns twice, in this process and in the copy, which ends when this process does. */
gait_worker *gait_worker_create(bool *is_copy, gait_error *error);
/* In the original, kills the copy and waits for it. In the copy, ends it at once, flushing and closing nothing: the
 * open files are the original's. */
void gait_worker_destroy(gait_worker *worker);
/* These two wait until all the bytes have passed, and fail when the other end is gone. */
bool gait_worker_send(gait_worker *worker, const void *bytes, size_t size, gait_error *error);
bool gait_worker_receive(gait_worker *worker, void *bytes, size_t size, gait_error *error);
/* Waits until one has sent something or is gone, and gives its index. */
bool gait_wait_for_workers(gait_worker *const *workers, uint32_t count, uint32_t *ready, gait_error *error);

#ifdef __cplusplus
}
#endif

#endif
