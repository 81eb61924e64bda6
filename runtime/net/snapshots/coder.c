/* Codes items as their differences from a prediction. A field costs one bit when the prediction is right; otherwise
 * its values share one bit width. All arithmetic wraps, so any values come back exactly. */
#include <string.h>

#include "net/snapshots/records.h"

enum { WIDTH_BITS = 5, LONGEST_SHARED = 4, TREND_SHIFT = 12, LONGEST_EXTRAPOLATION = 4 /* times the trend's span */ };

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

static inline uint32_t predicted(predictor from, uint32_t index, bool is_continuous) {
    const int64_t onward =
        is_continuous && from.scale ? (from.trend[index] * from.scale + (1 << (TREND_SHIFT - 1))) >> TREND_SHIFT : 0;
    return (uint32_t)from.base[index] + (uint32_t)onward;
}

static inline uint32_t zigzag(uint32_t difference) {
    return difference << 1 ^ (0 - (difference >> 31));
}

static inline uint32_t unzigzag(uint32_t code) {
    return code >> 1 ^ (0 - (code & 1));
}

static inline void put_item(gait_bits *bits, const gait_layout *layout, const int32_t *values, predictor from) {
    uint32_t index = 0;
    for (const gait_replicated_field *own = layout->fields; own < layout->fields + layout->field_count; own++) {
        const uint32_t length = own->field.length;
        uint32_t codes[GAIT_MAX_TAG_NODES], any = 0;
        for (uint32_t i = 0; i < length; i++, index++) {
            any |= codes[i] = zigzag((uint32_t)values[index] - predicted(from, index, own->steps > 0));
        }
        if (!any) {
            gait_put_bits(bits, 0, 1);
            continue;
        }
        const int width = 32 - __builtin_clz(any);
        gait_put_bits(bits, 1U | (uint32_t)(width - 1) << 1, 1 + WIDTH_BITS);
        for (uint32_t i = 0; i < length; i++) {
            if (length <= LONGEST_SHARED) {
                gait_put_bits(bits, codes[i], width);
            } else { /* most of a long list stays as it is */
                gait_put_bits(bits, (uint64_t)codes[i] << 1 | (codes[i] != 0), codes[i] ? width + 1 : 1);
            }
        }
    }
}

static void get_item(gait_bits *bits, const gait_layout *layout, int32_t *values, predictor from) {
    uint32_t index = 0;
    for (const gait_replicated_field *own = layout->fields; own < layout->fields + layout->field_count; own++) {
        const int width = gait_get_bits(bits, 1) ? 1 + (int)gait_get_bits(bits, WIDTH_BITS) : 0;
        for (uint32_t i = 0; i < own->field.length; i++, index++) {
            const bool is_there = width > 0 && (own->field.length <= LONGEST_SHARED || gait_get_bits(bits, 1));
            const uint32_t code = is_there ? (uint32_t)gait_get_bits(bits, width) : 0;
            values[index] = (int32_t)(predicted(from, index, own->steps > 0) + unzigzag(code));
        }
    }
}

static inline predictor predictor_for(size_t at, const int32_t *previous, const gait_record *baseline, int64_t scale) {
    return baseline ? (predictor){baseline->values + at, baseline->trend + at, scale} : (predictor){previous, ZEROS, 0};
}

/* Each item follows the count of those skipped before it, and a last count reaches the end of the chunk. */
void gait_put_items(gait_bits *bits, gait_chunk chunk, const int32_t *values, uint64_t included,
                    const gait_record *baseline, int64_t tick) {
    const int64_t scale = trend_scale(baseline, tick);
    const int32_t *previous = ZEROS;
    uint32_t next = 0;
    for (; included; included &= included - 1) {
        const uint32_t item = (uint32_t)__builtin_ctzll(included);
        const size_t at = (size_t)item * chunk.layout->value_count;
        gait_put_count(bits, item - next);
        put_item(bits, chunk.layout, values + at, predictor_for(at, previous, baseline, scale));
        previous = values + at;
        next = item + 1;
    }
    if (next < chunk.item_count) {
        gait_put_count(bits, chunk.item_count - next);
    }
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

void gait_store_record(gait_record *record, gait_chunk chunk, const int32_t *values, int64_t tick,
                       const gait_record *baseline) {
    const size_t count = gait_chunk_values(chunk);
    for (size_t i = 0; baseline && i < count; i++) {
        record->trend[i] = (int32_t)((uint32_t)values[i] - (uint32_t)baseline->values[i]);
    }
    record->span = baseline ? tick - baseline->tick : 0;
    record->tick = tick;
    memcpy(record->values, values, count * sizeof *values);
}
