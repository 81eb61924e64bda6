#include "adapters/common/encoding.h"

#include <string.h>

#include "gait/base.h"
#include "gait/memory.h"
#include "platform/unicode.h"

static bool has_utf16_mark(const char *bytes, size_t size) {
    return size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
}

/* Files that were joined together have byte-order marks in the middle too. No-break spaces come from web pages. */
static void normalize(char *text) {
    char *out = text;
    for (const char *in = text; *in;) {
        if (strncmp(in, "\xEF\xBB\xBF", 3) == 0) {
            in += 3;
        } else if (strncmp(in, "\xC2\xA0", 2) == 0) {
            in += 2;
            *out++ = ' ';
        } else if (*in == '\r') {
            in += in[1] == '\n' ? 2 : 1;
            *out++ = '\n';
        } else {
            *out++ = *in++;
        }
    }
    *out = '\0';
}

/* The line in which the text ends. */
static size_t last_line(char *text) {
    normalize(text);
    size_t line = 1;
    for (; *text; text++) {
        line += *text == '\n';
    }
    return line;
}

/* `length` is the room in `text`, and then how much of it is used. */
static bool convert_utf16(const char *path, const char *bytes, size_t size, char *text, size_t *length,
                          gait_error *error) {
    const gait_utf16_outcome outcome = gait_utf16_to_utf8(bytes, size, text, length);
    if (outcome == GAIT_UTF16_UNSUPPORTED) {
        return gait_fail(error, "%s: this system's iconv cannot read UTF-16; save the file as UTF-8", path);
    }
    if (outcome == GAIT_UTF16_CUT_OFF) {
        return gait_fail(error, "%s: the file ends in the middle of a UTF-16 character", path);
    }
    return outcome == GAIT_UTF16_WHOLE ||
           gait_fail(error, "%s:%zu: half of a UTF-16 character is missing", path, last_line(text));
}

static bool expect_no_zeros(const char *path, const char *text, size_t length, gait_error *error) {
    return !memchr(text, '\0', length) ||
           gait_fail(error, "%s: not a text file in UTF-8 or UTF-16; UTF-16 needs its byte-order mark", path);
}

char *gait_decode_text(const gait_allocator *allocator, const char *path, const char *bytes, size_t size,
                       gait_error *error) {
    const bool is_utf16 = has_utf16_mark(bytes, size);
    size_t length = is_utf16 ? size + size / 2 : size; /* two bytes of UTF-16 become at most three */
    char *text = gait_allocate(allocator, length + 1, 1);
    if (!text) {
        gait_fail_memory(error);
        return NULL;
    }
    if (!is_utf16) {
        memcpy(text, bytes, size);
    }
    if ((is_utf16 && !convert_utf16(path, bytes, size, text, &length, error)) ||
        !expect_no_zeros(path, text, length, error)) {
        gait_free(allocator, text);
        return NULL;
    }
    normalize(text);
    return text;
}
