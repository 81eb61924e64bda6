#include "platform/program/confinement.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

static size_t bytes_at_start; /* a sanitizer maps terabytes before main */
static struct rlimit outer_memory, outer_time;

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

void gait_confine_program(void) {
    bytes_at_start = mapped_bytes();
    getrlimit(RLIMIT_AS, &outer_memory);
    getrlimit(RLIMIT_CPU, &outer_time);
    prctl(PR_SET_DUMPABLE, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static void set_limit(int resource, rlim_t wanted, struct rlimit outer) {
    setrlimit(resource, &(struct rlimit){wanted < outer.rlim_cur ? wanted : outer.rlim_cur, outer.rlim_max});
}

void gait_set_allowance(size_t bytes, uint32_t seconds) {
    set_limit(RLIMIT_AS, bytes_at_start + bytes, outer_memory);
    set_limit(RLIMIT_CPU, seconds, outer_time);
    alarm(GAIT_PATIENCE * seconds);
}
