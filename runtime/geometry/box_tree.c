#include "geometry/box_tree.h"

static gait_box box_of(const gait_box_node *node) {
    const float *min = node->box.min, *max = node->box.max;
    return (gait_box){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}

gait_box gait_leaf_box(const gait_box_tree *tree, uint32_t leaf) {
    return box_of(&tree->nodes.items[leaf]);
}

/* Half its surface, with a centimeter added each way so that flat boxes count too. */
static double size_of(gait_box box) {
    const gait_vec3 sides = v3_add(v3_sub(box.max, box.min), v3(1, 1, 1));
    return sides.x * sides.y + sides.y * sides.z + sides.z * sides.x;
}

bool gait_box_tree_reserve(const gait_allocator *allocator, gait_box_tree *tree, uint32_t leaf_count) {
    return GAIT_RESERVE(allocator, tree->nodes, 2 * (size_t)leaf_count);
}

static uint32_t take_node(gait_box_tree *tree) {
    const uint32_t freed = tree->first_free;
    if (freed) {
        tree->first_free = tree->nodes.items[freed].parent;
        return freed;
    }
    tree->nodes.count += tree->nodes.count == 0;
    return tree->nodes.count++;
}

static void free_node(gait_box_tree *tree, uint32_t node) {
    tree->nodes.items[node].parent = tree->first_free;
    tree->first_free = node;
}

/* Puts `node` in the place of `old`, which may be the root. */
static void replace(gait_box_tree *tree, uint32_t old, uint32_t node) {
    gait_box_node *nodes = tree->nodes.items;
    const uint32_t parent = nodes[node].parent = nodes[old].parent;
    *(parent ? &nodes[parent].children[nodes[parent].children[1] == old] : &tree->root) = node;
}

static void set_children(gait_box_node *nodes, uint32_t parent, uint32_t first, uint32_t second) {
    const gait_box_node *a = &nodes[first], *b = &nodes[second];
    gait_box_node *node = &nodes[parent];
    for (int axis = 0; axis < 3; axis++) {
        node->box.min[axis] = a->box.min[axis] < b->box.min[axis] ? a->box.min[axis] : b->box.min[axis];
        node->box.max[axis] = a->box.max[axis] > b->box.max[axis] ? a->box.max[axis] : b->box.max[axis];
    }
    node->height = 1 + (a->height > b->height ? a->height : b->height);
    node->children[0] = first;
    node->children[1] = second;
    nodes[first].parent = nodes[second].parent = parent;
}

static bool is_second_taller(const gait_box_node *nodes, uint32_t parent) {
    return nodes[nodes[parent].children[1]].height > nodes[nodes[parent].children[0]].height;
}

/* Fits each node from this one up to its children. A child that is much taller than the other takes its parent's place.
 */
static void mend_upward(gait_box_tree *tree, uint32_t node) {
    gait_box_node *nodes = tree->nodes.items;
    for (; node; node = nodes[node].parent) {
        const bool side = is_second_taller(nodes, node);
        const uint32_t tall = nodes[node].children[side], low = nodes[node].children[!side];
        if (nodes[tall].height <= nodes[low].height + 1) {
            set_children(nodes, node, nodes[node].children[0], nodes[node].children[1]);
            continue;
        }
        const bool kept_side = is_second_taller(nodes, tall);
        const uint32_t kept = nodes[tall].children[kept_side], given = nodes[tall].children[!kept_side];
        replace(tree, node, tall);
        set_children(nodes, node, low, given);
        set_children(nodes, tall, node, kept);
        node = tall;
    }
}

/* Goes down for as long as that makes the boxes grow less than a new parent here would. */
static uint32_t best_sibling(const gait_box_tree *tree, gait_box box) {
    const gait_box_node *nodes = tree->nodes.items;
    uint32_t at = tree->root;
    while (nodes[at].height > 0) {
        double costs[2];
        for (int side = 0; side < 2; side++) {
            const gait_box_node *child = &nodes[nodes[at].children[side]];
            costs[side] = size_of(box_union(box_of(child), box)) - (child->height > 0 ? size_of(box_of(child)) : 0);
        }
        if (size_of(box_of(&nodes[at])) < gait_min(costs[0], costs[1])) {
            break;
        }
        at = nodes[at].children[costs[1] < costs[0]];
    }
    return at;
}

static void link(gait_box_tree *tree, uint32_t leaf, gait_box box) {
    gait_box_node *nodes = tree->nodes.items;
    nodes[leaf].box = gait_round_outward(box);
    nodes[leaf].parent = 0;
    tree->version++;
    if (!tree->root) {
        tree->root = leaf;
        return;
    }
    const uint32_t sibling = best_sibling(tree, box), parent = take_node(tree);
    replace(tree, sibling, parent);
    set_children(nodes, parent, sibling, leaf);
    mend_upward(tree, parent);
}

static void unlink(gait_box_tree *tree, uint32_t leaf) {
    const gait_box_node *nodes = tree->nodes.items;
    const uint32_t parent = nodes[leaf].parent;
    tree->version++;
    if (!parent) {
        tree->root = 0;
        return;
    }
    const uint32_t sibling = nodes[parent].children[nodes[parent].children[0] == leaf];
    replace(tree, parent, sibling);
    free_node(tree, parent);
    mend_upward(tree, nodes[sibling].parent);
}

uint32_t gait_box_tree_add(gait_box_tree *tree, gait_box box, uint32_t item) {
    const uint32_t leaf = take_node(tree);
    tree->nodes.items[leaf] = (gait_box_node){.children = {0, item}};
    tree->leaf_count++;
    link(tree, leaf, box);
    return leaf;
}

void gait_box_tree_move(gait_box_tree *tree, uint32_t leaf, gait_box box) {
    unlink(tree, leaf);
    link(tree, leaf, box);
}

void gait_box_tree_remove(gait_box_tree *tree, uint32_t leaf) {
    unlink(tree, leaf);
    free_node(tree, leaf);
    tree->leaf_count--;
}

/* The node that follows all that lies under this one, or 0. */
static uint32_t skip(const gait_box_node *nodes, uint32_t node) {
    while (nodes[node].parent && nodes[nodes[node].parent].children[1] == node) {
        node = nodes[node].parent;
    }
    return nodes[node].parent ? nodes[nodes[node].parent].children[1] : 0;
}

static uint32_t go_on(const gait_box_node *nodes, uint32_t node, bool is_met, gait_index_visitor *visit,
                      void *context) {
    if (is_met && nodes[node].height == 0) {
        visit(context, nodes[node].children[1]);
    }
    return is_met && nodes[node].height > 0 ? nodes[node].children[0] : skip(nodes, node);
}

void gait_box_tree_visit(const gait_box_tree *tree, gait_box box, gait_index_visitor *visit, void *context) {
    const gait_box_node *nodes = tree->nodes.items;
    for (uint32_t node = tree->root; node;) {
        node = go_on(nodes, node, box_overlaps(box_of(&nodes[node]), box), visit, context);
    }
}

void gait_box_tree_visit_ray(const gait_box_tree *tree, gait_vec3 from, gait_vec3 delta, const double *fraction,
                             gait_index_visitor *visit, void *context) {
    const gait_box_node *nodes = tree->nodes.items;
    const gait_slab_ray ray = gait_slab_ray_of(from, delta);
    for (uint32_t node = tree->root; node;) {
        node = go_on(nodes, node, gait_ray_crosses(&ray, &nodes[node].box, *fraction), visit, context);
    }
}
