#include "test_files.h"

#include <dirent.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "gait/system.h"

static char first_folder[4096], scratch_folder[4096];

int enter_scratch_folder(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch_folder, sizeof scratch_folder, "%s/gait-test-XXXXXX", temporary ? temporary : "/tmp");
    return getcwd(first_folder, sizeof first_folder) && mkdtemp(scratch_folder) ? chdir(scratch_folder) : -1;
}

int leave_scratch_folder(void **state) {
    (void)state;
    DIR *folder = opendir(scratch_folder);
    if (!folder) {
        return -1;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        unlinkat(dirfd(folder), entry->d_name, 0);
    }
    closedir(folder);
    return chdir(first_folder) || rmdir(scratch_folder);
}

const char *write_bytes(const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return name;
}

const char *write_text(const char *name, const char *text) {
    return write_bytes(name, text, strlen(text));
}

const char *write_variant(const char *name, const char *source, const char *prefix, char from, const char *to) {
    size_t size;
    gait_error error;
    char *text = gait_read_file(NULL, source, GAIT_MAX_LEVEL_BYTES, &size, &error);
    FILE *file = fopen(name, "wb");
    assert_true(text && file);
    fputs(prefix, file);
    for (size_t i = 0; i < size; i++) {
        fputs(text[i] == from ? to : (char[]){text[i], '\0'}, file);
    }
    free(text);
    assert_int_equal(fclose(file), 0);
    return name;
}

const char *corpus_file(const char *name) {
    static char path[8192];
    const char *folder = getenv("GAIT_CORPUS");
    if (!folder || !*folder) {
        skip();
        return NULL;
    }
    snprintf(path, sizeof path, "%s/%s/%s", *folder == '/' ? "" : first_folder, folder, name);
    return path;
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("\"%s\" does not contain \"%s\"", text, part);
    }
}

void *resize_or_fail(void *context, void *block, size_t size) {
    faulty_memory *memory = context;
    if (size == 0) {
        memory->live_blocks--;
        free(block);
        return NULL;
    }
    if (memory->calls_before_failure-- == 0) {
        return NULL;
    }
    memory->live_blocks += block == NULL;
    return realloc(block, size);
}
