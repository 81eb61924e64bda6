/* This runs for every client, so the compiler is made to unroll each field table into straight code, and a plain
 * item's path has no branch that depends on its values, unless they are huge. */
#include "net/snapshots/encoder.h"

#include <string.h>

#include "net/snapshots/misses.h"
#include "net/snapshots/packing.h"
#include "net/snapshots/writer.h"
#include "scene/level.h"

/* A copy of what the caller gave, which no write can alias. The first three are constants in each loop. */
typedef struct job {
    const gait_layout *layout;
    bool is_delta, has_rows;
    gait_baseline baseline;
    gait_trend scale;
    const int32_t *values;
    int32_t *rows;
} job;

/* An item between its prediction and its writing. */
typedef struct predicted_item {
    const int32_t *values, *base;
    gait_trend expected;
    eight codes, any;
} predicted_item;

ALWAYS_INLINE gait_trend expected_change(const job *own, const int32_t *base) {
    const gait_trend trend = own->is_delta ? *(const gait_trend *)(base + own->layout->value_count) : (gait_trend){0};
    return own->is_delta ? extrapolated(trend, own->scale) : trend;
}

/* All ones in the lanes that hold numbers. */
ALWAYS_INLINE eight number_lanes(const gait_layout *layout) {
    const uint16_t low = (uint16_t)numbers_in_quad(layout, 0), high = (uint16_t)numbers_in_quad(layout, QUAD);
    return (eight)((eight){0, 1, 2, 3, 0, 1, 2, 3} < (eight){low, low, low, low, high, high, high, high});
}

ALWAYS_INLINE predicted_item predict(const job *own, size_t item, const int32_t *previous) {
    const size_t value_count = own->layout->value_count, row_start = item * gait_row_length(own->layout);
    const gait_baseline *baseline = &own->baseline;
    const int32_t *base_rows = baseline->moving >> item & 1 ? baseline->moving_rows : baseline->resting_rows;
    const int32_t *values = own->values + item * value_count, *base = own->is_delta ? base_rows + row_start : previous;
    const quads now = quads_at(values);
    const gait_trend change = trend_between(quads_at(base), now), expected = expected_change(own, base);
    if (own->has_rows) {
        int32_t *row = own->rows + row_start;
        *(four *)row = now.low;
        *(four *)(row + QUAD) = now.high;
        memcpy(row + IN_QUADS, values + IN_QUADS, (value_count - IN_QUADS) * sizeof *row);
        *(gait_trend *)(row + value_count) = change;
    }
    const eight codes = codes_of_misses(expected, change) & number_lanes(own->layout);
    return (predicted_item){values, base, expected, codes, union_of_quads(codes)};
}

/* A quad is its booleans, and then its numbers as a run. */
ALWAYS_INLINE void put_quad(writer *out, const gait_layout *layout, uint32_t first, const int32_t *values,
                            const int32_t *base, gait_trend expected) {
    const uint32_t numbers = numbers_in_quad(layout, first), booleans = booleans_in_quad(layout, first);
    for (uint32_t i = 0; i < booleans; i++) {
        put(out, (uint32_t)values[first + numbers + i], 1);
    }
    int32_t predicted[QUAD];
#pragma GCC unroll 4
    for (uint32_t i = 0; i < numbers; i++) {
        predicted[i] = (int32_t)((uint32_t)base[first + i] + (uint32_t)expected[first + i]);
    }
    put_run(out, values + first, predicted, numbers, false);
}

/* Returns the position after them. */
__attribute__((noinline)) static size_t put_wide_quads(writer out, const gait_layout *layout, const int32_t *values,
                                                       const int32_t *base, gait_trend expected) {
    if (layout == &BODY) {
        put_quad(&out, &BODY, 0, values, base, expected);
        put_quad(&out, &BODY, QUAD, values, base, expected);
    } else {
        put_quad(&out, &CHARACTER, 0, values, base, expected);
        put_quad(&out, &CHARACTER, QUAD, values, base, expected);
    }
    return out.position;
}

/* The same bits as put_quad, in one write. */
ALWAYS_INLINE void put_packed_quad(writer *out, const gait_layout *layout, uint32_t first, const int32_t *values,
                                   uint64_t packed, size_t width) {
    const uint32_t numbers = numbers_in_quad(layout, first), booleans = booleans_in_quad(layout, first);
    uint64_t word = packed + width;
    for (uint32_t left = booleans; left > 0; left--) {
        word = 2 * word + (uint32_t)values[first + numbers + left - 1];
    }
    put(out, word, booleans + WIDTH_BITS + numbers * width);
}

