/* A page cannot start a program, so there is never a child for the other calls to be given. */
#include "platform/child_process.h"

gait_child *gait_start_child(const gait_allocator *allocator, const char *name, gait_error *error) {
    (void)allocator, (void)name;
    gait_fail(error, "WebAssembly cannot start programs; export the file again without that compression");
    return NULL;
}

const char *gait_child_path(const gait_child *child) {
    (void)child;
    return "";
}

bool gait_send_to_child(gait_child *child, const void *bytes, size_t size) {
    (void)child, (void)bytes, (void)size;
    return false;
}

bool gait_receive_from_child(gait_child *child, void *bytes, size_t size) {
    (void)child, (void)bytes, (void)size;
    return false;
}

bool gait_finish_child(gait_child *child) {
    (void)child;
    return false;
}
