#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

gait_error last_error;

void report_finding(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: expected %s\nThe last error was: %s\n", file, line, condition, last_error.message);
    abort();
}

gait_bytes take_bytes(gait_bytes *input, uint32_t most) {
    const gait_bytes taken = {input->data, most < input->size ? most : input->size};
    *input = (gait_bytes){input->data + taken.size, input->size - taken.size};
    return taken;
}

uint64_t take_number(gait_bytes *input, uint32_t size) {
    const gait_bytes taken = take_bytes(input, size);
    uint64_t number = 0;
    for (uint32_t i = 0; i < taken.size; i++) {
        number |= (uint64_t)taken.data[i] << 8 * i;
    }
    return number;
}

uint32_t take_byte(gait_bytes *input) {
    return (uint32_t)take_number(input, 1);
}

const char *file_holding(const uint8_t *data, size_t size) {
    static FILE *file;
    static char path[32];
    if (!file) {
        file = tmpfile();
        EXPECT(file);
        snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    }
    EXPECT(pwrite(fileno(file), data, size, 0) == (ssize_t)size && ftruncate(fileno(file), (off_t)size) == 0);
    return path;
}

void put_bytes(seed *into, gait_bytes bytes) {
    EXPECT(bytes.size <= sizeof into->data - into->size);
    for (uint32_t i = 0; i < bytes.size; i++) {
        into->data[into->size++] = bytes.data[i];
    }
}

void put_number(seed *into, uint64_t number, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        put_bytes(into, (gait_bytes){&(uint8_t){(uint8_t)(number >> 8 * i)}, 1});
    }
}

void save_seed(const seed *made) {
    static int count;
    const char *folder = getenv("GAIT_FUZZ_SEEDS");
    if (!folder) {
        return;
    }
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%d", folder, ++count);
    FILE *file = fopen(path, "wb");
    EXPECT(file && fwrite(made->data, 1, made->size, file) == made->size && fclose(file) == 0);
}

static void check_note(void *context, gait_note_kind kind, const char *text) {
    (void)context;
    EXPECT(kind <= GAIT_NOTE_WARNING && *text);
}

const gait_notes CHECKED_NOTES = {check_note, NULL};
