#include "geometry/bvh.h"

#include <float.h>
#include <string.h>

#include "core/glm.h"
#include "geometry/lanes.h"
#include "platform/large_pages.h"

enum {
    BINS = 12,
    LARGEST_LEAF = 8,
    /* A large level trades 5% of a tick for a third fewer nodes. A leaf's count has four bits. */
    LARGE_LEVEL = 500000,
    LARGEST_LEAF_OF_LARGE_LEVEL = 14,
    SMALLEST_SPLIT = 5,
    /* Below this depth ranges are halved, which bounds the depth for any input and so the traversal stack. */
    DEEPEST_SAH = 24,
};

typedef struct range {
    uint32_t first, count;
    gait_float_box box;
} range;

static const gait_float_box NO_BOX = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

static float float_below(double value) {
    return (float)(value - fabs(value) * 1e-7 - 1e-6);
}

gait_float_box gait_round_outward(gait_box box) {
    return (gait_float_box){{float_below(box.min.x), float_below(box.min.y), float_below(box.min.z)},
                            {-float_below(-box.max.x), -float_below(-box.max.y), -float_below(-box.max.z)}};
}

static inline void include_box(gait_float_box *box, gait_float_box other) {
    glm_vec3_minv(box->min, other.min, box->min);
    glm_vec3_maxv(box->max, other.max, box->max);
}

