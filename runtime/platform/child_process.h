/* Runs a decoder in a copy of this process, where a crash, an endless loop or a huge allocation harms nothing. */
#pragma once

#include <sys/resource.h>

#include "gait.h"

/* The child, as it sees itself. */
typedef struct gait_child {
    int socket;
    size_t inherited_bytes, input_bytes;
    rlim_t outer_memory_limit, outer_time_limit;
} gait_child;

/* The parent's end. */
typedef struct gait_channel {
    int socket;
    bool is_broken; /* what came was cut short, or made no sense */
} gait_channel;

typedef struct gait_child_job {
    const char *path; /* for messages */
    void *context;
    /* These two run in the child, and must not use the host's allocator: another thread may have held its lock. */
    bool (*read)(void *context, gait_child *child, gait_error *error);
    void (*send)(void *context, const gait_child *child);
    /* Runs in the parent. A damaged file may have corrupted the child, so it must check what it gets. When it breaks
     * the channel, it need not fill the error. */
    bool (*receive)(void *context, gait_channel *channel, gait_error *error);
} gait_child_job;

/* The child prints nothing, leaves no core file, and has ended when this returns. */
bool gait_run_in_child(const gait_child_job *job, gait_error *error);

/* Widens the child's limits on memory and time, for this many more bytes of input. */
void gait_allow_for_input(gait_child *child, size_t bytes);
void gait_send(const gait_child *child, const void *bytes, size_t size);

bool gait_receive(gait_channel *channel, void *bytes, size_t size);
/* Breaks the channel unless the condition holds, and returns the condition. */
bool gait_expect_sound(gait_channel *channel, bool condition);
