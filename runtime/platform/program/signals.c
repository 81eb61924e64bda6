#include <signal.h>

#include "gait/program.h"

static volatile sig_atomic_t stop_signal; /* or 0 */
static struct sigaction outer_interrupt, outer_terminate;

static void note_stop_request(int number) {
    stop_signal = number;
}

void gait_catch_stop_request(void) {
    const struct sigaction action = {.sa_handler = note_stop_request, .sa_flags = (int)SA_RESETHAND | SA_RESTART};
    stop_signal = 0;
    sigaction(SIGINT, &action, &outer_interrupt);
    sigaction(SIGTERM, &action, &outer_terminate);
}

void gait_release_stop_request(void) {
    sigaction(SIGINT, &outer_interrupt, NULL);
    sigaction(SIGTERM, &outer_terminate, NULL);
}

bool gait_is_stop_requested(void) {
    return stop_signal != 0;
}

void gait_obey_stop_request(void) {
    gait_release_stop_request();
    if (stop_signal != 0) {
        (void)raise(stop_signal);
    }
}

void gait_survive_file_size_limit(void) {
    (void)signal(SIGXFSZ, SIG_IGN);
}
