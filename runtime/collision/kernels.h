/* The SIMD parts of collision. They only rule triangles out, always erring toward keeping one; what is left is decided
 * in doubles. So neither the lane count nor float rounding can change a result. */
#pragma once

#include "collision/bvh.h"

enum { GAIT_BLOCK = 8 };

/* Eight triangles, relative to their pack's origin. */
typedef struct gait_triangle_block {
    float min[3][GAIT_BLOCK], max[3][GAIT_BLOCK]; /* inverted in unused lanes */
    float normal[3][GAIT_BLOCK], offset[GAIT_BLOCK];
    float corner[3][3][GAIT_BLOCK];
    float padding[GAIT_BLOCK]; /* cm: the triangle's rounding radius plus the float error of its corners */
} gait_triangle_block;

/* An upright capsule's sweep, relative to the same origin. */
typedef struct gait_sweep_query {
    float base[3]; /* the low end of the axis */
    float axis_length;
    float delta[3];
    float touch_radius, block_radius; /* both include the float error */
} gait_sweep_query;

typedef struct gait_candidate {
    uint32_t index;
    float earliest; /* the triangle is not touched before this fraction of the sweep */
} gait_candidate;

typedef struct gait_kernels {
    const char *name;
    void (*visit_box)(const gait_bvh *tree, gait_float_box box, gait_leaf_visitor *visit, void *context);
    /* Lists the triangles that may come within `block_radius` of the axis, and returns their number. */
    uint32_t (*find_candidates)(const gait_triangle_block *blocks, uint32_t block_count, const gait_sweep_query *query,
                                gait_candidate *candidates);
} gait_kernels;

extern const gait_kernels gait_portable_kernels;
extern const gait_kernels gait_avx2_kernels; /* x86-64 only */

/* The widest that this CPU runs, unless the environment says GAIT_SIMD=portable. */
const gait_kernels *gait_best_kernels(void);
