/* Codes items as their differences from a prediction. A field costs one bit when the prediction is right; otherwise
 * its values share one bit width. All arithmetic wraps, so any values come back exactly. */
#include <string.h>

#include "net/snapshots/field_tables.h"

enum {
    SHORT_WIDTH_BITS = 3, /* for widths of 1 to 7; 0 says that a long one follows */
    LONG_WIDTH_BITS = 5,
    LONGEST_SHARED = 4, /* values in a field; a longer one is a list, with a flag for each */
    WIDEST_AT_ONCE = 8, /* up to this width a field fits in one write, with a gap and some flags held before it */
    TREND_SHIFT = 12,
    LONGEST_EXTRAPOLATION = 4, /* times the trend's span */
};

static const int32_t ZEROS[GAIT_CHARACTER_VALUES];

/* The build turns the compiler's own vectorizing off. */
typedef uint32_t four __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t four_signed __attribute__((vector_size(16)));
typedef uint64_t two_pairs __attribute__((vector_size(16)));

typedef struct predictor {
    const int32_t *base, *trend;
    uint32_t scale; /* of the trend, in 1/4096 */
} predictor;

static uint32_t trend_scale(const gait_record *baseline, int64_t tick) {
    const int64_t age = baseline ? tick - baseline->tick : 0;
    const bool extrapolates = age > 0 && age <= LONGEST_EXTRAPOLATION * baseline->span;
    return extrapolates ? (uint32_t)((double)(age << TREND_SHIFT) / (double)baseline->span) : 0;
}

static inline uint32_t predicted(predictor from, uint32_t index) {
    const uint32_t change = (uint32_t)from.trend[index] * from.scale + (1 << (TREND_SHIFT - 1));
    return (uint32_t)from.base[index] + (uint32_t)((int32_t)change >> TREND_SHIFT);
}

static inline four four_predicted(predictor from) {
    const four change = *(const four *)from.trend * from.scale + (1 << (TREND_SHIFT - 1));
    return *(const four *)from.base + (four)((four_signed)change >> TREND_SHIFT);
}

static inline predictor predictor_of_field(predictor from, const gait_replicated_field *own, uint32_t index) {
    return (predictor){from.base + index, from.trend + index, own->steps > 0 ? from.scale : 0};
}

static inline uint32_t zigzag(uint32_t difference) {
    return difference << 1 ^ (0 - (difference >> 31));
}

static inline uint32_t unzigzag(uint32_t code) {
    return code >> 1 ^ (0 - (code & 1));
}

/* Writes as gait_put_bits does, but stays in registers and checks nothing: the caller makes sure of the room. */
typedef struct writer {
    uint8_t *at;
    uint64_t pending;
    uint32_t count; /* of pending bits; under 8 after a `put`, and never as many as 64 */
} writer;

/* No bit of `value` may be set above `count`. */
ALWAYS_INLINE void hold(writer *out, uint64_t value, int count) {
    out->pending |= value << out->count;
    out->count += (uint32_t)count;
}

ALWAYS_INLINE void put(writer *out, uint64_t value, int count) {
    hold(out, value, count);
    const uint64_t word = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? out->pending : __builtin_bswap64(out->pending);
    memcpy(out->at, &word, sizeof word);
    out->at += out->count >> 3;
    out->pending >>= out->count & ~7U;
    out->count &= 7;
}

/* A 0 for none. Otherwise a 1, and the width in its short or long form. */
#define WIDTH_CODE(width)                                                                                              \
    ((width) == 0                      ? 0U                                                                            \
     : (width) < 1 << SHORT_WIDTH_BITS ? 1U | (uint32_t)(width) << 1                                                   \
                                       : 1U | (uint32_t)((width)-1) << (1 + SHORT_WIDTH_BITS))
#define WIDTH_CODE_BITS(width)                                                                                         \
    ((width) == 0 ? 1 : 1 + SHORT_WIDTH_BITS + ((width) < 1 << SHORT_WIDTH_BITS ? 0 : LONG_WIDTH_BITS))
