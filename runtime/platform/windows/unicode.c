#include "platform/unicode.h"

#include <string.h>

#include "platform/windows/wide.h"

static wchar_t unit_at(const char *bytes, bool is_big_endian) {
    const uint8_t first = (uint8_t)bytes[0], second = (uint8_t)bytes[1];
    return (wchar_t)(is_big_endian ? first << 8 | second : second << 8 | first);
}

/* A character at a time, since the bytes may be out of alignment or big-endian, and the text before a fault counts. */
gait_utf16_outcome gait_utf16_to_utf8(const char *bytes, size_t size, char *text, size_t *length) {
    enum { UNIT = 2, LONGEST_CHARACTER = 4 };
    const bool is_big_endian = size >= UNIT && bytes[0] == '\xFE';
    const size_t room = *length;
    *length = 0;
    for (size_t at = UNIT; at < size;) {
        const int count = size - at >= UNIT && IS_HIGH_SURROGATE(unit_at(bytes + at, is_big_endian)) ? 2 : 1;
        if (size - at < (size_t)count * UNIT) {
            return GAIT_UTF16_CUT_OFF;
        }
        wchar_t units[2];
        for (int i = 0; i < count; i++, at += UNIT) {
            units[i] = unit_at(bytes + at, is_big_endian);
        }
        const int left = room - *length < LONGEST_CHARACTER ? (int)(room - *length) : LONGEST_CHARACTER;
        const int added =
            left ? WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, count, text + *length, left, NULL, NULL)
                 : 0;
        if (added == 0) {
            return GAIT_UTF16_HALF_MISSING;
        }
        *length += (size_t)added;
    }
    return GAIT_UTF16_WHOLE;
}

void gait_mend_utf8(char *text, size_t size) {
    for (size_t at = 0; at < size;) {
        const uint8_t first = (uint8_t)text[at];
        const size_t length = first < 0xC0 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
        const bool is_sound =
            first < 0x80 || (length <= size - at &&
                             MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text + at, (int)length, NULL, 0));
        if (is_sound) {
            at += length;
        } else {
            text[at++] = '?';
        }
    }
}
