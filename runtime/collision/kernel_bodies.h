/* The kernels, written once and compiled at each lane count. */
#pragma once

#include "collision/kernels.h"
#include "collision/lanes.h"

static inline lanes3 load3(const float rows[3][GAIT_BLOCK], int lane) {
    return (lanes3){load(&rows[0][lane]), load(&rows[1][lane]), load(&rows[2][lane])};
}

static inline lane_mask boxes_overlap(lanes3 a_min, lanes3 a_max, lanes3 b_min, lanes3 b_max) {
    return (a_min.x <= b_max.x) & (a_max.x >= b_min.x) & (a_min.y <= b_max.y) & (a_max.y >= b_min.y) &
           (a_min.z <= b_max.z) & (a_max.z >= b_min.z);
}

static inline void visit_box(const gait_bvh *tree, gait_float_box box, gait_leaf_visitor *visit, void *context) {
    const lanes3 low = splat3(box.min), high = splat3(box.max);
    uint32_t stack[GAIT_BVH_STACK];
    stack[0] = 0;
    for (int pending = tree->count > 0; pending > 0;) {
        const gait_bvh_node *node = &tree->items[stack[--pending]];
        unsigned overlapping = 0;
        for (int lane = 0; lane < GAIT_BVH_WIDTH; lane += LANES) {
            overlapping |= mask_bits(boxes_overlap(load3(node->min, lane), load3(node->max, lane), low, high)) << lane;
        }
        for (; overlapping; overlapping &= overlapping - 1) {
            uint32_t child = node->child[__builtin_ctz(overlapping)];
            if (child > GAIT_LEAF_FIRST_MASK) {
                visit(context, child & GAIT_LEAF_FIRST_MASK, child >> GAIT_LEAF_COUNT_SHIFT);
            } else {
                stack[pending++] = child;
            }
        }
    }
}

/* How far apart the axis and a triangle are along some direction, and how much of that the sweep takes away.
 * Whatever the direction, the true distance is no smaller. */
typedef struct separation {
    lanes gap, closing;
} separation;

static inline lane_mask may_block(separation apart, const gait_sweep_query *query) {
    return apart.gap - lanes_max(apart.closing, splat(0)) < splat(query->block_radius);
}

static inline lanes earliest_touch(separation apart, const gait_sweep_query *query) {
    return lanes_max(apart.gap - splat(query->touch_radius), splat(0)) / lanes_max(apart.closing, splat(1e-20F));
}

static inline separation across_plane(const gait_triangle_block *block, int lane, const gait_sweep_query *query) {
    lanes3 normal = load3(block->normal, lane);
    lanes base = dot3(normal, splat3(query->base)) - load(&block->offset[lane]);
    lanes top = base + normal.z * splat(query->axis_length);
    lanes in_front = lanes_min(base, top), behind = -lanes_max(base, top);
    lanes along_normal = dot3(normal, splat3(query->delta));
    return (separation){lanes_max(in_front, behind), choose(in_front > behind, -along_normal, along_normal)};
}

/* The point of a segment that is nearest to the origin. */
static inline lanes3 nearest_on_edge(lanes3 from, lanes3 to) {
    lanes3 edge = sub3(to, from);
    lanes along = -dot3(from, edge) / (dot3(edge, edge) + splat(1e-12F));
    along = lanes_min(lanes_max(along, splat(0)), splat(1));
    return (lanes3){from.x + edge.x * along, from.y + edge.y * along, from.z + edge.z * along};
}

static inline lanes3 nearer(lanes3 a, lanes3 b) {
    return choose3(dot3(a, a) < dot3(b, b), a, b);
}

static inline separation toward_nearest_edge(const gait_triangle_block *block, int lane,
                                             const gait_sweep_query *query) {
    lanes3 eye = splat3(query->base);
    lanes below = lanes_min(lanes_max(load(&block->min[2][lane]) - eye.z, splat(0)), splat(query->axis_length));
    lanes above = splat(query->axis_length) - below;
    eye.z += below;
    lanes3 a = sub3(load3(block->corner[0], lane), eye);
    lanes3 b = sub3(load3(block->corner[1], lane), eye);
    lanes3 c = sub3(load3(block->corner[2], lane), eye);
    lanes3 toward = nearer(nearer(nearest_on_edge(a, b), nearest_on_edge(b, c)), nearest_on_edge(c, a));
    lanes triangle_starts = lanes_min(lanes_min(dot3(toward, a), dot3(toward, b)), dot3(toward, c));
    lanes axis_ends = lanes_max(toward.z * above, -toward.z * below);
    lanes scale = splat(1) / lanes_sqrt(dot3(toward, toward) + splat(1e-12F));
    return (separation){(triangle_starts - axis_ends) * scale - load(&block->padding[lane]),
                        dot3(toward, splat3(query->delta)) * scale};
}

static inline uint32_t find_candidates(const gait_triangle_block *blocks, uint32_t block_count,
                                       const gait_sweep_query *query, gait_candidate *candidates) {
    const lanes3 base = splat3(query->base), delta = splat3(query->delta);
    const lanes zero = splat(0), radius = splat(query->block_radius);
    const lanes3 low = {base.x + lanes_min(delta.x, zero) - radius, base.y + lanes_min(delta.y, zero) - radius,
                        base.z + lanes_min(delta.z, zero) - radius};
    const lanes3 high = {base.x + lanes_max(delta.x, zero) + radius, base.y + lanes_max(delta.y, zero) + radius,
                         base.z + lanes_max(delta.z, zero) + radius + splat(query->axis_length)};
    uint32_t count = 0;
    for (uint32_t first = 0; first < block_count * GAIT_BLOCK; first += LANES) {
        const gait_triangle_block *block = &blocks[first / GAIT_BLOCK];
        int lane = (int)(first % GAIT_BLOCK);
        separation plane = across_plane(block, lane, query);
        lane_mask kept = boxes_overlap(load3(block->min, lane), load3(block->max, lane), low, high);
        kept &= may_block(plane, query);
        if (!mask_bits(kept)) {
            continue;
        }
        separation edge = toward_nearest_edge(block, lane, query);
        lanes earliest = lanes_max(earliest_touch(plane, query), earliest_touch(edge, query));
        for (unsigned bits = mask_bits(kept & may_block(edge, query)); bits; bits &= bits - 1) {
            int index = __builtin_ctz(bits);
            candidates[count++] = (gait_candidate){first + (uint32_t)index, earliest[index]};
        }
    }
    return count;
}