#define EACH_NARROW_WIDTH(F) F(0), F(1), F(2), F(3), F(4), F(5), F(6), F(7), F(8)

ALWAYS_INLINE void put_width(writer *out, int width) {
    put(out, WIDTH_CODE(width), WIDTH_CODE_BITS(width));
}

/* As gait_get_bits, without a call while a whole word is left. Up to 32 bits. */
ALWAYS_INLINE uint32_t get(gait_bits *bits, int count) {
    uint64_t word;
    if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || bits->position / 8 + sizeof word > bits->capacity) {
        return (uint32_t)gait_get_bits(bits, count);
    }
    memcpy(&word, bits->data + bits->position / 8, sizeof word);
    word >>= bits->position % 8;
    bits->position += (size_t)count;
    return (uint32_t)(word & ((UINT64_C(1) << count) - 1));
}

ALWAYS_INLINE int get_width(gait_bits *bits) {
    if (!get(bits, 1)) {
        return 0;
    }
    const int width = (int)get(bits, SHORT_WIDTH_BITS);
    return width ? width : 1 + (int)get(bits, LONG_WIDTH_BITS);
}

ALWAYS_INLINE void put_single(writer *out, const int32_t *values, predictor from) {
    const uint32_t code = zigzag((uint32_t)values[0] - predicted(from, 0));
    if (!code) {
        hold(out, 0, 1);
        return;
    }
    const int width = 32 - __builtin_clz(code);
    put(out, WIDTH_CODE(width) | (uint64_t)code << WIDTH_CODE_BITS(width), WIDTH_CODE_BITS(width) + width);
}

/* It reads four values whatever the length. The width is hard to foresee, so only a large one takes a branch. */
ALWAYS_INLINE void put_shared(writer *out, const int32_t *values, predictor from, uint32_t length) {
    static const uint8_t HEADS[WIDEST_AT_ONCE + 1] = {EACH_NARROW_WIDTH(WIDTH_CODE)};
    static const uint8_t HEAD_BITS[WIDEST_AT_ONCE + 1] = {EACH_NARROW_WIDTH(WIDTH_CODE_BITS)};
    const four difference = (*(const four *)values - four_predicted(from)) & (four)((four){0, 1, 2, 3} < length);
    const four codes = difference << 1 ^ (four)((four_signed)difference >> 31);
    const two_pairs pairs = (two_pairs)codes;
    const uint64_t any = pairs[0] | pairs[1];
    const int width = 63 ^ __builtin_clzll(2 * (uint64_t)(uint32_t)(any | any >> 32) + 1);
    if (__builtin_expect(width > WIDEST_AT_ONCE || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__, false)) {
        put_width(out, width);
#pragma GCC unroll 4
        for (uint32_t i = 0; i < length; i++) {
            put(out, codes[i], width);
        }
        return;
    }
    const uint64_t even_and_odd = pairs[0] | pairs[1] << 2 * width;
    const uint64_t word = (uint32_t)even_and_odd | even_and_odd >> 32 << width;
    put(out, word << HEAD_BITS[width] | HEADS[width], HEAD_BITS[width] + (int)length * width);
}

/* Most of a list stays as it is. */
ALWAYS_INLINE void put_list(writer *out, const int32_t *values, predictor from, uint32_t length) {
    uint32_t codes[GAIT_MAX_TAG_NODES], any = 0;
    const bool is_unchanged = !from.scale && memcmp(values, from.base, length * sizeof *values) == 0;
    for (uint32_t i = 0; !is_unchanged && i < length; i++) {
        any |= codes[i] = zigzag((uint32_t)values[i] - predicted(from, i));
    }
    if (!any) {
        put(out, 0, 1);
        return;
    }
    const int width = 32 - __builtin_clz(any);
    put_width(out, width);
    for (uint32_t i = 0; i < length; i++) {
        put(out, (uint64_t)codes[i] << 1 | (codes[i] != 0), codes[i] ? width + 1 : 1);
    }
}

