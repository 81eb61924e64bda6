/* What takes over the whole process: it copies or replaces it, or handles its signals. So only Gait's own programs hold
 * these functions, and call them from their main thread. No library exports them, and this header is not installed. */
#ifndef GAIT_PROGRAM_H
#define GAIT_PROGRAM_H

#include "gait/system.h"

#ifdef __cplusplus
extern "C" {
#endif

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
/* In place of releasing: a request that was noted then does what it would have done at once. */
void gait_obey_stop_request(void);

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

/* Processes: copies of this one, which start with all that it has loaded. -------------------------------------------*/

#define GAIT_MAX_PROCESSES 256

/* One end of the channel between a process and its copy. */
typedef struct gait_process gait_process;

/* Returns twice, in this process and in the copy, which ends when this process does. */
gait_process *gait_process_create(bool *is_copy, gait_error *error);
/* In the original, kills the copy and waits for it. In the copy, ends it at once, flushing and closing nothing: the
 * open files are the original's. */
void gait_process_destroy(gait_process *process);
/* These two wait until all the bytes have passed, and fail when the other end is gone. */
bool gait_process_send(gait_process *process, const void *bytes, size_t size, gait_error *error);
bool gait_process_receive(gait_process *process, void *bytes, size_t size, gait_error *error);
/* Waits until one has sent something or is gone, and gives its index. */
bool gait_wait_for_processes(gait_process *const *processs, uint32_t count, uint32_t *ready, gait_error *error);

#ifdef __cplusplus
}
#endif

#endif
