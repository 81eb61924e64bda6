#include "platform/child_process.h"

#include <stdio.h>
#include <string.h>

#include "gait/memory.h"
#include "platform/own_folder.h"
#include "platform/problem.h"
#include "platform/windows/spawn.h"

struct gait_child {
    const gait_allocator *allocator;
    gait_spawned spawned;
    gait_pipe_ends pipes;
    char path[];
};

/* It has no stream for errors, since a library's last words must not reach the host's log. */
static bool connect_and_spawn(gait_child *child) {
    const char *const words[] = {child->path, NULL};
    gait_pipe_ends theirs;
    const bool ok =
        gait_open_pipes(&child->pipes, &theirs) &&
        gait_spawn(&(gait_spawn_def){words, theirs.incoming, theirs.outgoing, .is_isolated = true}, &child->spawned);
    gait_close_pipes(theirs);
    if (!ok) {
        gait_close_pipes(child->pipes);
    }
    return ok;
}

gait_child *gait_start_child(const gait_allocator *allocator, const char *name, gait_error *error) {
    gait_file_path folder;
    if (!gait_own_folder(&folder, error)) {
        return NULL;
    }
    const size_t path_size = strlen(folder.text) + strlen(name) + sizeof "/.exe";
    gait_child *child = gait_allocate(allocator, 1, sizeof *child + path_size);
    if (!child) {
        gait_fail_memory(error);
        return NULL;
    }
    child->allocator = allocator;
    (void)snprintf(child->path, path_size, "%s/%s.exe", folder.text, name);
    if (!connect_and_spawn(child)) {
        gait_fail_on_path(child->path, error);
        gait_free(allocator, child);
        return NULL;
    }
    return child;
}

const char *gait_child_path(const gait_child *child) {
    return child->path;
}

bool gait_send_to_child(gait_child *child, const void *bytes, size_t size) {
    return gait_send_all(child->pipes, bytes, size);
}

bool gait_receive_from_child(gait_child *child, void *bytes, size_t size) {
    return gait_receive_all(child->pipes, bytes, size);
}

bool gait_finish_child(gait_child *child) {
    gait_close_pipes(child->pipes);
    const DWORD status = gait_await_spawned(child->spawned);
    gait_free(child->allocator, child);
    return status == GAIT_STATUS_OUT_OF_TIME;
}
