#include "platform/program/self.h"

#include <sys/prctl.h>
#include <unistd.h>

#define OWN_FILE "/proc/self/exe"

bool gait_program_path(gait_file_path *path, gait_error *error) {
    *path = (gait_file_path){0};
    return (readlink(OWN_FILE, path->text, sizeof path->text - 1) > 0 && path->text[0] == '/') ||
           gait_fail(error, "cannot tell where this program is");
}

/* The link would always do, but a list of processes would then call each worker "exe". */
bool gait_path_to_restart(gait_file_path *path, gait_error *error) {
    if (!gait_program_path(path, error)) {
        return false;
    }
    if (access(path->text, X_OK) != 0) { /* the kernel has added " (deleted)" */
        *path = (gait_file_path){OWN_FILE};
    }
    return true;
}

void gait_end_with_parent(int signal_number) {
    prctl(PR_SET_PDEATHSIG, signal_number);
}
