#include "platform/unicode.h"

#include <errno.h>
#include <iconv.h>

/* With both encodings named, the locale plays no part. */
gait_utf16_outcome gait_utf16_to_utf8(const char *bytes, size_t size, char *text, size_t *length) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) {
        return GAIT_UTF16_UNSUPPORTED;
    }
    char *in = (char *)bytes;
    size_t room = *length;
    const bool is_whole = iconv(converter, &in, &size, &text, &room) != (size_t)-1;
    const bool is_cut_off = !is_whole && errno == EINVAL;
    iconv_close(converter);
    *length -= room;
    return is_whole ? GAIT_UTF16_WHOLE : is_cut_off ? GAIT_UTF16_CUT_OFF : GAIT_UTF16_HALF_MISSING;
}

void gait_mend_utf8(char *text, size_t size) {
    iconv_t checker = iconv_open("UTF-8", "UTF-8");
    if ((intptr_t)checker == -1) {
        return;
    }
    while (size > 0) {
        char ignored[4096], *out = ignored;
        size_t room = sizeof ignored;
        if (iconv(checker, &text, &size, &out, &room) == (size_t)-1 && errno != E2BIG) {
            *text = '?';
        }
    }
    iconv_close(checker);
}
