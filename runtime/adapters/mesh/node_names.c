#include "adapters/mesh/node_names.h"

#include <string.h>

#include "adapters/common/text_file.h"
#include "core/text.h"
#include "gait/memory.h"

const char *gait_without_namespace(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

/* Godot looks past the numbers that tools add to copies. */
static bool is_only_numbering(const char *text) {
    return text[strspn(text, "0123456789._ ")] == '\0';
}

gait_node_mark gait_mark_of(const char *name) {
    static const struct {
        const char *word;
        gait_node_mark mark;
    } MARKS[] = {{"noimp", GAIT_MARKED_NOT_IMPORTED}, {"navmesh", GAIT_MARKED_NOT_SOLID},
                 {"occonly", GAIT_MARKED_NOT_SOLID},  {"colonly", GAIT_MARKED_SOLID},
                 {"convcolonly", GAIT_MARKED_SOLID},  {"convcol", GAIT_MARKED_SOLID},
                 {"col", GAIT_MARKED_SOLID},          {"rigid", GAIT_MARKED_PERHAPS_SOLID}};
    for (const char *sign = strpbrk(name, "-_$"); sign; sign = strpbrk(sign + 1, "-_$")) {
        for (size_t i = 0; i < GAIT_COUNT_OF(MARKS); i++) {
            const char *rest = gait_after_prefix(sign + 1, MARKS[i].word);
            if (rest && (*sign == '$' || is_only_numbering(rest))) {
                return *sign == '_' && strcmp(MARKS[i].word, "col") == 0 ? GAIT_MARKED_PERHAPS_SOLID : MARKS[i].mark;
            }
        }
    }
    return GAIT_UNMARKED;
}

/* "Sky", "SM_Sky", "BP_Sky_Sphere" and "NightSkybox", but neither "Skyscraper" nor "Sky_Bridge". */
bool gait_is_sky(const char *name) {
    static const char *const SHAPES[] = {"box", "dome", "sphere"};
    name = gait_without_namespace(name);
    for (const char *start = name; *start; start++) {
        const char *rest = gait_after_prefix(start, "sky");
        if (!rest) {
            continue;
        }
        const bool starts_word = start == name || strchr("_-. ", start[-1]);
        if ((start == name || gait_after_prefix(name, "SM_") == start) && is_only_numbering(rest)) {
            return true;
        }
        for (size_t i = 0; (starts_word || *start == 'S') && i < GAIT_COUNT_OF(SHAPES); i++) {
            if (gait_after_prefix(rest + strspn(rest, "_- "), SHAPES[i])) {
                return true;
            }
        }
    }
    return false;
}

const char *gait_after_hull_prefix(const char *name) {
    static const char *const PREFIXES[] = {"UCX_", "UBX_", "USP_", "UCP_", "MCDCX_"};
    const char *rest = NULL;
    for (size_t i = 0; !rest && i < GAIT_COUNT_OF(PREFIXES); i++) {
        rest = gait_after_prefix(gait_without_namespace(name), PREFIXES[i]);
    }
    return rest;
}

size_t gait_without_number(const char *name, size_t length, const char *separator) {
    size_t digits_start = length;
    while (digits_start > 0 && gait_is_digit(name[digits_start - 1])) {
        digits_start--;
    }
    const size_t separator_length = strlen(separator);
    const bool has_number = digits_start < length && digits_start >= separator_length &&
                            gait_after_prefix(name + digits_start - separator_length, separator);
    return has_number ? digits_start - separator_length : length;
}

/* On a mismatch, the last "*" takes one more letter. fnmatch would follow the host's locale, and read "[" in a name. */
bool gait_name_matches(const char *name, const char *pattern) {
    const char *after_star = NULL, *star_end = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = name;
        } else if (*pattern == '?' || gait_lower(*pattern) == gait_lower(*name)) {
            do { /* "?" takes all the bytes of one UTF-8 letter */
                name++;
            } while (*pattern == '?' && (*name & 0xC0) == 0x80);
            pattern++;
        } else if (after_star) {
            pattern = after_star;
            name = ++star_end;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}
