/* An ini file, and every value in it. */
#include <stdlib.h>
#include <string.h>

#include "gait/ini.h"
#include "support.h"

static void expect_one_line(const char *text) {
    EXPECT(!strchr(text, '\n'));
}

static void visit(const gait_ini_value *value, int depth) {
    EXPECT(depth <= GAIT_INI_MAX_DEPTH);
    expect_one_line(value->name);
    expect_one_line(value->text);
    for (const gait_ini_value *item = value->first_item, *last = value; item; last = item, item = item->next_item) {
        EXPECT(value->is_group && item > last);
        visit(item, depth + 1);
    }
}

/* Returns the count of entries, or -1 for a file that is refused. */
static int64_t parse(const char *bytes, size_t size) {
    const gait_bytes file = {(const uint8_t *)bytes, (uint32_t)size};
    gait_ini *ini = gait_ini_create_from_bytes(NULL, "Game.ini", file, &last_error);
    if (!ini) {
        EXPECT(strstr(last_error.message, "Game.ini") == last_error.message);
        return -1;
    }
    for (uint32_t i = 0; i < gait_ini_entry_count(ini); i++) {
        const gait_ini_entry entry = gait_ini_entry_at(ini, i);
        EXPECT(entry.line >= 1 && entry.line <= size);
        expect_one_line(entry.section);
        expect_one_line(entry.key);
        if (!entry.problem) {
            visit(entry.value, 0);
        }
    }
    const int64_t count = gait_ini_entry_count(ini);
    gait_ini_destroy(ini);
    return count;
}

/* Mutations seldom keep UTF-16 in step, so each input in ASCII is also saved that way. */
static void expect_same_in_utf16(const uint8_t *data, size_t size, int64_t count) {
    const size_t low = size % 2; /* where a unit has its low byte: both orders get their turn */
    uint8_t *wide = calloc(size + 1, 2), all_bits = 0;
    EXPECT(wide);
    wide[low] = 0xFF;
    wide[1 - low] = 0xFE;
    for (size_t i = 0; i < size; i++) {
        wide[2 + 2 * i + low] = data[i];
        all_bits |= data[i];
    }
    EXPECT(all_bits >= 0x80 || parse((const char *)wide, 2 * size + 2) == count);
    free(wide);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    expect_same_in_utf16(data, size, parse((const char *)data, size));
    return 0;
}
