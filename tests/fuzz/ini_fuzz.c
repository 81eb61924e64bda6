/* An ini file, and every value in it. */
#include <string.h>

#include "adapters/ini/ini.h"
#include "support.h"

static void expect_one_line(gait_ini_text text) {
    EXPECT(text.length == 0 || !memchr(text.start, '\n', text.length));
}

static void visit(const gait_ini *ini, uint32_t index, int depth) {
    EXPECT(index < ini->values.count && depth <= GAIT_INI_MAX_DEPTH);
    const gait_ini_value *value = &ini->values.items[index];
    expect_one_line(value->name);
    expect_one_line(value->text);
    for (uint32_t item = value->first_item, last = index; item; last = item, item = ini->values.items[item].next_item) {
        EXPECT(value->is_group && item > last);
        visit(ini, item, depth + 1);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gait_ini ini;
    if (!gait_ini_parse(&ini, NULL, "Game.ini", (const char *)data, size, &last_error)) {
        EXPECT(strstr(last_error.message, "Game.ini") == last_error.message);
        return 0;
    }
    for (uint32_t i = 0; i < ini.entries.count; i++) {
        const gait_ini_entry *entry = &ini.entries.items[i];
        EXPECT(entry->line >= 1 && entry->line <= size);
        expect_one_line(entry->section);
        expect_one_line(entry->key);
        if (!entry->problem) {
            visit(&ini, entry->value, 0);
        }
    }
    gait_ini_free(&ini);
    return 0;
}
