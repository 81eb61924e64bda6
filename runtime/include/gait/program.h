/* What takes over the whole process: its streams, its signals and its workers. So only Gait's own programs hold these
 * functions, and call them from their main thread. No library exports them, and this header is not installed. */
#ifndef GAIT_PROGRAM_H
#define GAIT_PROGRAM_H

#include "gait/system.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The running program -----------------------------------------------------------------------------------------------*/

/* Call it first. The standard streams then carry bytes as they are, and a console takes UTF-8 and escape codes. */
void gait_prepare_streams(void);
/* With links resolved, and no separator at the end. */
bool gait_program_folder(gait_file_path *folder, gait_error *error);
/* Becomes the program whose path is the first of `words`, which end with NULL, or where that cannot be, runs
 * it and ends as it does. It returns only when that fails. */
bool gait_replace_program(const char *const *words, gait_error *error);
bool gait_errors_go_to_terminal(void);
/* False when it is plain that no window can open. */
bool gait_may_have_display(void);
/* Of a file or an empty folder. */
bool gait_remove_path(const char *path, gait_error *error);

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
/* Without `may_replace` it fails if anything has the name, even a broken link. Then the draft can only be destroyed. */
bool gait_draft_publish(gait_draft *draft, bool may_replace, gait_error *error);

/* Workers: this program, started again with the same folder, environment and standard streams. ----------------------*/

#define GAIT_MAX_PROCESSES 256
#define GAIT_WORKER_OPTION "--worker"

/* One end of the channel between a process and its worker. */
typedef struct gait_process gait_process;

/* The worker's arguments are GAIT_WORKER_OPTION and the name of its channel. */
gait_process *gait_start_worker(gait_error *error);
/* In the worker, which from then on ends when its starter does. */
gait_process *gait_join_starter(const char *channel, gait_error *error);
/* In the starter, it also kills the worker and waits for it. */
void gait_process_destroy(gait_process *process);
/* These two wait until all the bytes have passed, and fail when the other end is gone. */
bool gait_process_send(gait_process *process, const void *bytes, size_t size, gait_error *error);
bool gait_process_receive(gait_process *process, void *bytes, size_t size, gait_error *error);
/* Waits until one has sent something or is gone, and gives its index. */
bool gait_wait_for_processes(gait_process *const *processes, uint32_t count, uint32_t *ready, gait_error *error);

#ifdef __cplusplus
}
#endif

#endif
