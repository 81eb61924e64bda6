#include "net/snapshots/decoder.h"

#include "net/snapshots/misses.h"

/* As gait_get_bits, without a call while a whole word is left. Up to 32 bits. */
ALWAYS_INLINE uint32_t get(gait_bits *bits, uint32_t count) {
    uint64_t word;
    if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || bits->position / 8 + sizeof word > bits->capacity) {
        return (uint32_t)gait_get_bits(bits, (int)count);
    }
    memcpy(&word, bits->data + bits->position / 8, sizeof word);
    word >>= bits->position % 8;
    bits->position += count;
    return (uint32_t)(word & ((UINT64_C(1) << count) - 1));
}

/* `values` holds the prediction on entry. A sparse run has a bit for each value that says whether it has a code. */
ALWAYS_INLINE void correct(gait_bits *bits, int32_t *values, uint32_t count, bool is_sparse) {
    uint32_t width = get(bits, WIDTH_BITS);
    width = width == LONG_WIDTH ? 1 + get(bits, LONG_WIDTH_BITS) : width;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) {
        if (!is_sparse || get(bits, 1)) {
            values[i] = (int32_t)((uint32_t)values[i] - unzigzag(get(bits, width)));
        }
    }
}

ALWAYS_INLINE void get_quad(gait_bits *bits, const gait_layout *layout, uint32_t first, int32_t *values,
                            gait_trend expected) {
    const uint32_t numbers = numbers_in_quad(layout, first);
    const uint32_t booleans = booleans_in_quad(layout, first);
    for (uint32_t i = 0; i < booleans; i++) {
        values[first + numbers + i] = (int32_t)get(bits, 1);
    }
#pragma GCC unroll 4
    for (uint32_t i = first; i < first + numbers; i++) {
        values[i] = (int32_t)((uint32_t)values[i] + (uint32_t)expected[i]);
    }
    correct(bits, values + first, numbers, false);
}

ALWAYS_INLINE void get_item(gait_bits *bits, const gait_layout *layout, int32_t *values, const int32_t *base,
                            gait_trend expected) {
    memcpy(values, base, layout->value_count * sizeof *values);
    get_quad(bits, layout, 0, values, expected);
    get_quad(bits, layout, QUAD, values, expected);
    const uint32_t first = first_whole_number(layout);
    if (first == layout->value_count || !get(bits, 1)) {
        return;
    }
    for (uint32_t field = 0, index = 0; field < layout->field_count; field++) {
        const uint32_t length = layout->fields[field].field.length;
        if (index >= first && is_coded(index, values, base) && get(bits, 1)) {
            correct(bits, values + index, length, length > 1);
        }
        index += length;
    }
}

/* The zeros before the next one; more than `most` is damage. */
ALWAYS_INLINE uint32_t get_zeros(gait_bits *bits, uint32_t most) {
    uint32_t zeros = 0;
    while (!get(bits, 1)) {
        if (zeros == most) {
            bits->has_overrun = true;
            break;
        }
        zeros++;
    }
    return zeros;
}

ALWAYS_INLINE uint16_t get_miss(gait_bits *bits, uint32_t usual) {
    const uint32_t excess = get_zeros(bits, WIDEST_MISS - usual), length = usual + excess - (excess > 0);
    return (uint16_t)(get(bits, length) | (uint32_t)(excess > 0) << length);
}

/* The inverse of codes_of_body. */
static void correct_body(int32_t *values, const int32_t *base, gait_trend expected, eight codes) {
    const size_t largest = largest_lane(base);
#pragma GCC unroll 8
    for (size_t lane = 0; lane < IN_QUADS; lane++) {
        const uint32_t miss = unzigzag(codes[lane == LAST_LANE ? largest : lane]);
        values[lane] = (int32_t)((uint32_t)base[lane] + (uint32_t)expected[lane] - miss);
    }
    values[SLEEP_LANE] = codes[SLEEP_LANE];
    values[largest] = (int32_t)((uint32_t)largest_part(values, base, largest) - unzigzag(codes[LAST_LANE]));
}

/* Both return what `recent` becomes. See misses.h. */
static eight get_plain_body(gait_bits *bits, int32_t *values, const int32_t *base, gait_trend expected) {
    get_item(bits, &BODY, values, base, expected);
    return recent_like(codes_of_body(values, base, expected));
}

