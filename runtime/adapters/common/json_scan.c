#include "adapters/common/json_scan.h"

#include <math.h>
#include <string.h>

#include "adapters/common/text_file.h"

static const char *after_space(const char *text) {
    return text + strspn(text, " \t\r\n");
}

static const char *after_string(const char *text) {
    for (text++; *text && *text != '"'; text++) {
        text += *text == '\\' && text[1];
    }
    return text + (*text != '\0');
}

/* Goes to the separator or the closing bracket that follows a value or a key, or to the end of the text. */
static const char *after_value(const char *text) {
    for (size_t depth = 0; *text && (depth > 0 || !strchr(",:]}", *text));) {
        depth += *text == '[' || *text == '{';
        depth -= *text == ']' || *text == '}';
        text = *text == '"' ? after_string(text) : text + 1;
    }
    return text;
}

/* What follows the next `separator`, if that comes right after this value. */
static const char *following(const char *value, char separator) {
    const char *end = value ? after_value(value) : NULL;
    return end && *end == separator ? after_space(end + 1) : NULL;
}

static const char *first_inside(const char *value, const char brackets[2]) {
    if (!value || *after_space(value) != brackets[0]) {
        return NULL;
    }
    const char *first = after_space(after_space(value) + 1);
    return *first == brackets[1] ? NULL : first;
}

bool gait_json_is_text(const char *value, const char *text) {
    const size_t length = strlen(text);
    return value && *value == '"' && strncmp(value + 1, text, length) == 0 && value[length + 1] == '"';
}

const char *gait_json_member(const char *object, const char *key) {
    const char *name = first_inside(object, "{}");
    while (name && !gait_json_is_text(name, key)) {
        name = following(following(name, ':'), ',');
    }
    return following(name, ':');
}

gait_json_list gait_json_items(gait_arena *arena, const char *list) {
    size_t count = 0;
    for (const char *item = first_inside(list, "[]"); item; item = following(item, ',')) {
        count++;
    }
    gait_json_list found = {.items = gait_arena_allocate(arena, count, sizeof(const char *))};
    for (const char *item = first_inside(list, "[]"); item && found.items; item = following(item, ',')) {
        found.items[found.count++] = item;
    }
    return found;
}

int64_t gait_json_count(const char *value) {
    double number;
    const bool is_count =
        value && gait_parse_number(value, &number) && number >= 0 && number <= UINT32_MAX && number == floor(number);
    return is_count ? (int64_t)number : -1;
}

const char *gait_json_item(gait_json_list list, const char *index) {
    const int64_t position = gait_json_count(index);
    return position >= 0 && position < list.count ? list.items[position] : NULL;
}