ALWAYS_INLINE void put_item(writer *out, const gait_replicated_field *fields, uint32_t field_count,
                            const int32_t *values, predictor from) {
    uint32_t index = 0;
#pragma GCC unroll 8
    for (uint32_t i = 0; i < field_count; i++) {
        const predictor field_from = predictor_of_field(from, &fields[i], index);
        const uint32_t length = fields[i].field.length;
        if (length == 1) {
            put_single(out, values + index, field_from);
        } else if (length <= LONGEST_SHARED) {
            put_shared(out, values + index, field_from, length);
        } else {
            put_list(out, values + index, field_from, length);
        }
        index += length;
    }
}

ALWAYS_INLINE void get_item(gait_bits *bits, const gait_replicated_field *fields, uint32_t field_count, int32_t *values,
                            predictor from) {
    uint32_t index = 0;
#pragma GCC unroll 8
    for (uint32_t field = 0; field < field_count; field++) {
        const predictor field_from = predictor_of_field(from, &fields[field], index);
        const uint32_t length = fields[field].field.length;
        const bool is_list = length > LONGEST_SHARED;
        const int width = get_width(bits);
#pragma GCC unroll 4
        for (uint32_t i = 0; i < length; i++, index++) {
            const bool is_there = !is_list || (width > 0 && get(bits, 1));
            values[index] = (int32_t)(predicted(field_from, i) + unzigzag(is_there ? get(bits, width) : 0));
        }
    }
}

static inline predictor predictor_for(size_t at, const int32_t *previous, const gait_record *baseline, uint32_t scale) {
    return baseline ? (predictor){baseline->values + at, baseline->trend + at, scale} : (predictor){previous, ZEROS, 0};
}

/* As gait_put_count writes it. */
ALWAYS_INLINE void put_gap(writer *out, uint32_t gap) {
    const int length = 31 ^ __builtin_clz(gap + 1);
    hold(out, ((uint64_t)((gap + 1) ^ 1U << length) << 1 | 1) << length, 2 * length + 1);
}

/* Chunks mostly come in order and alike, which takes two bits. */
void gait_put_heading(gait_bits *bits, gait_chunk_heading heading, gait_chunk_heading previous) {
    const bool is_alike =
        heading.age == previous.age && heading.tier == previous.tier && heading.is_kept == previous.is_kept;
    gait_put_signed(bits, heading.index - previous.index - 1);
    gait_put_bits(bits, is_alike, 1);
    if (!is_alike) {
        gait_put_bits(bits, heading.tier, 2);
        gait_put_bits(bits, heading.is_kept, 1);
        gait_put_count(bits, heading.age);
    }
}

gait_chunk_heading gait_get_heading(gait_bits *bits, gait_chunk_heading previous) {
    gait_chunk_heading heading = previous;
    heading.index += gait_get_signed(bits) + 1;
    if (!gait_get_bits(bits, 1)) {
        heading.tier = (uint32_t)gait_get_bits(bits, 2);
        heading.is_kept = gait_get_bits(bits, 1);
        heading.age = gait_get_count(bits);
    }
    return heading;
}

/* Each item follows the count of those skipped before it, and a last count reaches the end of the chunk. */
ALWAYS_INLINE void put_items(gait_bits *bits, const gait_replicated_field *fields, uint32_t field_count,
                             size_t value_count, uint32_t item_count, const int32_t *values, uint64_t included,
                             const gait_record *baseline, int64_t tick) {
    const size_t start = bits->position / 8;
    const uint32_t used = (uint32_t)(bits->position % 8);
    writer out = {bits->data + start, used ? bits->data[start] : 0, used};
    const uint32_t scale = trend_scale(baseline, tick);
    const gait_record against = baseline ? *baseline : (gait_record){0}; /* a copy, which no write can alias */
    const int32_t *previous = ZEROS;
    uint32_t next = 0;
    for (; included; included &= included - 1) {
        const uint32_t item = (uint32_t)__builtin_ctzll(included);
        const size_t at = item * value_count;
        put_gap(&out, item - next);
        put_item(&out, fields, field_count, values + at,
                 predictor_for(at, previous, baseline ? &against : NULL, scale));
        previous = values + at;
        next = item + 1;
    }
    if (next < item_count) {
        put_gap(&out, item_count - next);
    }
    put(&out, 0, 0);
    bits->position = 8 * (size_t)(out.at - bits->data) + (size_t)out.count;
}

