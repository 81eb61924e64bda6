/* An 8-wide bounding volume hierarchy over boxes. */
#pragma once

#include "gait/memory.h"
#include "gait/vectors.h"

enum { GAIT_BVH_WIDTH = 8, GAIT_BVH_STACK = 512 };

/* World-space floats, rounded outward. */
typedef struct gait_float_box {
    float min[3], max[3];
} gait_float_box;

/* Unused children have inverted boxes, which nothing overlaps. */
typedef struct gait_bvh_node {
    float min[3][GAIT_BVH_WIDTH], max[3][GAIT_BVH_WIDTH];
    uint32_t child[GAIT_BVH_WIDTH]; /* a node's index, or a leaf's item count and first item */
} gait_bvh_node;

#define GAIT_LEAF_COUNT_SHIFT 28
#define GAIT_LEAF_FIRST_MASK ((1U << GAIT_LEAF_COUNT_SHIFT) - 1)

typedef GAIT_ARRAY(gait_bvh_node) gait_bvh;

typedef struct gait_bvh_item {
    gait_float_box box;
    uint32_t index; /* the caller's */
} gait_bvh_item;

typedef void gait_leaf_visitor(void *context, uint32_t first, uint32_t count);

gait_float_box gait_round_outward(gait_box box);
/* Reorders `items`; a leaf is a range of the new order. */
bool gait_bvh_build(const gait_allocator *allocator, gait_bvh *tree, gait_bvh_item *items, uint32_t count);

/* A ray as tests against boxes want it. */
typedef struct gait_slab_ray {
    double from[3], inverse[3];
} gait_slab_ray;

gait_slab_ray gait_slab_ray_of(gait_vec3 from, gait_vec3 delta);
bool gait_ray_crosses(const gait_slab_ray *ray, const gait_float_box *box, double fraction);
/* Visits the leaves that the ray crosses before `*fraction` of `delta`; the visitor may lower that as it goes. */
void gait_bvh_visit_ray(const gait_bvh *tree, gait_vec3 from, gait_vec3 delta, const double *fraction,
                        gait_leaf_visitor *visit, void *context);
