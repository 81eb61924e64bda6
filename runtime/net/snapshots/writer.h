/* The encoder's bit stream, and its plain coding of any values at all. */
#pragma once

#include "net/snapshots/format.h"

/* Writes as gait_put_bits does, but checks nothing: the caller makes sure of the room, and that the bits of the
 * current byte from `position` on are 0. */
typedef struct writer {
    uint8_t *data;
    size_t position;
    bool only_measures;
} writer;

/* Up to 56 bits. No bit of `value` may be set above `count`. */
ALWAYS_INLINE void put(writer *out, uint64_t value, size_t count) {
    if (!out->only_measures) {
        uint64_t word = out->data[out->position / 8] | value << out->position % 8;
        word = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
        memcpy(out->data + out->position / 8, &word, sizeof word);
    }
    out->position += count;
}

/* As gait_put_count, below 2^56. */
ALWAYS_INLINE void put_count(writer *out, uint64_t count) {
    const size_t length = 63 ^ (size_t)__builtin_clzll(count + 1);
    put(out, UINT64_C(1) << length, length + 1);
    put(out, (count + 1) ^ UINT64_C(1) << length, length);
}

/* A run is the width of its widest code, then each code. A sparse one has a bit before each that says whether it is
 * there. */
ALWAYS_INLINE void put_run(writer *out, const int32_t *values, const int32_t *predicted, uint32_t count,
                           bool is_sparse) {
    uint32_t codes[GAIT_CHARACTER_VALUES], any = 0;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) {
        any |= codes[i] = zigzag((uint32_t)predicted[i] - (uint32_t)values[i]);
    }
    const size_t width = any ? 32 - (size_t)__builtin_clz(any) : 0;
    if (width < LONG_WIDTH) {
        put(out, width, WIDTH_BITS);
    } else {
        put(out, LONG_WIDTH | (width - 1) << WIDTH_BITS, WIDTH_BITS + LONG_WIDTH_BITS);
    }
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) {
        if (is_sparse) {
            put(out, (uint64_t)codes[i] << 1 | (codes[i] != 0), codes[i] ? 1 + width : 1);
        } else {
            put(out, codes[i], width);
        }
    }
}

/* A bit for each item if there are few. Otherwise a bit for each set of eight, then the sets that are not empty. */
ALWAYS_INLINE void put_included(writer *out, uint64_t included, uint32_t item_count) {
    if (item_count <= ITEMS_IN_A_SET) {
        put(out, included, item_count);
        return;
    }
    const uint64_t ones = UINT64_MAX / 0xFF, low_bits = 0x7F * ones;
    const uint64_t filled = (((included & low_bits) + low_bits) | included) >> 7 & ones; /* 1 in each such byte */
    uint64_t sets = 0;
#pragma GCC unroll 8
    for (int first = GAIT_CHUNK_BODIES - ITEMS_IN_A_SET; first >= 0; first -= ITEMS_IN_A_SET) {
        sets = sets << (filled * ITEMS_IN_A_SET >> first & 63) | (uint8_t)(included >> first);
    }
    /* The products gather the bytes' bits, and add them up, in the top byte. */
    const uint64_t flags = filled * UINT64_C(0x0102040810204080) >> 56, count = filled * ones >> 56;
    put(out, sets << SETS | flags, SETS + count * ITEMS_IN_A_SET);
}