/* The compiler unrolls each field table into straight code, and makes a loop of its own for bodies' deltas. */
void gait_put_items(gait_bits *bits, gait_chunk chunk, const int32_t *values, uint64_t included,
                    const gait_record *baseline, int64_t tick) {
    bits->has_overrun |= bits->position / 8 + GAIT_ROOM_FOR_ITEMS > bits->capacity;
    if (bits->has_overrun) {
        return;
    }
    if (chunk.layout != &gait_body_layout) {
        put_items(bits, CHARACTER_FIELDS, GAIT_COUNT_OF(CHARACTER_FIELDS), GAIT_CHARACTER_VALUES, chunk.item_count,
                  values, included, baseline, tick);
    } else if (baseline) {
        put_items(bits, BODY_FIELDS, GAIT_COUNT_OF(BODY_FIELDS), GAIT_BODY_VALUES, chunk.item_count, values, included,
                  baseline, tick);
    } else {
        put_items(bits, BODY_FIELDS, GAIT_COUNT_OF(BODY_FIELDS), GAIT_BODY_VALUES, chunk.item_count, values, included,
                  NULL, tick);
    }
}

uint64_t gait_get_items(gait_bits *bits, gait_chunk chunk, int32_t *values, const gait_record *baseline, int64_t tick) {
    const uint32_t scale = trend_scale(baseline, tick);
    const int32_t *previous = ZEROS;
    uint64_t included = 0;
    for (uint64_t item = 0; item < chunk.item_count && !bits->has_overrun; item++) {
        item += gait_get_count(bits);
        bits->has_overrun |= item > chunk.item_count;
        if (item < chunk.item_count) {
            const size_t at = item * chunk.layout->value_count;
            const predictor from = predictor_for(at, previous, baseline, scale);
            if (chunk.layout == &gait_body_layout) {
                get_item(bits, BODY_FIELDS, GAIT_COUNT_OF(BODY_FIELDS), values + at, from);
            } else {
                get_item(bits, CHARACTER_FIELDS, GAIT_COUNT_OF(CHARACTER_FIELDS), values + at, from);
            }
            previous = values + at;
            included |= UINT64_C(1) << item;
        }
    }
    return included;
}

ALWAYS_INLINE void store_items(gait_record record, const int32_t *values, const int32_t *base, uint64_t items,
                               size_t value_count) {
    for (; items; items &= items - 1) {
        const size_t first = (size_t)__builtin_ctzll(items) * value_count, in_fours = value_count / 4 * 4;
#pragma GCC unroll 16
        for (size_t i = 0; i < in_fours; i += 4) {
            const four now = *(const four *)(values + first + i);
            *(four *)(record.trend + first + i) = now - *(const four *)(base + first + i);
            *(four *)(record.values + first + i) = now;
        }
        for (size_t at = first + in_fours; at < first + value_count; at++) {
            record.trend[at] = (int32_t)((uint32_t)values[at] - (uint32_t)base[at]);
            record.values[at] = values[at];
        }
    }
}

void gait_update_record(gait_record *record, gait_chunk chunk, const int32_t *values, uint64_t items, int64_t tick,
                        const gait_record *baseline) {
    const int32_t *base = baseline ? baseline->values : values;
    if (chunk.layout == &gait_body_layout) {
        store_items(*record, values, base, items, GAIT_BODY_VALUES);
    } else {
        store_items(*record, values, base, items, GAIT_CHARACTER_VALUES);
    }
    record->span = baseline ? tick - baseline->tick : 0;
    record->tick = tick;
}

void gait_store_record(gait_record *record, gait_chunk chunk, const int32_t *values, int64_t tick,
                       const gait_record *baseline) {
    gait_update_record(record, chunk, values, gait_all_items(chunk), tick, baseline);
}
