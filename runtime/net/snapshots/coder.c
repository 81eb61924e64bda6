/* Codes items as their differences from a prediction. A field costs one bit when the prediction is right; otherwise
 * its values share one bit width. All arithmetic wraps, so any values come back exactly. */
#include <string.h>

#include "net/snapshots/field_tables.h"

enum {
    SHORT_WIDTH_BITS = 3, /* for widths of 1 to 7; 0 says that a long one follows */
    LONG_WIDTH_BITS = 5,
    LONGEST_SHARED = 4, /* values in a field; a longer one is a list, with a flag for each */
    TREND_SHIFT = 12,
    LONGEST_EXTRAPOLATION = 4, /* times the trend's span */
};

static const int32_t ZEROS[GAIT_CHARACTER_VALUES];

typedef struct predictor {
    const int32_t *base, *trend;
    int64_t scale; /* of the trend, in 1/4096 */
} predictor;

static int64_t trend_scale(const gait_record *baseline, int64_t tick) {
    bool extrapolates =
        baseline && baseline->span > 0 && tick - baseline->tick <= LONGEST_EXTRAPOLATION * baseline->span;
    return extrapolates ? ((tick - baseline->tick) << TREND_SHIFT) / baseline->span : 0;
}

static inline uint32_t predicted(predictor from, uint32_t index) {
    return (uint32_t)from.base[index] +
           (uint32_t)((from.trend[index] * from.scale + (1 << (TREND_SHIFT - 1))) >> TREND_SHIFT);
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

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Writes as gait_put_bits does, but stays in registers and checks nothing: the caller makes sure of the room. */
typedef struct writer {
    uint8_t *at;
    uint64_t pending;
    int count; /* of pending bits; under 8 between writes */
} writer;

/* Up to 56 bits, with none set above `count`. */
ALWAYS_INLINE void put(writer *out, uint64_t value, int count) {
    out->pending |= value << out->count;
    out->count += count;
    const uint64_t word = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? out->pending : __builtin_bswap64(out->pending);
    memcpy(out->at, &word, sizeof word);
    out->at += out->count >> 3;
    out->pending >>= out->count & ~7;
    out->count &= 7;
}

ALWAYS_INLINE void put_width(writer *out, int width) {
    if (width < 1 << SHORT_WIDTH_BITS) {
        put(out, 1U | (uint32_t)width << 1, 1 + SHORT_WIDTH_BITS);
    } else {
        put(out, 1U | (uint32_t)(width - 1) << (1 + SHORT_WIDTH_BITS), 1 + SHORT_WIDTH_BITS + LONG_WIDTH_BITS);
    }
}

static int get_width(gait_bits *bits) {
    if (!gait_get_bits(bits, 1)) {
        return 0;
    }
    const int width = (int)gait_get_bits(bits, SHORT_WIDTH_BITS);
    return width ? width : 1 + (int)gait_get_bits(bits, LONG_WIDTH_BITS);
}

/* Most fields take one write. */
ALWAYS_INLINE void put_shared(writer *out, const int32_t *values, predictor from, uint32_t length) {
    uint32_t codes[LONGEST_SHARED], any = 0;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < length; i++) {
        any |= codes[i] = zigzag((uint32_t)values[i] - predicted(from, i));
    }
    if (!any) {
        put(out, 0, 1);
        return;
    }
    const int width = 32 - __builtin_clz(any);
    if (width >= 1 << SHORT_WIDTH_BITS) {
        put_width(out, width);
#pragma GCC unroll 4
        for (uint32_t i = 0; i < length; i++) {
            put(out, codes[i], width);
        }
        return;
    }
    uint64_t word = 0;
#pragma GCC unroll 4
    for (uint32_t i = 1; i <= length; i++) {
        word = word << width | codes[length - i];
    }
    put(out, (word << SHORT_WIDTH_BITS | (uint32_t)width) << 1 | 1, 1 + SHORT_WIDTH_BITS + (int)length * width);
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
        if (length <= LONGEST_SHARED) {
            put_shared(out, values + index, field_from, length);
        } else {
            put_list(out, values + index, field_from, length);
        }
        index += length;
    }
}

static void get_item(gait_bits *bits, const gait_layout *layout, int32_t *values, predictor from) {
    uint32_t index = 0;
    for (const gait_replicated_field *own = layout->fields; own < layout->fields + layout->field_count; own++) {
        const predictor field_from = predictor_of_field(from, own, index);
        const uint32_t length = own->field.length;
        const bool is_list = length > LONGEST_SHARED;
        const int width = get_width(bits);
        for (uint32_t i = 0; i < length; i++, index++) {
            const bool is_there = width > 0 && (!is_list || gait_get_bits(bits, 1));
            const uint32_t code = is_there ? (uint32_t)gait_get_bits(bits, width) : 0;
            values[index] = (int32_t)(predicted(field_from, i) + unzigzag(code));
        }
    }
}

