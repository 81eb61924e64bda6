/* The system's conversions of text. */
#pragma once

#include "gait.h"

typedef enum gait_utf16_outcome {
    GAIT_UTF16_WHOLE,
    GAIT_UTF16_CUT_OFF,      /* the bytes end in the middle of a character */
    GAIT_UTF16_HALF_MISSING, /* of a surrogate pair */
    GAIT_UTF16_UNSUPPORTED,  /* by this system */
} gait_utf16_outcome;

/* The bytes start with a byte-order mark. `length` is the room in `text`, and then how much of it is used. */
gait_utf16_outcome gait_utf16_to_utf8(const char *bytes, size_t size, char *text, size_t *length);
/* Puts "?" for each byte that is not UTF-8, for a parser that would refuse a whole file over one name. */
void gait_mend_utf8(char *text, size_t size);
