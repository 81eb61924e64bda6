/* macOS does not enforce a limit on a process's memory, so this limits only its time. */
#include "platform/program/confinement.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "platform/program/self.h"

static struct rlimit outer_time;

void gait_confine_program(void) {
    getrlimit(RLIMIT_CPU, &outer_time);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    gait_end_with_parent(SIGKILL);
}

void gait_set_allowance(size_t bytes, uint32_t seconds) {
    (void)bytes;
    const rlim_t most = seconds < outer_time.rlim_cur ? seconds : outer_time.rlim_cur;
    setrlimit(RLIMIT_CPU, &(struct rlimit){most, outer_time.rlim_max});
    alarm(GAIT_PATIENCE * seconds);
}
