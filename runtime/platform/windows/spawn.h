/* Starting a program, and pipes to it. When these fail, gait_system_problem tells why. */
#pragma once

#include "platform/windows/wide.h"

enum { GAIT_MOST_OTHER_HANDLES = 3 };
/* The exit status of a program that gait_set_allowance has ended. */
enum { GAIT_STATUS_OUT_OF_TIME = ERROR_TIMEOUT };

typedef struct gait_spawn_def {
    const char *const *words; /* the program's whole path, its arguments, and NULL */
    /* It inherits these and no others. Each must be inheritable, or else NULL. */
    HANDLE input, output, errors, others[GAIT_MOST_OTHER_HANDLES];
    bool is_isolated; /* with no console, and so no Ctrl+C, and none of the environment */
} gait_spawn_def;

/* The program is in a job, so it ends when this process does, however that ends. */
typedef struct gait_spawned {
    HANDLE process, job;
} gait_spawned;

bool gait_spawn(const gait_spawn_def *def, gait_spawned *spawned);
/* The same, with this process's standard streams in place of those in `def`. */
bool gait_spawn_on_own_streams(gait_spawn_def def, gait_spawned *spawned);
/* Waits until it has ended, closes it, and gives its exit status. */
DWORD gait_await_spawned(gait_spawned spawned);

/* A pipe each way. */
typedef struct gait_pipe_ends {
    HANDLE incoming, outgoing;
} gait_pipe_ends;

/* Only `theirs` can be inherited. Close both, even on failure. */
bool gait_open_pipes(gait_pipe_ends *ours, gait_pipe_ends *theirs);
/* Leaves the last problem as it is. */
void gait_close_pipes(gait_pipe_ends ends);
/* Both return false when the other end is gone. */
bool gait_send_all(gait_pipe_ends ends, const void *bytes, size_t size);
bool gait_receive_all(gait_pipe_ends ends, void *bytes, size_t size);
