#include "platform/child_process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gait/base.h"

/* A child may use the base amount, and more in proportion to its input. */
enum { BASE_MIB = 512, MEMORY_PER_INPUT_BYTE = 100, BASE_SECONDS = 5, SECONDS_PER_INPUT_MIB = 1 };
enum { PATIENCE = 20 }; /* seconds on the clock for each second of CPU time; it ends a child that waits for a lock */

typedef struct verdict {
    uint32_t is_read;
    gait_error error;
} verdict;

/* The child -------------------------------------------------------------------------------------------------------- */

static rlim_t limit_of(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

static void set_limit(int resource, rlim_t wanted, rlim_t outer) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0) {
        limit.rlim_cur = wanted < outer ? wanted : outer;
        setrlimit(resource, &limit);
    }
}

static size_t memory_allowance(const gait_child *child) {
    return ((size_t)BASE_MIB << 20) + MEMORY_PER_INPUT_BYTE * child->input_bytes;
}

void gait_allow_for_input(gait_child *child, size_t bytes) {
    child->input_bytes += bytes;
    const unsigned seconds = BASE_SECONDS + SECONDS_PER_INPUT_MIB * (unsigned)(child->input_bytes >> 20);
    if (child->inherited_bytes > 0) {
        set_limit(RLIMIT_AS, child->inherited_bytes + memory_allowance(child), child->outer_memory_limit);
    }
    set_limit(RLIMIT_CPU, seconds, child->outer_time_limit);
    alarm(PATIENCE * seconds);
}

/* Or 0 when the system does not tell. */
static size_t mapped_bytes(void) {
    char pages[32] = "";
    const int file = open("/proc/self/statm", O_RDONLY);
    if (file < 0) {
        return 0;
    }
    const bool is_read = read(file, pages, sizeof pages - 1) > 0;
    close(file);
    return is_read ? strtoull(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

/* The host's crash reporter must not run here, nor its log get a library's last words. */
static void leave_the_host(int socket) {
    sigset_t none;
    sigemptyset(&none);
    for (int number = 1; number < SIGRTMIN; number++) {
        (void)signal(number, SIG_DFL);
    }
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_DUMPABLE, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        if (stream != socket) {
            close(stream);
        }
    }
}

void gait_send(const gait_child *child, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = send(child->socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return;
        }
        done += count < 0 ? 0 : (size_t)count;
    }
}

static _Noreturn void be_child(const gait_child_job *job, int socket) {
    gait_child child = {socket, mapped_bytes(), 0, limit_of(RLIMIT_AS), limit_of(RLIMIT_CPU)};
    leave_the_host(socket);
    gait_allow_for_input(&child, 0);
    verdict outcome = {0};
    gait_error no_memory;
    gait_fail_memory(&no_memory);
    outcome.is_read = job->read(job->context, &child, &outcome.error);
    if (!outcome.is_read && strcmp(outcome.error.message, no_memory.message) == 0) {
        gait_fail(&outcome.error,
                  "%s: out of memory; the limit for reading a file of this size is %zu MiB. It is damaged, or declares "
                  "far more than it holds",
                  job->path, memory_allowance(&child) >> 20);
    }
    gait_send(&child, &outcome, sizeof outcome);
    if (outcome.is_read) {
        job->send(job->context, &child);
    }
    for (;;) {
        (void)raise(SIGKILL); /* so that nothing of the host's runs at exit */
    }
}

/* The parent ------------------------------------------------------------------------------------------------------- */

bool gait_expect_sound(gait_channel *channel, bool condition) {
    channel->is_broken |= !condition;
    return condition;
}

bool gait_receive(gait_channel *channel, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = read(channel->socket, (char *)bytes + done, size - done);
        if (!gait_expect_sound(channel, count > 0 || (count < 0 && errno == EINTR))) {
            return false;
        }
        done += count < 0 ? 0 : (size_t)count;
    }
    return true;
}

static bool receive_outcome(const gait_child_job *job, gait_channel *channel, gait_error *error) {
    verdict outcome;
    if (!gait_receive(channel, &outcome, sizeof outcome)) {
        return false;
    }
    return outcome.is_read ? job->receive(job->context, channel, error)
                           : gait_fail(error, "%.*s", (int)sizeof error->message - 1, outcome.error.message);
}

/* Or 0 when the host has waited for the child itself. */
static int fatal_signal(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static bool fail_to_start(const gait_child_job *job, int cause, gait_error *error) {
    return gait_fail(error, "%s: cannot start a process to read the file: %s", job->path, strerror(cause));
}

bool gait_run_in_child(const gait_child_job *job, gait_error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return fail_to_start(job, errno, error);
    }
    const pid_t child = fork();
    const int cause = errno;
    if (child == 0) {
        close(ends[0]);
        be_child(job, ends[1]);
    }
    close(ends[1]);
    gait_channel channel = {.socket = ends[0]};
    const bool ok = child > 0 && receive_outcome(job, &channel, error);
    shutdown(ends[0], SHUT_RDWR); /* ends a child that has more to send, even if another holds a copy of this end */
    close(ends[0]);
    if (child < 0) {
        return fail_to_start(job, cause, error);
    }
    const int ending = fatal_signal(child);
    if (!channel.is_broken) {
        return ok;
    }
    if (ending == SIGXCPU || ending == SIGALRM) {
        return gait_fail(error,
                         "%s: reading the file is over the limit of %d seconds, plus %d for each MiB; is it damaged?",
                         job->path, BASE_SECONDS, SECONDS_PER_INPUT_MIB);
    }
    return gait_fail(error, "%s: the file is damaged: its decoder broke down on it", job->path);
}
