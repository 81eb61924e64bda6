/* What the encoder and the decoder must agree on: the sizes of things, and the prediction. */
#pragma once

#include <string.h>

#include "net/snapshots/field_tables.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

enum {
    TIER_BITS = 2,
    ITEMS_IN_A_SET = 8, /* a set with no item included takes one bit */
    SETS = GAIT_CHUNK_BODIES / ITEMS_IN_A_SET,
    WIDTH_BITS = 4,
    LONG_WIDTH = 15, /* in place of a width, says that the width less 1 follows */
    LONG_WIDTH_BITS = 5,
    QUAD = 4,
    IN_QUADS = 2 * QUAD, /* an item's first values, which hold its numbers and booleans */
    SCALE_SHIFT = 13,
    LONGEST_EXTRAPOLATION = 4, /* times the trend's span */
};

static const int32_t ZEROS[GAIT_CHARACTER_VALUES];

/* The build turns the compiler's own vectorizing off. */
typedef uint32_t four __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint16_t eight __attribute__((vector_size(16)));
typedef uint64_t two_words __attribute__((vector_size(16)));

/* An item's first eight values. */
typedef struct quads {
    four low, high;
} quads;

/* How many values of this type the quad that begins at `first` holds. It folds to a constant. */
ALWAYS_INLINE uint32_t count_in_quad(const gait_layout *layout, gait_type type, uint32_t first) {
    uint32_t count = 0, index = 0;
#pragma GCC unroll 16
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const gait_field *field = &layout->fields[i].field;
        count += field->type == type && index - first < QUAD ? field->length : 0;
        index += field->length;
    }
    return count;
}

ALWAYS_INLINE uint32_t numbers_in_quad(const gait_layout *layout, uint32_t first) {
    return count_in_quad(layout, GAIT_NUMBER, first);
}

ALWAYS_INLINE uint32_t booleans_in_quad(const gait_layout *layout, uint32_t first) {
    return count_in_quad(layout, GAIT_BOOLEAN, first);
}

ALWAYS_INLINE uint32_t first_whole_number(const gait_layout *layout) {
    return QUAD + numbers_in_quad(layout, QUAD) + booleans_in_quad(layout, QUAD);
}

/* Whether the field that begins at `index` is coded at all. The flags come before the posture, so a reader has them. */
ALWAYS_INLINE bool is_coded(uint32_t index, const int32_t *values, const int32_t *base) {
    return index < GAIT_FIRST_POSTURE_VALUE ||
           ((uint32_t)(values[GAIT_FLAGS_VALUE] | base[GAIT_FLAGS_VALUE]) & GAIT_REPLICA_POSED);
}

static inline uint32_t zigzag(uint32_t difference) {
    return difference << 1 ^ (0 - (difference >> 31));
}

static inline uint32_t unzigzag(uint32_t code) {
    return code >> 1 ^ (0 - (code & 1));
}

static inline quads quads_at(const int32_t *values) {
    return (quads){*(const four *)values, *(const four *)(values + QUAD)};
}

static inline gait_trend trend_between(quads base, quads now) {
    const four low = now.low - base.low, high = now.high - base.high;
#if defined(__SSE2__)
    return (gait_trend)_mm_packs_epi32((__m128i)low, (__m128i)high);
#else
    gait_trend trend = {0};
#pragma GCC unroll 8
    for (int i = 0; i < IN_QUADS; i++) {
        const int32_t change = (int32_t)(i < QUAD ? low : high)[i % QUAD];
        trend[i] = (int16_t)(change < INT16_MIN ? INT16_MIN : change > INT16_MAX ? INT16_MAX : change);
    }
    return trend;
#endif
}

/* The zigzag of each lane's miss. */
static inline eight codes_of_misses(gait_trend expected, gait_trend change) {
    const eight miss = (eight)expected - (eight)change;
    return (miss + miss) ^ (eight)((gait_trend)miss >> 15);
}

/* The baseline's age over its span, in 1/8192, in every lane. */
static inline gait_trend trend_scale(int64_t age, int64_t span) {
    const bool extrapolates = age > 0 && age <= LONGEST_EXTRAPOLATION * span;
    const double scale = extrapolates ? (double)(age << SCALE_SHIFT) / (double)span : 0;
    return (gait_trend){0} + (int16_t)gait_min(scale, INT16_MAX);
}

/* The change that is expected, rounded down and within 2^14. A trend beyond 2^12 wraps, which only costs bits. */
static inline gait_trend extrapolated(gait_trend trend, gait_trend scale) {
    const gait_trend raised = (gait_trend)((eight)trend << (16 - SCALE_SHIFT));
#if defined(__SSE2__)
    return (gait_trend)_mm_mulhi_epi16((__m128i)raised, (__m128i)scale);
#else
    typedef int32_t widened __attribute__((vector_size(32)));
    const widened product = __builtin_convertvector(raised, widened) * __builtin_convertvector(scale, widened);
    return __builtin_convertvector(product >> 16, gait_trend);
#endif
}