static eight get_later_body(gait_bits *bits, int32_t *values, const int32_t *base, gait_trend expected, eight recent) {
    if (is_all_zero((eight)expected) && get(bits, 1)) {
        memcpy(values, base, GAIT_BODY_VALUES * sizeof *values);
        values[SLEEP_LANE] = (int32_t)get(bits, 1);
        return recent;
    }
    const body_form form = (body_form)get_zeros(bits, PLAIN_BODY);
    if (form == PLAIN_BODY) {
        return get_plain_body(bits, values, base, expected);
    }
    eight codes = {0};
    for (uint32_t lanes = lanes_in(form, quiet_lanes(recent, expected)); lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        codes[lane] = get_miss(bits, usual_width(recent[lane]));
    }
    bits->has_overrun |= codes[SLEEP_LANE] > 1;
    correct_body(values, base, expected, codes);
    return recent_after(recent, codes);
}

static void get_body_deltas(gait_bits *bits, gait_packet_context *context, uint32_t group, uint64_t left,
                            int32_t *values, const gait_record *baseline, gait_trend scale) {
    for (; left && !bits->has_overrun; left &= left - 1) {
        const size_t item = (size_t)__builtin_ctzll(left), at = item * GAIT_BODY_VALUES;
        const int32_t *base = baseline->values + at;
        const gait_trend expected = extrapolated(baseline->trends[item], scale);
        context->recent = context->group == group ? get_later_body(bits, values + at, base, expected, context->recent)
                                                  : get_plain_body(bits, values + at, base, expected);
        context->group = group;
    }
}

static uint64_t get_included(gait_bits *bits, gait_item_chunk chunk) {
    if (chunk.item_count <= ITEMS_IN_A_SET) {
        return get(bits, chunk.item_count);
    }
    uint64_t included = 0;
    for (uint32_t filled = get(bits, SETS); filled; filled &= filled - 1) {
        included |= (uint64_t)get(bits, ITEMS_IN_A_SET) << __builtin_ctz(filled) * ITEMS_IN_A_SET;
    }
    bits->has_overrun |= included > gait_all_items(chunk);
    return included;
}

uint64_t gait_get_items(gait_bits *bits, gait_packet_context *context, gait_item_chunk chunk, int32_t *values,
                        const gait_record *baseline, int64_t tick) {
    const gait_trend scale = baseline ? trend_scale(tick - baseline->tick, baseline->span) : (gait_trend){0};
    const uint64_t included = get_included(bits, chunk) ^ (baseline ? baseline->moving : 0);
    if (baseline && chunk.layout->is_body) {
        get_body_deltas(bits, context, chunk.group, included, values, baseline, scale);
        return included;
    }
    const int32_t *previous = ZEROS;
    for (uint64_t left = included; left && !bits->has_overrun; left &= left - 1) {
        const size_t item = (size_t)__builtin_ctzll(left), at = item * chunk.layout->value_count;
        const int32_t *base = baseline ? baseline->values + at : previous;
        const gait_trend expected = baseline ? extrapolated(baseline->trends[item], scale) : (gait_trend){0};
        if (chunk.layout->is_body) {
            get_item(bits, &BODY, values + at, base, expected);
        } else {
            get_item(bits, &CHARACTER, values + at, base, expected);
        }
        previous = values + at;
    }
    return included;
}

bool gait_get_heading(gait_bits *bits, gait_chunk_heading *heading) {
    if (!get(bits, 1)) {
        return false;
    }
    const bool is_next = get(bits, 1), is_alike = get(bits, 1);
    const uint64_t skip_code = is_next ? 0 : gait_get_count(bits) + 1;
    bits->has_overrun |= skip_code > UINT32_MAX;
    heading->index += 1 - (int64_t)(int32_t)unzigzag((uint32_t)skip_code);
    if (!is_alike) {
        heading->tier = get(bits, TIER_BITS);
        heading->is_kept = get(bits, 1);
        heading->age = gait_get_count(bits);
    }
    return true;
}

void gait_store_record(gait_record *record, gait_item_chunk chunk, const int32_t *values, uint64_t included,
                       int64_t tick, const gait_record *baseline) {
    for (size_t item = 0; baseline && item < chunk.item_count; item++) {
        const size_t at = item * chunk.layout->value_count;
        record->trends[item] = trend_between(quads_at(baseline->values + at), quads_at(values + at));
    }
    memcpy(record->values, values, gait_chunk_values(chunk) * sizeof *values);
    record->span = baseline ? tick - baseline->tick : 0;
    record->moving = baseline ? included : 0;
    record->tick = tick;
}
