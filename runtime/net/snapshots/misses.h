/* What both ends make of the bodies in a delta. Those of one assembly mostly miss their predictions by like amounts,
 * and on the same axes, so each is coded in the light of those before it in the packet. The first is written plainly.
 * Each later one is:
 *
 * - if no change is expected of it, a bit that says whether it has stayed put, and if so only whether it sleeps;
 * - its form;
 * - the misses that this form has, each as a Golomb code. */
#pragma once

#include <math.h>

#include "net/snapshots/format.h"

enum {
    SLEEP_LANE = 3,
    ROTATION_LANE = 4, /* the first of four */
    LAST_LANE = IN_QUADS - 1,
    WIDEST_MISS = 13, /* bits. A chunk fits in a packet though all its misses are this wide, and none was foreseen */
    QUIET_BELOW = 4,
};

/* Each is written as that many zeros and a one. */
typedef enum body_form {
    CALM_BODY,  /* its quiet lanes have no miss, and are left out */
    ROUGH_BODY, /* every lane is there */
    PLAIN_BODY, /* it is written as the first is, since a miss is too wide */
} body_form;

/* Twice the mean of each lane's recent codes. Each body counts as much as all before it. */
static inline eight recent_after(eight recent, eight codes) {
    return (recent >> 1) + codes;
}

/* After a plain body, whose codes may be of any width. */
static inline eight recent_like(eight codes) {
    const eight is_wide = (eight)(codes >> WIDEST_MISS != 0);
    return ((codes | is_wide) & ((1 << WIDEST_MISS) - 1)) << 1;
}

static inline bool is_all_zero(eight lanes) {
    return !(((two_words)lanes)[0] | ((two_words)lanes)[1]);
}

/* All ones in the lanes in which nothing is going on, such as the height of what slides on a floor. */
static inline eight quiet_lanes(eight recent, gait_trend expected) {
    return (eight)((gait_trend)recent < QUIET_BELOW) & (eight)(expected == 0);
}

/* A bit for each lane that is written. */
static inline uint32_t lanes_in(body_form form, eight quiet) {
    const eight bits = (eight){1, 2, 4, 8, 16, 32, 64, 128} & ~quiet;
    const uint64_t halves = ((two_words)bits)[0] | ((two_words)bits)[1];
    const uint64_t sum = halves * UINT64_C(0x0001000100010001) >> 48; /* of its four quarters */
    return form == CALM_BODY ? (uint32_t)sum : (1U << IN_QUADS) - 1;
}

static inline uint32_t width_of(uint32_t code) {
    return 31 ^ (uint32_t)__builtin_clz(2 * code + 1);
}

/* A code of up to this many bits is written as a one and those bits. A wider one has a zero before that for each bit
 * more, and lacks its highest bit. */
static inline uint32_t usual_width(uint16_t recent) {
    return width_of(recent / 4);
}

/* A rotation's parts have a length of 1, so the largest follows from the others, but for rounding. Its miss goes in the
 * last lane, and that lane's own in its place. */
static inline size_t largest_lane(const int32_t *base) {
    size_t largest = ROTATION_LANE;
    uint32_t most = 0;
#pragma GCC unroll 4
    for (size_t lane = ROTATION_LANE; lane <= LAST_LANE; lane++) {
        const uint32_t square = (uint32_t)base[lane] * (uint32_t)base[lane];
        largest = square > most ? lane : largest;
        most = square > most ? square : most;
    }
    return largest;
}

/* With the sign that it had in the baseline. A square root is rounded alike on every machine. */
static inline int32_t largest_part(const int32_t *values, const int32_t *base, size_t largest) {
    uint32_t others = 0 - (uint32_t)values[largest] * (uint32_t)values[largest];
#pragma GCC unroll 4
    for (size_t lane = ROTATION_LANE; lane <= LAST_LANE; lane++) {
        others += (uint32_t)values[lane] * (uint32_t)values[lane];
    }
    const uint32_t whole = GAIT_ROTATION_STEPS * GAIT_ROTATION_STEPS;
    const int32_t size = others < whole ? (int32_t)(sqrt(whole - others) + 0.5) : 0;
    return base[largest] < 0 ? -size : size;
}

/* A body is expected to be awake. A miss that 16 bits cannot hold gives a code wider than WIDEST_MISS. */
static inline eight codes_of_body(const int32_t *values, const int32_t *base, gait_trend expected) {
    const size_t largest = largest_lane(base);
    const uint32_t last = zigzag((uint32_t)largest_part(values, base, largest) - (uint32_t)values[largest]);
    eight codes = codes_of_misses(expected, trend_between(quads_at(base), quads_at(values)));
    const eight is_largest = (eight)((eight){0, 1, 2, 3, 4, 5, 6, 7} == (uint16_t)largest);
    codes = (codes & ~is_largest) | (codes[LAST_LANE] & is_largest);
    codes[SLEEP_LANE] = values[SLEEP_LANE] != 0;
    codes[LAST_LANE] = (uint16_t)(last < UINT16_MAX ? last : UINT16_MAX);
    return codes;
}
