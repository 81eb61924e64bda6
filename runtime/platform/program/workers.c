/* A worker is forked, since its work is a closure over the levels and scripts that the command has already loaded. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gait/memory.h"
#include "gait/program.h"
#include "platform/posix_channel.h"
#include "platform/problem.h"

struct gait_process {
    int socket;
    pid_t copy; /* 0 in the copy itself */
};

/* However the parent ends. SIGTERM lets a worker remove its own drafts first. */
static void end_with_parent(pid_t parent) {
    sigset_t ending;
    sigemptyset(&ending);
    sigaddset(&ending, SIGTERM);
    sigprocmask(SIG_UNBLOCK, &ending, NULL);
    (void)signal(SIGTERM, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent) {
        _exit(0);
    }
}

static bool fail_to_start(int cause, gait_error *error) {
    return gait_fail(error, "cannot start a worker: %s", strerror(cause));
}

static bool copy_process(gait_process *worker, gait_error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return fail_to_start(errno, error);
    }
    (void)fflush(NULL); /* or both processes would write what is buffered */
    const pid_t parent = getpid(), child = fork();
    const int cause = errno, kept = child == 0;
    close(ends[!kept]);
    if (child < 0) {
        close(ends[kept]);
        return fail_to_start(cause, error);
    }
    if (child == 0) {
        end_with_parent(parent);
    }
    *worker = (gait_process){ends[kept], child};
    return true;
}

gait_process *gait_process_create(bool *is_copy, gait_error *error) {
    if (!gait_expect_arguments(is_copy, __func__, error)) {
        return NULL;
    }
    gait_process *worker = gait_allocate(NULL, 1, sizeof *worker);
    if (!worker) {
        gait_fail_memory(error);
        return NULL;
    }
    if (!copy_process(worker, error)) {
        gait_free(NULL, worker);
        return NULL;
    }
    *is_copy = worker->copy == 0;
    return worker;
}

void gait_process_destroy(gait_process *process) {
    if (!process) {
        return;
    }
    if (process->copy == 0) {
        _exit(0);
    }
    kill(process->copy, SIGKILL);
    close(process->socket);
    waitpid(process->copy, NULL, 0);
    gait_free(NULL, process);
}

static bool fail_as_gone(gait_error *error) {
    return gait_fail(error, "the other end of a worker's channel is gone");
}

bool gait_process_send(gait_process *worker, const void *bytes, size_t size, gait_error *error) {
    return gait_expect_arguments(worker && bytes, __func__, error) &&
           (gait_send_all(worker->socket, bytes, size) || fail_as_gone(error));
}

bool gait_process_receive(gait_process *worker, void *bytes, size_t size, gait_error *error) {
    return gait_expect_arguments(worker && bytes, __func__, error) &&
           (gait_receive_all(worker->socket, bytes, size) || fail_as_gone(error));
}

bool gait_wait_for_processes(gait_process *const *workers, uint32_t count, uint32_t *ready, gait_error *error) {
    if (!gait_expect_arguments(workers && ready, __func__, error)) {
        return false;
    }
    if (count < 1 || count > GAIT_MAX_PROCESSES) {
        return gait_fail(error, "cannot wait for %u workers; the range is 1 to %d", count, GAIT_MAX_PROCESSES);
    }
    struct pollfd channels[GAIT_MAX_PROCESSES];
    for (uint32_t i = 0; i < count; i++) {
        if (!gait_expect_arguments(workers[i], __func__, error)) {
            return false;
        }
        channels[i] = (struct pollfd){.fd = workers[i]->socket, .events = POLLIN};
    }
    while (poll(channels, count, -1) >= 0 || errno == EINTR) {
        for (uint32_t i = 0; i < count; i++) {
            if (channels[i].revents) {
                *ready = i;
                return true;
            }
        }
    }
    return gait_fail(error, "cannot wait for the workers: %s", gait_system_problem());
}
