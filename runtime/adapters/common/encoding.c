#include "adapters/common/encoding.h"

#include <string.h>

#include "core/error.h"
#include "core/memory.h"

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_MASK = 0xFC00, REPLACEMENT_CHARACTER = 0xFFFD };

typedef enum encoding { UTF8, UTF16_LITTLE_ENDIAN, UTF16_BIG_ENDIAN } encoding;

/* With no byte-order mark, UTF-16 shows in the zero half of its first character, which is ASCII in these formats. */
static encoding detect_encoding(const unsigned char *bytes, size_t size) {
    if (size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] != 0 && bytes[1] == 0))) {
        return UTF16_LITTLE_ENDIAN;
    }
    if (size >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[1] != 0))) {
        return UTF16_BIG_ENDIAN;
    }
    return UTF8;
}

static uint32_t unit_at(const unsigned char *bytes, encoding order) {
    return order == UTF16_BIG_ENDIAN ? (uint32_t)bytes[0] << 8 | bytes[1] : (uint32_t)bytes[1] << 8 | bytes[0];
}

static size_t write_utf8(uint32_t code, char *out) {
    static const uint32_t lead_bits[] = {0x00, 0xC0, 0xE0, 0xF0};
    size_t trailing = (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code >= 0x10000);
    for (size_t i = trailing; i > 0; i--) {
        out[i] = (char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    out[0] = (char)(lead_bits[trailing] | code);
    return trailing + 1;
}

static size_t convert_utf16(const unsigned char *bytes, size_t size, encoding order, char *out) {
    size_t length = 0;
    for (size_t at = 0; at < size; at += 2) {
        uint32_t code = unit_at(bytes + at, order);
        uint32_t next = at + 2 < size ? unit_at(bytes + at + 2, order) : 0;
        if ((code & SURROGATE_MASK) == HIGH_SURROGATE && (next & SURROGATE_MASK) == LOW_SURROGATE) {
            code = 0x10000 + ((code - HIGH_SURROGATE) << 10) + (next - LOW_SURROGATE);
            at += 2;
        } else if ((code & SURROGATE_MASK) == HIGH_SURROGATE || (code & SURROGATE_MASK) == LOW_SURROGATE) {
            code = REPLACEMENT_CHARACTER;
        }
        length += write_utf8(code, out + length);
    }
    return length;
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

char *gait_decode_text(const gait_allocator *allocator, const char *path, const char *bytes, size_t size,
                       gait_error *error) {
    encoding found = detect_encoding((const unsigned char *)bytes, size);
    if (found != UTF8 && size % 2 != 0) {
        gait_fail(error, "%s: the file ends in the middle of a UTF-16 character", path);
        return NULL;
    }
    /* Two bytes of UTF-16 become at most three. */
    char *text = gait_allocate(allocator, size + size / 2 + 1, 1);
    if (!text) {
        gait_fail_memory(error);
        return NULL;
    }
    size_t length = size;
    if (found == UTF8) {
        memcpy(text, bytes, size);
    } else {
        length = convert_utf16((const unsigned char *)bytes, size, found, text);
    }
    if (memchr(text, '\0', length)) {
        gait_fail(error, "%s: not a text file in UTF-8 or UTF-16", path);
        gait_free(allocator, text);
        return NULL;
    }
    normalize(text);
    return text;
}
