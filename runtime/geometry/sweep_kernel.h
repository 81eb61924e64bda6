/* The kernel that rules triangles out of a sweep, written once and compiled at each lane count. */
#pragma once

#include "geometry/kernels.h"
#include "geometry/lanes.h"

static inline lanes3 splat_quad(gait_float_quad quad) {
    return (lanes3){splat(quad[0]), splat(quad[1]), splat(quad[2])};
}

typedef struct extent {
    lanes low, high;
} extent;

static inline extent extent_along(const gait_triangle_block *block, int lane, int axis) {
    const lanes a = load(&block->corner[0][axis][lane]), b = load(&block->corner[1][axis][lane]);
    const lanes c = load(&block->corner[2][axis][lane]);
    return (extent){lanes_min(lanes_min(a, b), c), lanes_max(lanes_max(a, b), c)};
}

static inline lanes gap_along(extent triangle, const gait_sweep_query *query, int axis) {
    const lanes before = triangle.low - splat(query->high[axis]), after = splat(query->low[axis]) - triangle.high;
    return lanes_max(lanes_max(before, after), splat(0));
}

static inline lane_mask has_bounds_near(const extent bounds[3], const gait_sweep_query *query) {
    const lanes3 gap = {gap_along(bounds[0], query, 0), gap_along(bounds[1], query, 1), gap_along(bounds[2], query, 2)};
    return dot3(gap, gap) <= splat(query->block_radius * query->block_radius);
}

/* In cm, of the corners. */
static inline lanes float_error(const extent bounds[3]) {
    const lanes low = lanes_min(lanes_min(bounds[0].low, bounds[1].low), bounds[2].low);
    const lanes high = lanes_max(lanes_max(bounds[0].high, bounds[1].high), bounds[2].high);
    return lanes_max(high, -low) * splat(GAIT_FLOAT_SHARE);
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
    lanes base = dot3(normal, splat_quad(query->base)) - load(&block->offset[lane]);
    lanes top = base + normal.z * splat(query->axis_length);
    lanes in_front = lanes_min(base, top), behind = -lanes_max(base, top);
    lanes along_normal = dot3(normal, splat_quad(query->delta));
    return (separation){lanes_max(in_front, behind), choose(in_front > behind, -along_normal, along_normal)};
}

/* The point of a segment that is nearest to the origin. */
static inline lanes3 nearest_on_edge(lanes3 from, lanes3 to) {
    lanes3 edge = sub3(to, from);
    lanes along = -dot3(from, edge) / (dot3(edge, edge) + splat(1e-12F));
    along = lanes_min(lanes_max(along, splat(0)), splat(1));
    return (lanes3){from.x + edge.x * along, from.y + edge.y * along, from.z + edge.z * along};
}

static inline lanes3 nearest_on_outline(lanes3 a, lanes3 b, lanes3 c) {
    const lanes3 first = nearest_on_edge(a, b), second = nearest_on_edge(b, c);
    const lanes first_squared = dot3(first, first), second_squared = dot3(second, second);
    const lanes3 nearer = choose3(first_squared < second_squared, first, second), third = nearest_on_edge(c, a);
    return choose3(dot3(third, third) < lanes_min(first_squared, second_squared), third, nearer);
}

static inline separation toward_nearest_edge(const gait_triangle_block *block, int lane, const gait_sweep_query *query,
                                             lanes lowest_z) {
    lanes3 eye = splat_quad(query->base);
    lanes below = lanes_min(lanes_max(lowest_z - eye.z, splat(0)), splat(query->axis_length));
    lanes above = splat(query->axis_length) - below;
    eye.z += below;
    lanes3 a = sub3(load3(block->corner[0], lane), eye);
    lanes3 b = sub3(load3(block->corner[1], lane), eye);
    lanes3 c = sub3(load3(block->corner[2], lane), eye);
    lanes3 toward = nearest_on_outline(a, b, c);
    lanes triangle_starts = lanes_min(lanes_min(dot3(toward, a), dot3(toward, b)), dot3(toward, c));
    lanes axis_ends = lanes_max(toward.z * above, -toward.z * below);
    lanes scale = splat(1) / lanes_sqrt(dot3(toward, toward) + splat(1e-12F));
    return (separation){(triangle_starts - axis_ends) * scale, dot3(toward, splat_quad(query->delta)) * scale};
}

/* A walk along a floor passes close over its neighbors, and no direction taken at the start shows that it clears them.
 */
static inline lane_mask rises_above_floor(const gait_triangle_block *block, int lane, const gait_sweep_query *query,
                                          lanes error) {
    const lanes3 normal = splat_quad(query->floor_normal);
    const lanes lowest =
        dot3(normal, splat_quad(query->base)) + lanes_min(dot3(normal, splat_quad(query->delta)), splat(0));
    const lanes reach =
        lanes_max(dot3(normal, load3(block->corner[0], lane)), dot3(normal, load3(block->corner[1], lane)));
    return lanes_max(reach, dot3(normal, load3(block->corner[2], lane))) + error > lowest - splat(query->block_radius);
}

static inline int32_t index_of_least(const float *earliest, lanes least) {
    for (int32_t first = 0;; first += LANES) {
        const unsigned bits = mask_bits(load(&earliest[first]) == least);
        if (bits) {
            return first + __builtin_ctz(bits);
        }
    }
}

static inline int32_t time_triangles(const gait_triangle_block *blocks, uint32_t block_count,
                                     const gait_sweep_query *query, float *earliest) {
    const lanes never = splat(GAIT_NEVER);
    lanes least = never;
    for (uint32_t first = 0; first < block_count * GAIT_BLOCK; first += LANES) {
        const gait_triangle_block *block = &blocks[first / GAIT_BLOCK];
        const int lane = (int)(first % GAIT_BLOCK);
        const separation plane = across_plane(block, lane, query);
        const extent bounds[3] = {extent_along(block, lane, 0), extent_along(block, lane, 1),
                                  extent_along(block, lane, 2)};
        const lanes error = float_error(bounds);
        lane_mask kept = has_bounds_near(bounds, query) & may_block(plane, query);
        if (mask_bits(kept)) {
            kept &= rises_above_floor(block, lane, query, error);
        }
        lanes time = never;
        if (mask_bits(kept)) {
            separation edge = toward_nearest_edge(block, lane, query, bounds[2].low);
            edge.gap -= error;
            time = lanes_max(earliest_touch(plane, query), earliest_touch(edge, query));
            time = choose(kept & may_block(edge, query), lanes_min(time, splat(1)), never);
            least = lanes_min(least, time);
        }
        store(&earliest[first], time);
    }
    return mask_bits(least < never) ? index_of_least(earliest, lanes_least(least)) : -1;
}
