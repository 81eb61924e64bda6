/* A channel is a pipe each way. Windows cannot wait for a pipe to fill, so all workers also ring one bell. A channel's
 * name is the numbers of the three handles that the worker inherits. */
#include <stdio.h>
#include <stdlib.h>

#include "gait/memory.h"
#include "gait/program.h"
#include "platform/problem.h"
#include "platform/windows/spawn.h"

enum { SILENT_END_MILLISECONDS = 50 }; /* how soon a worker that has died is noticed */

struct gait_process {
    gait_pipe_ends pipes;
    gait_spawned worker;  /* zeros in the worker itself */
    HANDLE starters_bell; /* and NULL in the starter */
};

/* NULL on failure. It lasts as long as the process. */
static HANDLE own_bell(void) {
    static HANDLE bell;
    SECURITY_ATTRIBUTES inheritable = {sizeof inheritable, NULL, TRUE};
    bell = bell ? bell : CreateEventW(&inheritable, FALSE, FALSE, NULL);
    return bell;
}

static bool spawn(gait_process *process, gait_pipe_ends theirs) {
    gait_file_path program;
    char channel[48];
    (void)snprintf(channel, sizeof channel, "%lu,%lu,%lu", HandleToULong(theirs.incoming),
                   HandleToULong(theirs.outgoing), HandleToULong(own_bell()));
    const char *const words[] = {program.text, GAIT_WORKER_OPTION, channel, NULL};
    const gait_spawn_def def = {words, .others = {theirs.incoming, theirs.outgoing, own_bell()}};
    (void)fflush(NULL); /* so that it comes before what the worker writes */
    return own_bell() && gait_module_path(NULL, &program) && gait_spawn_on_own_streams(def, &process->worker);
}

gait_process *gait_start_worker(gait_error *error) {
    gait_process *process = gait_allocate(NULL, 1, sizeof *process);
    if (!process) {
        gait_fail_memory(error);
        return NULL;
    }
    gait_pipe_ends theirs;
    const bool ok = gait_open_pipes(&process->pipes, &theirs) && spawn(process, theirs);
    gait_close_pipes(theirs);
    if (!ok) {
        gait_fail(error, "cannot start a worker: %s", gait_system_problem());
        gait_process_destroy(process);
        return NULL;
    }
    return process;
}

static HANDLE read_handle(const char **name) {
    char *end;
    const unsigned long number = strtoul(*name, &end, 10);
    *name = end + (*end == ',');
    return ULongToHandle(number);
}

gait_process *gait_join_starter(const char *channel, gait_error *error) {
    if (!gait_expect_arguments(channel, __func__, error)) {
        return NULL;
    }
    gait_process joined = {0};
    joined.pipes.incoming = read_handle(&channel);
    joined.pipes.outgoing = read_handle(&channel);
    joined.starters_bell = read_handle(&channel);
    if (GetFileType(joined.pipes.incoming) != FILE_TYPE_PIPE || GetFileType(joined.pipes.outgoing) != FILE_TYPE_PIPE) {
        gait_fail(error, GAIT_WORKER_OPTION " is only for Gait itself to give");
        return NULL;
    }
    gait_process *process = gait_allocate(NULL, 1, sizeof *process);
    if (!process) {
        gait_fail_memory(error);
        return NULL;
    }
    *process = joined;
    return process;
}

void gait_process_destroy(gait_process *process) {
    if (!process) {
        return;
    }
    if (process->worker.process) {
        TerminateProcess(process->worker.process, EXIT_FAILURE);
        gait_await_spawned(process->worker);
    }
    gait_close_pipes(process->pipes);
    gait_free(NULL, process);
}

static bool fail_as_gone(gait_error *error) {
    return gait_fail(error, "the other end of a worker's channel is gone");
}

bool gait_process_send(gait_process *process, const void *bytes, size_t size, gait_error *error) {
    if (!gait_expect_arguments(process && bytes, __func__, error)) {
        return false;
    }
    const bool ok = gait_send_all(process->pipes, bytes, size) || fail_as_gone(error);
    if (process->starters_bell) {
        SetEvent(process->starters_bell);
    }
    return ok;
}

bool gait_process_receive(gait_process *process, void *bytes, size_t size, gait_error *error) {
    return gait_expect_arguments(process && bytes, __func__, error) &&
           (gait_receive_all(process->pipes, bytes, size) || fail_as_gone(error));
}

static bool has_sent_or_is_gone(const gait_process *process) {
    DWORD waiting;
    return !PeekNamedPipe(process->pipes.incoming, NULL, 0, NULL, &waiting, NULL) || waiting > 0;
}

bool gait_wait_for_processes(gait_process *const *processes, uint32_t count, uint32_t *ready, gait_error *error) {
    if (!gait_expect_arguments(processes && ready, __func__, error)) {
        return false;
    }
    if (count < 1 || count > GAIT_MAX_PROCESSES) {
        return gait_fail(error, "cannot wait for %u workers; the range is 1 to %d", count, GAIT_MAX_PROCESSES);
    }
    do {
        for (*ready = 0; *ready < count; ++*ready) {
            if (!gait_expect_arguments(processes[*ready], __func__, error)) {
                return false;
            }
            if (has_sent_or_is_gone(processes[*ready])) {
                return true;
            }
        }
    } while (WaitForSingleObject(own_bell(), SILENT_END_MILLISECONDS) != WAIT_FAILED);
    return gait_fail(error, "cannot wait for the workers: %s", gait_system_problem());
}
