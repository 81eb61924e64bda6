#include "platform/program/self.h"

#include <mach-o/dyld.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <sys/event.h>
#include <unistd.h>

bool gait_program_path(gait_file_path *path, gait_error *error) {
    gait_file_path as_started;
    if (_NSGetExecutablePath(as_started.text, &(uint32_t){sizeof as_started.text}) != 0) {
        return gait_fail(error, "cannot tell where this program is");
    }
    return gait_real_path(as_started.text, path, error);
}

/* macOS has no name for a running program's own file, so after an upgrade this is the new one. */
bool gait_path_to_restart(gait_file_path *path, gait_error *error) {
    return gait_program_path(path, error);
}

static int ending_signal;

static void *signal_when_parent_ends(void *unused) {
    (void)unused;
    struct kevent ending;
    EV_SET(&ending, getppid(), EVFILT_PROC, EV_ADD, NOTE_EXIT, 0, NULL);
    if (kevent(kqueue(), &ending, 1, &ending, 1, NULL) == 1) {
        kill(getpid(), ending_signal);
    }
    return NULL;
}

void gait_end_with_parent(int signal_number) {
    pthread_t waiter;
    ending_signal = signal_number;
    if (pthread_create(&waiter, NULL, signal_when_parent_ends, NULL) == 0) {
        pthread_detach(waiter);
    }
}
