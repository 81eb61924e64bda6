/* A binary tree of boxes that come, go and move, each in logarithmic time. Its shape depends on its history, so no
 * result may depend on the order of a visit. All zeros is an empty one. */
#pragma once

#include "geometry/chunk.h"

typedef struct gait_box_node {
    gait_float_box box;
    uint32_t parent;      /* 0 for the root; of a free node, the next free one */
    uint32_t children[2]; /* of a leaf: 0, and its item */
    uint32_t height;
} gait_box_node;

typedef struct gait_box_tree {
    GAIT_ARRAY(gait_box_node) nodes; /* from 1 */
    uint32_t root, first_free, leaf_count;
    uint64_t version; /* rises with each change */
} gait_box_tree;

/* Makes room for so many leaves in all. */
bool gait_box_tree_reserve(const gait_allocator *allocator, gait_box_tree *tree, uint32_t leaf_count);
/* There must be room. Returns the leaf, which stays the same until it is removed. */
uint32_t gait_box_tree_add(gait_box_tree *tree, gait_box box, uint32_t item);
void gait_box_tree_move(gait_box_tree *tree, uint32_t leaf, gait_box box);
void gait_box_tree_remove(gait_box_tree *tree, uint32_t leaf);
gait_box gait_leaf_box(const gait_box_tree *tree, uint32_t leaf);

void gait_box_tree_visit(const gait_box_tree *tree, gait_box box, gait_index_visitor *visit, void *context);
/* Visits the items that the ray crosses before `*fraction` of `delta`; the visitor may lower that as it goes. */
void gait_box_tree_visit_ray(const gait_box_tree *tree, gait_vec3 from, gait_vec3 delta, const double *fraction,
                             gait_index_visitor *visit, void *context);
