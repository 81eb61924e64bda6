/* Runs another of Gait's programs, and talks to it through its input and output. The host is not copied, and none of
 * its signal handlers is changed. The child gets none of its files, environment or signal settings. */
#pragma once

#include "gait/base.h"

typedef struct gait_child gait_child;

/* The program lies in the folder of the file that holds this code: the shared library, or else the running program.
 * The allocator must outlive the child. */
gait_child *gait_start_child(const gait_allocator *allocator, const char *name, gait_error *error);
const char *gait_child_path(const gait_child *child);

/* These wait until all the bytes have passed, and return false when the child is gone. */
bool gait_send_to_child(gait_child *child, const void *bytes, size_t size);
bool gait_receive_from_child(gait_child *child, void *bytes, size_t size);

/* Closes its input and output, waits until it has ended, and frees it. Returns whether it ran out of time, which stays
 * unknown, and so false, if the host ignores its children or has waited for this one itself. */
bool gait_finish_child(gait_child *child);
