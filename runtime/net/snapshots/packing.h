/* Squeezes two quads of 16-bit codes, each into one word, without a branch. */
#pragma once

#include "net/snapshots/format.h"

/* Four codes of this width, with the width itself, fit in one write. A clamped change always gives a wider one. */
enum { WIDEST_PACKED = 13 };

#define EACH_WIDTH(F) F(1), F(2), F(3), F(4), F(5), F(6), F(7), F(8), F(9), F(10), F(11), F(12), F(13)
#define CODES_OF(width) [1 << ((width)-1)...(1 << (width)) - 1] = (width)
#define CODE_FACTORS(width) ((1 | UINT64_C(1) << (16 + (width))) * (1 | UINT64_C(1) << 32))
#define PAIR_FACTOR(width) (UINT64_C(1) << (WIDTH_BITS + 2 * (width)))

/* In one struct, so that one register reaches them all. */
static const struct {
    uint64_t code_factors[WIDEST_PACKED + 1]; /* 1 and 2^width, twice: they join a quad's codes in two pairs */
    uint64_t pair_factors[WIDEST_PACKED + 1]; /* puts the second pair after the first */
    uint8_t widths[1 << WIDEST_PACKED];       /* the bits that each code needs */
} PACKING = {{0, EACH_WIDTH(CODE_FACTORS)}, {0, EACH_WIDTH(PAIR_FACTOR)}, {EACH_WIDTH(CODES_OF)}};

/* Each quad's lowest lane gets every bit that is set in any of its codes. */
static inline eight union_of_quads(eight codes) {
    const two_words any = (two_words)codes | (two_words)codes >> 32;
    return (eight)(any | any >> 16);
}

/* The bits that each quad's widest code needs. False if that may be more than WIDEST_PACKED. */
static inline bool find_widths(eight any, size_t widths[2]) {
    const int lowest = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0 : QUAD - 1;
    const size_t low = any[lowest], high = any[QUAD + lowest];
    if (low + high >= 1 << WIDEST_PACKED) {
        return false;
    }
    widths[0] = PACKING.widths[low];
    widths[1] = PACKING.widths[high];
    return true;
}

/* Each word's lowest WIDTH_BITS are left clear. */
static inline two_words pack_quads(eight codes, const size_t widths[2]) {
#if defined(__SSE2__)
    const two_words code_factors = {PACKING.code_factors[widths[0]], PACKING.code_factors[widths[1]]};
    const two_words pair_factors = {PACKING.pair_factors[widths[0]], PACKING.pair_factors[widths[1]]};
    const __m128i pairs = _mm_madd_epi16((__m128i)codes, (__m128i)code_factors);
    const __m128i second_pairs = _mm_shuffle_epi32(pairs, _MM_SHUFFLE(3, 3, 1, 1));
    const two_words first_pairs = (two_words)_mm_slli_epi64(pairs, 32) >> (32 - WIDTH_BITS);
    return first_pairs + (two_words)_mm_mul_epu32(second_pairs, (__m128i)pair_factors);
#else
    two_words packed = {0};
#pragma GCC unroll 8
    for (size_t i = 0; i < IN_QUADS; i++) {
        packed[i / QUAD] |= (uint64_t)codes[i] << (WIDTH_BITS + i % QUAD * widths[i / QUAD]);
    }
    return packed;
#endif
}
