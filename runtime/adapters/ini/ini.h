/* The syntax of Unreal's ini files. What the entries mean is left to the caller. */
#pragma once

#include "gait/memory.h"

enum { GAIT_INI_MAX_DEPTH = 64 };

/* Not terminated. */
typedef struct gait_ini_text {
    const char *start;
    size_t length;
} gait_ini_text;

/* Text, or a group in parentheses: `(X=1,Y=(2,3))`. Values refer to each other by index. */
typedef struct gait_ini_value {
    gait_ini_text name; /* of a group's item; empty when it has none */
    gait_ini_text text; /* without its quotes and escapes */
    bool is_group;
    uint32_t first_item, next_item; /* 0 for none: an item always comes after its group */
} gait_ini_value;

typedef struct gait_ini_entry {
    gait_ini_text section; /* empty before the first header */
    gait_ini_text key;
    char operation; /* '=' or the key's prefix: '+', '-', '.' or '!' */
    uint32_t line;
    uint32_t value;
    /* Why there is no value, or NULL. Each of Unreal's classes reads its own values in its own way, so a line that
     * makes no sense here is only an error to a caller who needs it. */
    const char *problem;
} gait_ini_entry;

typedef struct gait_ini {
    const gait_allocator *allocator;
    char *text;
    GAIT_ARRAY(gait_ini_entry) entries;
    GAIT_ARRAY(gait_ini_value) values;
} gait_ini;

/* Takes UTF-8 or UTF-16. `path` is for messages. On failure `ini` is left empty. */
bool gait_ini_parse(gait_ini *ini, const gait_allocator *allocator, const char *path, const char *bytes, size_t size,
                    gait_error *error);
bool gait_ini_read(gait_ini *ini, const gait_allocator *allocator, const char *path, gait_error *error);
void gait_ini_free(gait_ini *ini);