static float half_area(gait_float_box box) {
    vec3 size;
    glm_vec3_sub(box.max, box.min, size);
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

static range range_of(const gait_bvh_item *items, uint32_t first, uint32_t count) {
    range result = {first, count, NO_BOX};
    for (uint32_t i = first; i < first + count; i++) {
        include_box(&result.box, items[i].box);
    }
    return result;
}

/* Sorts items into bins by their centers along one axis. Centers are kept doubled, which spares a multiply. */
typedef struct binning {
    int axis;
    float low, scale;
} binning;

static inline int bin_of(binning bins, const gait_bvh_item *item) {
    int bin = (int)((item->box.min[bins.axis] + item->box.max[bins.axis] - bins.low) * bins.scale);
    return bin < BINS ? bin : BINS - 1;
}

static bool bin_along_widest_axis(const gait_bvh_item *items, range whole, binning *bins) {
    gait_float_box centers = NO_BOX;
    for (uint32_t i = whole.first; i < whole.first + whole.count; i++) {
        gait_float_box box = items[i].box;
        glm_vec3_add(box.min, box.max, box.min);
        glm_vec3_copy(box.min, box.max);
        include_box(&centers, box);
    }
    vec3 spread;
    glm_vec3_sub(centers.max, centers.min, spread);
    int axis = spread[1] > spread[0] ? 1 : 0;
    axis = spread[2] > spread[axis] ? 2 : axis;
    if (spread[axis] < 1e-3F) {
        return false;
    }
    *bins = (binning){axis, centers.min[axis], BINS / spread[axis]};
    return true;
}

/* The surface area heuristic: returns the first bin of the right half, and both halves' sizes and boxes. */
static int cheapest_split(const gait_bvh_item *items, range whole, binning bins, range halves[2]) {
    range bin[BINS], right[BINS + 1];
    for (int i = 0; i < BINS; i++) {
        bin[i] = (range){.box = NO_BOX};
    }
    for (uint32_t i = whole.first; i < whole.first + whole.count; i++) {
        range *own = &bin[bin_of(bins, &items[i])];
        own->count++;
        include_box(&own->box, items[i].box);
    }
    right[BINS] = (range){.box = NO_BOX};
    for (int i = BINS - 1; i >= 0; i--) {
        right[i] = right[i + 1];
        right[i].count += bin[i].count;
        include_box(&right[i].box, bin[i].box);
    }
    range left = {.first = whole.first, .box = NO_BOX};
    float best_cost = 0;
    int best = 0;
    for (int i = 1; i < BINS; i++) { /* the first and last bins are never empty */
        left.count += bin[i - 1].count;
        include_box(&left.box, bin[i - 1].box);
        float cost = half_area(left.box) * (float)left.count + half_area(right[i].box) * (float)right[i].count;
        if (i == 1 || cost < best_cost) {
            best_cost = cost;
            best = i;
            halves[0] = left;
            halves[1] = (range){whole.first + left.count, right[i].count, right[i].box};
        }
    }
    return best;
}

static void split(gait_bvh_item *items, range whole, int depth, range halves[2]) {
    binning bins;
    if (depth > DEEPEST_SAH || !bin_along_widest_axis(items, whole, &bins)) {
        uint32_t half = whole.count / 2;
        halves[0] = range_of(items, whole.first, half);
        halves[1] = range_of(items, whole.first + half, whole.count - half);
        return;
    }
    int first_right_bin = cheapest_split(items, whole, bins, halves);
    uint32_t boundary = whole.first;
    for (uint32_t i = whole.first; i < whole.first + whole.count; i++) {
        gait_bvh_item item = items[i]; /* always swapping is faster than a branch that cannot be predicted */
        items[i] = items[boundary];
        items[boundary] = item;
        boundary += bin_of(bins, &item) < first_right_bin;
    }
}

/* Ranges too big for a leaf go first, then the one with the largest area. Returns -1 when none is worth splitting. */
static int next_to_split(const range *children, int count, uint32_t largest_leaf) {
    int best = -1;
    float best_score = -1;
    for (int i = 0; i < count; i++) {
        float score = children[i].count > largest_leaf ? 1 + half_area(children[i].box) : 0;
        if (children[i].count >= SMALLEST_SPLIT && score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

typedef struct builder {
    const gait_allocator *allocator;
    gait_bvh *tree;
    gait_bvh_item *items;
    uint32_t largest_leaf;
} builder;

static bool build_node(const builder *job, range whole, int depth) {
    gait_bvh *tree = job->tree;
    range children[GAIT_BVH_WIDTH] = {whole};
    int count = 1;
    for (int chosen; count < GAIT_BVH_WIDTH && (chosen = next_to_split(children, count, job->largest_leaf)) >= 0;
         count++) {
        range halves[2];
        split(job->items, children[chosen], depth, halves);
        children[chosen] = halves[0];
        children[count] = halves[1];
    }
    uint32_t index = tree->count;
    if (!GAIT_PUSH(job->allocator, *tree, (gait_bvh_node){0})) {
        return false;
    }
    for (int i = 0; i < GAIT_BVH_WIDTH; i++) {
        gait_bvh_node *node = &tree->items[index];
        gait_float_box box = i < count ? children[i].box : NO_BOX;
        for (int axis = 0; axis < 3; axis++) {
            node->min[axis][i] = box.min[axis];
            node->max[axis][i] = box.max[axis];
        }
        if (children[i].count <= job->largest_leaf) {
            node->child[i] = children[i].count << GAIT_LEAF_COUNT_SHIFT | children[i].first;
            continue;
        }
        node->child[i] = tree->count;
        if (!build_node(job, children[i], depth + 1)) {
            return false;
        }
    }
    return true;
}

bool gait_bvh_build(const gait_allocator *allocator, gait_bvh *tree, gait_bvh_item *items, uint32_t count) {
    if (count == 0) {
        return true;
    }
    const builder job = {allocator, tree, items, count < LARGE_LEVEL ? LARGEST_LEAF : LARGEST_LEAF_OF_LARGE_LEVEL};
    if (!build_node(&job, range_of(items, 0, count), 0)) {
        return false;
    }
    gait_bvh_node *fitted = gait_allocate_for_lookups(allocator, tree->count * sizeof *fitted);
    if (fitted) {
        memcpy(fitted, tree->items, tree->count * sizeof *fitted);
        gait_free(allocator, tree->items);
        tree->items = fitted;
        tree->capacity = tree->count;
    }
    return true;
}

static double finite_inverse(double value) {
    return fabs(value) > 1e-30 ? 1 / value : 1e30;
}

gait_slab_ray gait_slab_ray_of(gait_vec3 from, gait_vec3 delta) {
    return (gait_slab_ray){{from.x, from.y, from.z},
                           {finite_inverse(delta.x), finite_inverse(delta.y), finite_inverse(delta.z)}};
}

bool gait_ray_crosses(const gait_slab_ray *ray, const gait_float_box *box, double fraction) {
    double enter = 0, leave = fraction;
    for (int axis = 0; axis < 3; axis++) {
        const double to_min = (box->min[axis] - ray->from[axis]) * ray->inverse[axis];
        const double to_max = (box->max[axis] - ray->from[axis]) * ray->inverse[axis];
        enter = gait_max(enter, ray->inverse[axis] < 0 ? to_max : to_min);
        leave = gait_min(leave, ray->inverse[axis] < 0 ? to_min : to_max);
    }
    return enter <= leave;
}

void gait_bvh_visit_ray(const gait_bvh *tree, gait_vec3 from, gait_vec3 delta, const double *fraction,
                        gait_leaf_visitor *visit, void *context) {
    const gait_slab_ray ray = gait_slab_ray_of(from, delta);
    const gait_float_box bounds = gait_round_outward(box_swept((gait_box){from, from}, delta));
    const lanes3 low = splat3(bounds.min), high = splat3(bounds.max);
    uint32_t stack[GAIT_BVH_STACK];
    stack[0] = 0;
    for (int pending = tree->count > 0; pending > 0;) {
        const gait_bvh_node *node = &tree->items[stack[--pending]];
        for (unsigned near = children_in_box(node, low, high); near; near &= near - 1) {
            const int i = __builtin_ctz(near);
            const uint32_t child = node->child[i];
            const gait_float_box box = {{node->min[0][i], node->min[1][i], node->min[2][i]},
                                        {node->max[0][i], node->max[1][i], node->max[2][i]}};
            if (!gait_ray_crosses(&ray, &box, *fraction)) {
                continue;
            }
            if (child > GAIT_LEAF_FIRST_MASK) {
                visit(context, child & GAIT_LEAF_FIRST_MASK, child >> GAIT_LEAF_COUNT_SHIFT);
            } else {
                stack[pending++] = child;
            }
        }
    }
}
