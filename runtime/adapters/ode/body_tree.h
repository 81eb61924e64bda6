/* Finds the bodies whose bounds overlap a box. */
#pragma once

#include "geometry/bvh.h"

typedef struct gait_body_tree {
    gait_bvh tree;
    gait_bvh_item *items; /* with room for every body */
} gait_body_tree;

/* A search gives one body at a time, so that it costs nothing for those that are not asked for. */
typedef struct gait_body_search {
    const gait_body_tree *tree;
    gait_float_box box;
    uint32_t order;     /* searches that differ in this start at different bodies */
    uint32_t item, end; /* of the leaf that it is in */
    uint32_t pending[GAIT_BVH_STACK], pending_count;
} gait_body_search;

/* Over the first `count` items. Without memory it returns false, and the tree is empty. */
bool gait_build_body_tree(const gait_allocator *allocator, gait_body_tree *tree, uint32_t count);
void gait_begin_body_search(gait_body_search *search, const gait_body_tree *tree, gait_box box, uint32_t order);
bool gait_next_body(gait_body_search *search, uint32_t *body);
