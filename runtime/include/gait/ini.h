/* The syntax of Unreal's ini files; what the entries mean is left to you, or to gait_lua_settings_create. These calls
 * are in the library gait-adapters. Texts and values last as long as their gait_ini. */
#ifndef GAIT_INI_H
#define GAIT_INI_H

#include "gait/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GAIT_INI_MAX_DEPTH = 64 }; /* of groups within groups */

typedef struct gait_ini gait_ini;

/* Text, or a group in parentheses: `(X=1,Y=(2,3))`. */
typedef struct gait_ini_value {
    const char *name; /* of a group's item; empty when it has none */
    const char *text; /* without its quotes and escapes; empty for a group */
    bool is_group;
    const struct gait_ini_value *first_item; /* of this group, or NULL */
    const struct gait_ini_value *next_item;  /* of the group that this is in, or NULL */
} gait_ini_value;

typedef struct gait_ini_entry {
    const char *section; /* empty before the first header. The entries under one header share the pointer */
    const char *key;
    char operation; /* '=' or the key's prefix: '+', '-', '.' or '!' */
    uint32_t line;
    const gait_ini_value *value; /* NULL when there is a problem */
    /* Why there is no value, or NULL. Each of Unreal's classes reads its own values in its own way, so a line that
     * makes no sense here is only an error to a caller who needs it. */
    const char *problem;
    gait_reserved reserved;
} gait_ini_entry;

/* Reads a file of at most 4 MiB, in UTF-8 or UTF-16. */
gait_ini *gait_ini_create(const gait_allocator *allocator, const char *path, gait_error *error);
/* The same from your own storage; `name` is for messages. */
gait_ini *gait_ini_create_from_bytes(const gait_allocator *allocator, const char *name, gait_bytes bytes,
                                     gait_error *error);
void gait_ini_destroy(gait_ini *ini);

uint32_t gait_ini_entry_count(const gait_ini *ini);
/* From 0, in the order of the file. */
gait_ini_entry gait_ini_entry_at(const gait_ini *ini, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
