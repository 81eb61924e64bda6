#include <signal.h>

#include "gait/program.h"

static volatile sig_atomic_t is_stop_requested;
static struct sigaction outer_interrupt, outer_terminate;

static void note_stop_request(int number) {
    (void)number;
    is_stop_requested = 1;
}

void gait_catch_stop_request(void) {
    const struct sigaction action = {.sa_handler = note_stop_request, .sa_flags = (int)SA_RESETHAND | SA_RESTART};
    is_stop_requested = 0;
    sigaction(SIGINT, &action, &outer_interrupt);
    sigaction(SIGTERM, &action, &outer_terminate);
}

void gait_release_stop_request(void) {
    sigaction(SIGINT, &outer_interrupt, NULL);
    sigaction(SIGTERM, &outer_terminate, NULL);
}

bool gait_is_stop_requested(void) {
    return is_stop_requested;
}

void gait_survive_file_size_limit(void) {
    (void)signal(SIGXFSZ, SIG_IGN);
}