/* As memcmp, without a call. */
ALWAYS_INLINE bool are_equal(const int32_t *a, const int32_t *b, uint32_t count) {
    if (count < QUAD) {
        return memcmp(a, b, count * sizeof *a) == 0;
    }
    four differences = *(const four *)(a + count - QUAD) ^ *(const four *)(b + count - QUAD);
#pragma GCC unroll 16
    for (uint32_t i = 0; i < count - QUAD; i += QUAD) {
        differences |= *(const four *)(a + i) ^ *(const four *)(b + i);
    }
    return is_all_zero((eight)differences);
}

/* They seldom change, so one bit says whether any has. If so, each field has such a bit, and after a 1 a run. */
ALWAYS_INLINE void put_whole_numbers(writer *out, const gait_layout *layout, const int32_t *values,
                                     const int32_t *base) {
    const uint32_t first = first_whole_number(layout);
    if (first == layout->value_count) {
        return;
    }
    const bool has_any_changed = !are_equal(values + first, base + first, layout->value_count - first);
    put(out, has_any_changed, 1);
    if (!has_any_changed) {
        return;
    }
    uint32_t index = 0;
#pragma GCC unroll 16
    for (uint32_t field = 0; field < layout->field_count; field++) {
        const uint32_t length = layout->fields[field].field.length;
        if (index >= first && is_coded(index, values, base)) {
            const bool has_changed = !are_equal(values + index, base + index, length);
            put(out, has_changed, 1);
            if (has_changed) {
                put_run(out, values + index, base + index, length, length > 1);
            }
        }
        index += length;
    }
}

ALWAYS_INLINE void put_item(writer *out, const job *own, predicted_item item) {
    size_t widths[2];
    if (__builtin_expect(find_widths(item.any, widths), true)) {
        const two_words packed = pack_quads(item.codes, widths);
        put_packed_quad(out, own->layout, 0, item.values, packed[0], widths[0]);
        put_packed_quad(out, own->layout, QUAD, item.values, packed[1], widths[1]);
    } else {
        out->position = put_wide_quads(*out, own->layout, item.values, item.base, item.expected);
    }
    put_whole_numbers(out, own->layout, item.values, item.base);
}

ALWAYS_INLINE void put_miss(writer *out, uint32_t code, uint32_t usual) {
    const uint32_t excess = width_of(code >> usual), length = usual + excess - (excess > 0);
    put(out, (2 * (code & ((1U << length) - 1)) + 1) << excess, excess + 1 + length);
}

/* Returns what `recent` becomes. See misses.h. */
ALWAYS_INLINE eight put_later_body(writer *out, const job *own, predicted_item item, eight recent) {
    if (is_all_zero((eight)item.expected)) {
        const bool has_stayed = is_all_zero(item.codes);
        put(out, has_stayed, 1);
        if (has_stayed) {
            put(out, (uint32_t)item.values[SLEEP_LANE], 1);
            return recent;
        }
    }
    const eight codes = codes_of_body(item.values, item.base, item.expected);
    if (!is_all_zero(codes >> WIDEST_MISS)) {
        put(out, 1U << PLAIN_BODY, PLAIN_BODY + 1);
        put_item(out, own, item);
        return recent_like(codes);
    }
    const eight quiet = quiet_lanes(recent, item.expected);
    const body_form form = is_all_zero(codes & quiet) ? CALM_BODY : ROUGH_BODY;
    put(out, 1U << form, form + 1);
    for (uint32_t lanes = lanes_in(form, quiet); lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        put_miss(out, codes[lane], usual_width(recent[lane]));
    }
    return recent_after(recent, codes);
}

/* `left` has a bit for each. */
ALWAYS_INLINE void put_body_deltas(writer *out, const job *own, uint64_t left, uint32_t group,
                                   gait_packet_context *context) {
    eight recent = context->recent;
    if (context->group != group) {
        const predicted_item first = predict(own, (size_t)__builtin_ctzll(left), NULL);
        put_item(out, own, first);
        recent = recent_like(codes_of_body(first.values, first.base, first.expected));
        left &= left - 1;
    }
    for (; left; left &= left - 1) {
        recent = put_later_body(out, own, predict(own, (size_t)__builtin_ctzll(left), NULL), recent);
    }
    context->group = group;
    context->recent = recent;
}

