/* A request to stop is Ctrl+C or Ctrl+Break. Windows calls the handler on a thread of its own. */
#include <stdatomic.h>
#include <stdlib.h>

#include "gait/program.h"
#include "platform/windows/wide.h"

static atomic_bool is_requested;

static BOOL WINAPI note_stop_request(DWORD event) {
    return (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) && !atomic_exchange(&is_requested, true);
}

void gait_catch_stop_request(void) {
    is_requested = false;
    SetConsoleCtrlHandler(note_stop_request, TRUE);
}

void gait_release_stop_request(void) {
    SetConsoleCtrlHandler(note_stop_request, FALSE);
}

bool gait_is_stop_requested(void) {
    return is_requested;
}

void gait_obey_stop_request(void) {
    gait_release_stop_request();
    if (is_requested) {
        exit((int)CONTROL_C_EXIT);
    }
}

/* Windows has no such limit, and reports a quota as a full disk. */
void gait_survive_file_size_limit(void) {
}
