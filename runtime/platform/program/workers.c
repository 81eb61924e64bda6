/* A channel is a socket, and its name the number of the descriptor that the worker inherits. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gait/memory.h"
#include "gait/program.h"
#include "platform/posix_channel.h"
#include "platform/problem.h"
#include "platform/program/self.h"

extern char **environ;

struct gait_process {
    int socket;
    pid_t worker; /* 0 in the worker itself */
};

/* Returns 0 or an errno. */
static int spawn(gait_process *process, char *program) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return errno;
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    char channel[16], *const words[] = {program, GAIT_WORKER_OPTION, channel, NULL};
    (void)snprintf(channel, sizeof channel, "%d", ends[1]);
    (void)fflush(NULL); /* so that it comes before what the worker writes */
    const int problem = posix_spawn(&process->worker, program, NULL, NULL, words, environ);
    close(ends[1]);
    if (problem) {
        close(ends[0]);
    }
    process->socket = ends[0];
    return problem;
}

gait_process *gait_start_worker(gait_error *error) {
    gait_file_path program;
    if (!gait_path_to_restart(&program, error)) {
        return NULL;
    }
    gait_process *process = gait_allocate(NULL, 1, sizeof *process);
    const int problem = process ? spawn(process, program.text) : ENOMEM;
    if (problem) {
        gait_fail(error, "cannot start a worker: %s", strerror(problem));
        gait_free(NULL, process);
        return NULL;
    }
    return process;
}

/* However the starter ends. SIGTERM lets a worker remove its own drafts first. */
static void end_with_starter(int socket) {
    sigset_t ending;
    sigemptyset(&ending);
    sigaddset(&ending, SIGTERM);
    sigprocmask(SIG_UNBLOCK, &ending, NULL);
    (void)signal(SIGTERM, SIG_DFL);
    gait_end_with_parent(SIGTERM);
    struct pollfd channel = {.fd = socket, .events = POLLIN};
    if (poll(&channel, 1, 0) > 0 && channel.revents & POLLHUP) {
        _exit(0); /* it ended before that was asked for */
    }
}

gait_process *gait_join_starter(const char *channel, gait_error *error) {
    if (!gait_expect_arguments(channel, __func__, error)) {
        return NULL;
    }
    const int socket = (int)strtol(channel, NULL, 10);
    int type;
    if (socket <= STDERR_FILENO || getsockopt(socket, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) != 0) {
        gait_fail(error, GAIT_WORKER_OPTION " is only for Gait itself to give");
        return NULL;
    }
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    end_with_starter(socket);
    gait_process *process = gait_allocate(NULL, 1, sizeof *process);
    if (!process) {
        gait_fail_memory(error);
        return NULL;
    }
    process->socket = socket;
    return process;
}

void gait_process_destroy(gait_process *process) {
    if (!process) {
        return;
    }
    if (process->worker) {
        kill(process->worker, SIGKILL);
        waitpid(process->worker, NULL, 0);
    }
    close(process->socket);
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