/* An item is one long chain of steps, so the next is predicted before this one is written, and the CPU overlaps them.
 */
ALWAYS_INLINE size_t put_items(writer out, gait_packet_context *context, const gait_layout *layout,
                               const gait_items *items, bool is_delta, bool has_rows) {
    const gait_baseline baseline = is_delta ? *items->baseline : (gait_baseline){0};
    const gait_trend scale = trend_scale((int64_t)items->heading.age, baseline.span);
    const job own = {layout, is_delta, has_rows, baseline, scale, items->values, items->rows};
    uint64_t left = items->included;
    const uint64_t usual = baseline.span > 0 ? baseline.moving : 0; /* those that the baseline's own delta had */
    put_included(&out, left ^ usual, layout == &BODY ? items->chunk->item_count : 1);
    if (!left) {
        return out.position;
    }
    if (layout == &BODY && is_delta) {
        put_body_deltas(&out, &own, left, items->chunk->group, context);
        return out.position;
    }
    predicted_item item = predict(&own, layout == &BODY ? (size_t)__builtin_ctzll(left) : 0, ZEROS);
    while (layout == &BODY && (left &= left - 1)) {
        const predicted_item next = predict(&own, (size_t)__builtin_ctzll(left), item.values);
        put_item(&out, &own, item);
        item = next;
    }
    put_item(&out, &own, item);
    return out.position;
}

/* The compiler makes a loop of its own for each case. */
ALWAYS_INLINE size_t put_items_of(writer out, gait_packet_context *context, const gait_layout *layout,
                                  const gait_items *items) {
    if (!items->baseline) {
        return put_items(out, context, layout, items, false, false);
    }
    return items->rows && !out.only_measures ? put_items(out, context, layout, items, true, true)
                                             : put_items(out, context, layout, items, true, false);
}

ALWAYS_INLINE size_t put_any_items(writer out, gait_packet_context *context, const gait_items *items) {
    return items->chunk->layout->is_body ? put_items_of(out, context, &BODY, items)
                                         : put_items_of(out, context, &CHARACTER, items);
}

size_t gait_measure_items(gait_packet_context *context, const gait_items *items) {
    return put_any_items((writer){.only_measures = true}, context, items);
}

/* Chunks mostly come in order and alike, which takes three bits. */
ALWAYS_INLINE void put_heading(writer *out, const gait_chunk_heading *heading, gait_chunk_heading *last) {
    const int64_t skipped = heading->index - last->index - 1;
    const bool is_alike =
        !((heading->age ^ last->age) | (heading->tier ^ last->tier) | (heading->is_kept ^ last->is_kept));
    put(out, 1U | (uint32_t)(skipped == 0) << 1 | (uint32_t)is_alike << 2, 3);
    if (skipped != 0) {
        put_count(out, zigzag((uint32_t)-skipped) - 1);
    }
    last->index = heading->index;
    if (!is_alike) {
        put(out, heading->tier | (uint32_t)heading->is_kept << TIER_BITS, TIER_BITS + 1);
        put_count(out, heading->age);
        *last = *heading;
    }
}

ALWAYS_INLINE void put_chunk(gait_bits *bits, gait_packet_context *context, const gait_items *items) {
    writer out = {.data = bits->data, .position = bits->position};
    if (out.position / 8 + GAIT_ROOM_FOR_CHUNK > bits->capacity) {
        bits->has_overrun = true;
        return;
    }
    out.data[out.position / 8] &= (uint8_t)((1U << out.position % 8) - 1);
    put_heading(&out, &items->heading, &context->heading);
    bits->position = put_any_items(out, context, items);
}

void gait_put_chunk(gait_bits *bits, gait_packet_context *context, const gait_items *items) {
    put_chunk(bits, context, items);
}

#if defined(__x86_64__)
__attribute__((target("avx2,bmi,bmi2"))) static void put_chunk_with_avx2(gait_bits *bits, gait_packet_context *context,
                                                                         const gait_items *items) {
    put_chunk(bits, context, items);
}

gait_chunk_encoder *gait_best_chunk_encoder(const gait_level *level) {
    const bool has_all = strcmp(level->still->kernels->name, gait_avx2_kernels.name) == 0 &&
                         __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    return has_all ? put_chunk_with_avx2 : gait_put_chunk;
}
#else
gait_chunk_encoder *gait_best_chunk_encoder(const gait_level *level) {
    (void)level;
    return gait_put_chunk;
}
#endif
