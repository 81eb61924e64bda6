#include "adapters/common/text_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/common/encoding.h"
#include "gait/memory.h"
#include "gait/system.h"

char *gait_read_text_file(const gait_allocator *allocator, const char *path, size_t limit, size_t *size,
                          gait_error *error) {
    char *bytes = gait_read_file(allocator, path, limit, size, error);
    char *text = bytes ? gait_decode_text(allocator, path, bytes, *size, error) : NULL;
    gait_free(allocator, bytes);
    *size = text ? strlen(text) : 0;
    return text;
}

/* The value is digits * 10^exponent. */
typedef struct decimal {
    uint64_t digits;
    int64_t exponent;
} decimal;

static const char *read_digits(const char *text, decimal *value, bool after_point) {
    for (; gait_is_digit(*text); text++) {
        bool fits = value->digits < UINT64_MAX / 10 - 1;
        value->digits = fits ? value->digits * 10 + (uint64_t)(*text - '0') : value->digits;
        value->exponent += (int)!fits - (int)after_point;
    }
    return text;
}

static const char *after_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

static const char *read_exponent(const char *text, decimal *value) {
    if ((*text != 'e' && *text != 'E') || !gait_is_digit(*after_sign(text + 1))) {
        return text;
    }
    int64_t exponent = 0;
    const char *end = after_sign(text + 1);
    for (; gait_is_digit(*end); end++) {
        exponent = exponent < INT32_MAX ? exponent * 10 + (*end - '0') : exponent;
    }
    value->exponent += text[1] == '-' ? -exponent : exponent;
    return end;
}

/* Correctly rounded for up to 15 digits and 22 decimals, and within a few last bits otherwise. */
static double value_of(decimal value) {
    if (value.digits == 0) {
        return 0;
    }
    for (; value.digits % 10 == 0; value.digits /= 10) {
        value.exponent++; /* so that trailing zeros never change the rounding */
    }
    double power = 1;
    for (int64_t i = 0; i < llabs(value.exponent) && isfinite(power); i++) {
        power *= 10;
    }
    return value.exponent < 0 ? (double)value.digits / power : (double)value.digits * power;
}

const char *gait_parse_number(const char *text, double *number) {
    const char *end = after_sign(text);
    if (!gait_is_digit(end[*end == '.'])) {
        return NULL;
    }
    decimal value = {0};
    end = read_digits(end, &value, false);
    if (*end == '.') {
        end = read_digits(end + 1, &value, true);
    }
    end = read_exponent(end, &value);
    *number = *text == '-' ? 0 - value_of(value) : value_of(value);
    return isfinite(*number) ? end : NULL;
}
