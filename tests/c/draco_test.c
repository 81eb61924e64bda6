/* Reading Draco data starts a program, which must not disturb the host. */
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>
#include <pthread.h>

#include "gait/files.h"
#include "gait/system.h"
#include "test_files.h"

static const char TRIANGLE[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,\"uri\":"
    "\"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/\"}]}";

static int pack_a_triangle(void **state) {
    if (enter_scratch_folder(state) != 0) {
        return -1;
    }
    write_text("plain.gltf", TRIANGLE);
    static const char PACK[] = "draco_transcoder -i plain.gltf -o a.glb >/dev/null && grep -q KHR_draco a.glb";
    return system(PACK); // NOLINT(cert-env33-c): a fixed command
}

static bool read_triangle(const gait_allocator *allocator, gait_error *error) {
    gait_level *level = gait_level_create(allocator, error);
    const bool ok = level && gait_level_add_solid(level, &(gait_solid_def){0}, error) &&
                    gait_level_add_mesh(level, &(gait_mesh_def){.path = "a.glb"}, error);
    gait_level_destroy(level);
    return ok;
}

static void expect_read(void) {
    gait_error error = {""};
    const bool ok = read_triangle(NULL, &error);
    assert_string_equal(error.message, "");
    assert_true(ok);
}

static void count_one(void *count, const char *name) {
    (void)name;
    ++*(int *)count;
}

static int open_file_count(void) {
    int count = 0;
    gait_error error;
    assert_true(gait_list_directory("/proc/self/fd", count_one, &count, &error));
    return count;
}

static void no_block_file_or_zombie_is_left_whichever_allocation_fails(void **state) {
    (void)state;
    const int files_before = open_file_count();
    for (int spared = 0;; spared++) {
        faulty_memory memory = {.calls_before_failure = spared};
        gait_error error = {""};
        const bool ok = read_triangle(&(gait_allocator){resize_or_fail, &memory}, &error);
        assert_int_equal(memory.live_blocks, 0);
        assert_int_equal(open_file_count(), files_before);
        assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
        assert_int_equal(ok, memory.calls_before_failure >= 0);
        if (ok) {
            break;
        }
        assert_contains(error.message, "out of memory");
    }
}

static int fork_count;

static void count_fork(void) {
    fork_count++;
}

static void the_host_is_not_forked_and_keeps_its_signal_handlers(void **state) {
    (void)state;
    struct sigaction before[32] = {0}, after;
    for (int number = 1; number < 32; number++) {
        sigaction(number, NULL, &before[number]);
    }
    pthread_atfork(count_fork, NULL, NULL);
    expect_read();
    assert_int_equal(fork_count, 0);
    for (int number = 1; number < 32; number++) {
        sigaction(number, NULL, &after);
        assert_true(after.sa_handler == before[number].sa_handler);
    }
}

static void a_host_may_ignore_its_children(void **state) {
    (void)state;
    (void)signal(SIGCHLD, SIG_IGN);
    expect_read();
    (void)signal(SIGCHLD, SIG_DFL);
}

/* The channel then takes their numbers. */
static void a_host_may_have_closed_its_standard_streams(void **state) {
    (void)state;
    const int kept[] = {dup(0), dup(1), dup(2)};
    for (int stream = 0; stream < 3; stream++) {
        close(stream);
    }
    gait_error error;
    const bool ok = read_triangle(NULL, &error);
    for (int stream = 0; stream < 3; stream++) {
        dup2(kept[stream], stream);
        close(kept[stream]);
    }
    assert_true(ok);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_block_file_or_zombie_is_left_whichever_allocation_fails),
        cmocka_unit_test(the_host_is_not_forked_and_keeps_its_signal_handlers),
        cmocka_unit_test(a_host_may_ignore_its_children),
        cmocka_unit_test(a_host_may_have_closed_its_standard_streams),
    };
    return cmocka_run_group_tests(tests, pack_a_triangle, leave_scratch_folder);
}
