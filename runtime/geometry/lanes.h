/* A register of floats: eight with GAIT_LANES_AVX2 defined, otherwise four on SSE2, NEON or any other target. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "geometry/bvh.h"

#if defined(GAIT_LANES_AVX2)
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#if defined(GAIT_LANES_AVX2)
enum { LANES = 8 };
#else
enum { LANES = 4 };
#endif

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t lane_mask __attribute__((vector_size(LANES * sizeof(int32_t))));

/* Picks lanes by number from `a` and then `b`. `indices` is the type of integer vector that is as long. */
#if defined(__clang__)
#define SHUFFLE(indices, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(indices, a, b, ...) __builtin_shuffle(a, b, (indices){__VA_ARGS__})
#endif

static inline lanes load(const float *values) {
    lanes loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

static inline lanes splat(float value) {
    return value - (lanes){0};
}

static inline void store(float *values, lanes stored) {
    memcpy(values, &stored, sizeof stored);
}

static inline lanes choose(lane_mask mask, lanes where_set, lanes elsewhere) {
#if defined(GAIT_LANES_AVX2)
    return _mm256_blendv_ps(elsewhere, where_set, (lanes)mask);
#else
    return (lanes)(((lane_mask)where_set & mask) | ((lane_mask)elsewhere & ~mask));
#endif
}

#if defined(GAIT_LANES_AVX2)
#define lanes_min _mm256_min_ps
#define lanes_max _mm256_max_ps
#define lanes_sqrt _mm256_sqrt_ps
#define mask_bits(mask) ((unsigned)_mm256_movemask_ps((lanes)(mask)))
#elif defined(__SSE2__)
#define lanes_min _mm_min_ps
#define lanes_max _mm_max_ps
#define lanes_sqrt _mm_sqrt_ps
#define mask_bits(mask) ((unsigned)_mm_movemask_ps((lanes)(mask)))
#elif defined(__aarch64__)
#define lanes_min vminq_f32
#define lanes_max vmaxq_f32
#define lanes_sqrt vsqrtq_f32
#define mask_bits(mask) ((unsigned)vaddvq_s32((mask) & (lane_mask){1, 2, 4, 8}))
#else
static inline lanes lanes_min(lanes a, lanes b) {
    return choose(a < b, a, b);
}

static inline lanes lanes_max(lanes a, lanes b) {
    return choose(a > b, a, b);
}

static inline lanes lanes_sqrt(lanes v) {
    return (lanes){__builtin_sqrtf(v[0]), __builtin_sqrtf(v[1]), __builtin_sqrtf(v[2]), __builtin_sqrtf(v[3])};
}

static inline unsigned mask_bits(lane_mask mask) {
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}
#endif

/* The least lane, in every lane. */
static inline lanes lanes_least(lanes v) {
#if defined(GAIT_LANES_AVX2)
    v = lanes_min(v, SHUFFLE(lane_mask, v, v, 4, 5, 6, 7, 0, 1, 2, 3));
    v = lanes_min(v, SHUFFLE(lane_mask, v, v, 2, 3, 0, 1, 6, 7, 4, 5));
    return lanes_min(v, SHUFFLE(lane_mask, v, v, 1, 0, 3, 2, 5, 4, 7, 6));
#else
    v = lanes_min(v, SHUFFLE(lane_mask, v, v, 2, 3, 0, 1));
    return lanes_min(v, SHUFFLE(lane_mask, v, v, 1, 0, 3, 2));
#endif
}

typedef struct lanes3 {
    lanes x, y, z;
} lanes3;

static inline lanes3 splat3(const float v[3]) {
    return (lanes3){splat(v[0]), splat(v[1]), splat(v[2])};
}

static inline lanes3 sub3(lanes3 a, lanes3 b) {
    return (lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline lanes dot3(lanes3 a, lanes3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline lanes3 choose3(lane_mask mask, lanes3 a, lanes3 b) {
    return (lanes3){choose(mask, a.x, b.x), choose(mask, a.y, b.y), choose(mask, a.z, b.z)};
}

static inline lanes3 load3(const float rows[3][GAIT_BVH_WIDTH], int lane) {
    return (lanes3){load(&rows[0][lane]), load(&rows[1][lane]), load(&rows[2][lane])};
}

static inline lane_mask boxes_overlap(lanes3 a_min, lanes3 a_max, lanes3 b_min, lanes3 b_max) {
    return (a_min.x <= b_max.x) & (a_max.x >= b_min.x) & (a_min.y <= b_max.y) & (a_max.y >= b_min.y) &
           (a_min.z <= b_max.z) & (a_max.z >= b_min.z);
}

/* A bit for each child that overlaps the box. */
static inline unsigned children_in_box(const gait_bvh_node *node, lanes3 low, lanes3 high) {
    unsigned overlapping = 0;
    for (int lane = 0; lane < GAIT_BVH_WIDTH; lane += LANES) {
        overlapping |= mask_bits(boxes_overlap(load3(node->min, lane), load3(node->max, lane), low, high)) << lane;
    }
    return overlapping;
}