static inline predictor predictor_for(size_t at, const int32_t *previous, const gait_record *baseline, int64_t scale) {
    return baseline ? (predictor){baseline->values + at, baseline->trend + at, scale} : (predictor){previous, ZEROS, 0};
}

/* As gait_put_count writes it. */
ALWAYS_INLINE void put_gap(writer *out, uint32_t gap) {
    const int length = 31 - __builtin_clz(gap + 1);
    put(out, ((uint64_t)((gap + 1) ^ 1U << length) << 1 | 1) << length, 2 * length + 1);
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
ALWAYS_INLINE void put_items(writer *out, const gait_replicated_field *fields, uint32_t field_count, gait_chunk chunk,
                             const int32_t *values, uint64_t included, const gait_record *baseline, int64_t tick) {
    const int64_t scale = trend_scale(baseline, tick);
    const size_t value_count = chunk.layout->value_count;
    const int32_t *previous = ZEROS;
    uint32_t next = 0;
    for (; included; included &= included - 1) {
        const uint32_t item = (uint32_t)__builtin_ctzll(included);
        const size_t at = item * value_count;
        put_gap(out, item - next);
        put_item(out, fields, field_count, values + at, predictor_for(at, previous, baseline, scale));
        previous = values + at;
        next = item + 1;
    }
    if (next < chunk.item_count) {
        put_gap(out, chunk.item_count - next);
    }
}

/* The compiler unrolls each field table into straight code. */
void gait_put_items(gait_bits *bits, gait_chunk chunk, const int32_t *values, uint64_t included,
                    const gait_record *baseline, int64_t tick) {
    const size_t start = bits->position / 8;
    bits->has_overrun |= start + GAIT_ROOM_FOR_ITEMS > bits->capacity;
    if (bits->has_overrun) {
        return;
    }
    const int used = (int)(bits->position % 8);
    writer out = {bits->data + start, used ? bits->data[start] : 0, used};
    if (chunk.layout == &gait_body_layout) {
        put_items(&out, BODY_FIELDS, GAIT_COUNT_OF(BODY_FIELDS), chunk, values, included, baseline, tick);
    } else {
        put_items(&out, CHARACTER_FIELDS, GAIT_COUNT_OF(CHARACTER_FIELDS), chunk, values, included, baseline, tick);
    }
    bits->position = 8 * (size_t)(out.at - bits->data) + (size_t)out.count;
}

uint64_t gait_get_items(gait_bits *bits, gait_chunk chunk, int32_t *values, const gait_record *baseline, int64_t tick) {
    const int64_t scale = trend_scale(baseline, tick);
    const int32_t *previous = ZEROS;
    uint64_t included = 0;
    for (uint64_t item = 0; item < chunk.item_count && !bits->has_overrun; item++) {
        item += gait_get_count(bits);
        bits->has_overrun |= item > chunk.item_count;
        if (item < chunk.item_count) {
            const size_t at = item * chunk.layout->value_count;
            get_item(bits, chunk.layout, values + at, predictor_for(at, previous, baseline, scale));
            previous = values + at;
            included |= UINT64_C(1) << item;
        }
    }
    return included;
}

/* The build turns the compiler's own vectorizing off. */
static inline void store_values(gait_record *record, const int32_t *values, const int32_t *base, size_t at,
                                size_t end) {
    typedef uint32_t four __attribute__((vector_size(16), aligned(4), may_alias));
    int32_t *kept = record->values, *trend = record->trend;
    for (; at + 4 <= end; at += 4) {
        const four now = *(const four *)(values + at);
        *(four *)(trend + at) = now - *(const four *)(base + at);
        *(four *)(kept + at) = now;
    }
    for (; at < end; at++) {
        trend[at] = (int32_t)((uint32_t)values[at] - (uint32_t)base[at]);
        kept[at] = values[at];
    }
}

void gait_update_record(gait_record *record, gait_chunk chunk, const int32_t *values, uint64_t items, int64_t tick,
                        const gait_record *baseline) {
    const size_t count = chunk.layout->value_count;
    for (; items; items &= items - 1) {
        const size_t at = (size_t)__builtin_ctzll(items) * count;
        store_values(record, values, baseline ? baseline->values : values, at, at + count);
    }
    record->span = baseline ? tick - baseline->tick : 0;
    record->tick = tick;
}

void gait_store_record(gait_record *record, gait_chunk chunk, const int32_t *values, int64_t tick,
                       const gait_record *baseline) {
    gait_update_record(record, chunk, values, gait_all_items(chunk), tick, baseline);
}
