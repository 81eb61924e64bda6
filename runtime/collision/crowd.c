#include "collision/crowd.h"

#include <string.h>

#include "collision/lanes.h"

#define CELL 512.0 /* cm */

enum { MOST_UNINDEXED = 256 };

static int64_t cell_at(double coordinate) {
    const double far = 0x1p40; /* keeps the cast in range, and positive so that it rounds down */
    return (int64_t)((gait_clamp(coordinate, -far, far) + far) * (1 / CELL));
}

static uint32_t cell_of(const gait_crowd *crowd, const gait_body *body) {
    const uint32_t mask = crowd->side - 1;
    return ((uint32_t)cell_at(body->position.y) & mask) * crowd->side + ((uint32_t)cell_at(body->position.x) & mask);
}

static uint32_t side_for(uint32_t body_count) {
    uint32_t side = 1;
    while (2 * side * side < body_count) {
        side *= 2;
    }
    return side;
}

bool gait_crowd_reserve(const gait_allocator *allocator, gait_crowd *crowd, uint32_t count) {
    const size_t side = side_for(count), padded = (size_t)count + LANES;
    return GAIT_RESERVE(allocator, crowd->bodies, count) && GAIT_RESERVE(allocator, crowd->xs, padded) &&
           GAIT_RESERVE(allocator, crowd->ys, padded) && GAIT_RESERVE(allocator, crowd->ids, count) &&
           GAIT_RESERVE(allocator, crowd->starts, side * side + 1);
}

void gait_crowd_free(const gait_allocator *allocator, gait_crowd *crowd) {
    void *blocks[] = {crowd->bodies.items, crowd->xs.items, crowd->ys.items, crowd->ids.items, crowd->starts.items};
    for (size_t i = 0; i < GAIT_COUNT_OF(blocks); i++) {
        gait_free(allocator, blocks[i]);
    }
}

/* A counting sort. */
static void sort_into_cells(gait_crowd *crowd) {
    const uint32_t count = crowd->bodies.count, cell_count = crowd->side * crowd->side;
    uint32_t *starts = memset(crowd->starts.items, 0, (cell_count + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        starts[cell_of(crowd, &crowd->bodies.items[i])]++;
    }
    for (uint32_t cell = 1; cell <= cell_count; cell++) {
        starts[cell] += starts[cell - 1];
    }
    for (uint32_t id = count; id > 0; id--) {
        const gait_body *body = &crowd->bodies.items[id - 1];
        const uint32_t entry = --starts[cell_of(crowd, body)];
        crowd->xs.items[entry] = (float)body->position.x;
        crowd->ys.items[entry] = (float)body->position.y;
        crowd->ids.items[entry] = id;
    }
    store(&crowd->xs.items[count], splat(0)); /* a query reads past the last */
    store(&crowd->ys.items[count], splat(0));
}

void gait_crowd_index(gait_crowd *crowd, bool will_be_searched) {
    double widest_radius = 0;
    uint32_t blocking_count = 0;
    for (uint32_t i = 0; i < crowd->bodies.count; i++) {
        widest_radius = gait_max(widest_radius, crowd->bodies.items[i].radius);
        blocking_count += crowd->bodies.items[i].blocks;
    }
    crowd->widest_radius = widest_radius;
    crowd->blocking_count = blocking_count;
    crowd->indexed_count = will_be_searched || blocking_count > 0 ? crowd->bodies.count : 0;
    if (crowd->indexed_count > 0) {
        crowd->side = side_for(crowd->bodies.count);
        sort_into_cells(crowd);
    }
}

void gait_crowd_append(gait_crowd *crowd, gait_body body) {
    if (crowd->bodies.count - crowd->indexed_count >= MOST_UNINDEXED) {
        gait_crowd_index(crowd, true);
    }
    crowd->bodies.items[crowd->bodies.count++] = body;
    crowd->blocking_count += body.blocks;
}

void gait_crowd_replace_last(gait_crowd *crowd, gait_body body) {
    gait_body *last = &crowd->bodies.items[crowd->bodies.count - 1];
    crowd->blocking_count += (uint32_t)body.blocks - last->blocks;
    *last = body;
}

typedef struct search {
    const gait_crowd *crowd;
    const gait_box *box;
    lanes low_x, low_y, high_x, high_y; /* where a center may be; rounding to floats keeps the order */
    gait_index_visitor *visit;
    void *context;
} search;

static inline void visit_if_overlapping(const search *job, uint32_t id) {
    const gait_body *body = &job->crowd->bodies.items[id - 1];
    if (box_overlaps(gait_capsule_box(body->position, body->radius, body->half_height), *job->box)) {
        job->visit(job->context, id);
    }
}

static inline void visit_cells(const search *job, uint32_t first_cell, uint32_t end_cell) {
    const gait_crowd *crowd = job->crowd;
    const uint32_t end = crowd->starts.items[end_cell];
    for (uint32_t first = crowd->starts.items[first_cell]; first < end; first += LANES) {
        const lanes x = load(&crowd->xs.items[first]), y = load(&crowd->ys.items[first]);
        unsigned bits = mask_bits((x >= job->low_x) & (x <= job->high_x) & (y >= job->low_y) & (y <= job->high_y));
        for (bits &= end - first < LANES ? (1U << (end - first)) - 1 : ~0U; bits; bits &= bits - 1) {
            visit_if_overlapping(job, crowd->ids.items[first + (uint32_t)__builtin_ctz(bits)]);
        }
    }
}

/* How many cells lie from the one coordinate to the other, each counted once. */
static uint32_t span_of(const gait_crowd *crowd, double low, double high) {
    const int64_t span = cell_at(high) - cell_at(low) + 1;
    return span < crowd->side ? (uint32_t)span : crowd->side;
}

void gait_crowd_visit(const gait_crowd *crowd, gait_box box, gait_index_visitor *visit, void *context) {
    const gait_box reach = box_grown(box, crowd->widest_radius + GAIT_SKIN);
    const search job = {crowd,
                        &box,
                        splat((float)reach.min.x),
                        splat((float)reach.min.y),
                        splat((float)reach.max.x),
                        splat((float)reach.max.y),
                        visit,
                        context};
    const uint32_t side = crowd->side, rows = crowd->indexed_count ? span_of(crowd, reach.min.y, reach.max.y) : 0;
    const uint32_t top = (uint32_t)cell_at(reach.min.y), left = (uint32_t)cell_at(reach.min.x) & (side - 1);
    const uint32_t right = left + span_of(crowd, reach.min.x, reach.max.x);
    for (uint32_t row = 0; row < rows; row++) {
        const uint32_t first_cell = ((top + row) & (side - 1)) * side;
        visit_cells(&job, first_cell + left, first_cell + (right < side ? right : side));
        if (right > side) {
            visit_cells(&job, first_cell, first_cell + right - side);
        }
    }
    for (uint32_t id = crowd->indexed_count + 1; id <= crowd->bodies.count; id++) {
        visit_if_overlapping(&job, id);
    }
}

gait_triangle gait_body_triangle(const gait_crowd *crowd, uint32_t id) {
    const gait_body *body = &crowd->bodies.items[id - 1];
    gait_axis axis = gait_capsule_axis(body->position, body->radius, body->half_height);
    return gait_segment_triangle(axis.base, v3_raised(axis.base, axis.length), body->radius, -(gait_owner)id);
}
