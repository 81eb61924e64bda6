#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for addclosefrom
#include "platform/child_process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gait/memory.h"
#include "platform/own_folder.h"
#include "platform/posix_channel.h"
#include "platform/problem.h"

struct gait_child {
    const gait_allocator *allocator;
    pid_t process;
    int socket; /* not a pipe, since writing to a closed one would raise SIGPIPE in the host */
    char path[];
};

/* macOS closes the files that were not named by a flag of the spawn, and has no flag for a new socket. */
#if defined(__APPLE__)
#define CLOSING_FLAG POSIX_SPAWN_CLOEXEC_DEFAULT
#define CLOSE_OTHER_FILES(actions) 0
#define SOCK_CLOEXEC 0
#else
#define CLOSING_FLAG 0
#define CLOSE_OTHER_FILES(actions) posix_spawn_file_actions_addclosefrom_np(actions, STDERR_FILENO + 1)
#endif

/* A library's last words must not reach the host's log. */
static bool set_streams(posix_spawn_file_actions_t *actions, int socket) {
    return posix_spawn_file_actions_adddup2(actions, socket, STDIN_FILENO) == 0 &&
           posix_spawn_file_actions_adddup2(actions, socket, STDOUT_FILENO) == 0 &&
           posix_spawn_file_actions_addopen(actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0) == 0 &&
           CLOSE_OTHER_FILES(actions) == 0;
}

/* In a group of its own, it misses an interrupt from the terminal, which the host may mean to survive. */
static void set_signals(posix_spawnattr_t *attributes) {
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_setsigdefault(attributes, &all);
    posix_spawnattr_setsigmask(attributes, &none);
    posix_spawnattr_setflags(attributes,
                             POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP | CLOSING_FLAG);
}

/* Returns 0 or an errno. */
static int spawn(gait_child *child, int socket) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    set_signals(&attributes);
    char *const words[] = {child->path, NULL}, *const environment[] = {NULL};
    const int problem = set_streams(&actions, socket)
                            ? posix_spawn(&child->process, child->path, &actions, &attributes, words, environment)
                            : ENOMEM;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

static bool connect_and_spawn(gait_child *child, gait_error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return gait_fail_on_path(child->path, error);
    }
    const int problem = spawn(child, ends[1]);
    close(ends[1]);
    if (problem) {
        close(ends[0]);
        return gait_fail(error, "%s: %s", child->path, strerror(problem));
    }
    child->socket = ends[0];
    return true;
}

gait_child *gait_start_child(const gait_allocator *allocator, const char *name, gait_error *error) {
    gait_file_path folder;
    if (!gait_own_folder(&folder, error)) {
        return NULL;
    }
    const size_t path_size = strlen(folder.text) + strlen(name) + sizeof "/";
    gait_child *child = gait_allocate(allocator, 1, sizeof *child + path_size);
    if (!child) {
        gait_fail_memory(error);
        return NULL;
    }
    child->allocator = allocator;
    (void)snprintf(child->path, path_size, "%s/%s", folder.text, name);
    if (!connect_and_spawn(child, error)) {
        gait_free(allocator, child);
        return NULL;
    }
    return child;
}

const char *gait_child_path(const gait_child *child) {
    return child->path;
}

bool gait_send_to_child(gait_child *child, const void *bytes, size_t size) {
    return gait_send_all(child->socket, bytes, size);
}

bool gait_receive_from_child(gait_child *child, void *bytes, size_t size) {
    return gait_receive_all(child->socket, bytes, size);
}

/* It is never killed: once a host has waited for it, its id may be another process's. */
bool gait_finish_child(gait_child *child) {
    shutdown(child->socket, SHUT_RDWR); /* which works even if a fork of the host holds a copy of this end */
    close(child->socket);
    int status = 0;
    while (waitpid(child->process, &status, 0) < 0 && errno == EINTR) {
    }
    gait_free(child->allocator, child);
    return WIFSIGNALED(status) && (WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM);
}
