#include "collision/crowd.h"

#include <string.h>

#define CELL 256.0 /* cm */

typedef struct cell {
    int64_t x, y;
} cell;

static cell cell_at(gait_vec3 point) {
    const double far = 1e12; /* keeps the casts in range, and positive so that they round down */
    return (cell){(int64_t)((gait_clamp(point.x, -far, far) + far) / CELL),
                  (int64_t)((gait_clamp(point.y, -far, far) + far) / CELL)};
}

static uint32_t *bucket_of(const gait_crowd *crowd, cell at) {
    return &crowd->first_in_bucket.items[(uint64_t)(at.x + at.y * 1031) & (crowd->first_in_bucket.count - 1)];
}

bool gait_crowd_reserve(const gait_allocator *allocator, gait_crowd *crowd, uint32_t count) {
    return GAIT_RESERVE(allocator, crowd->bodies, count) && GAIT_RESERVE(allocator, crowd->next_in_bucket, count) &&
           GAIT_RESERVE(allocator, crowd->first_in_bucket, (size_t)count * 4);
}

void gait_crowd_free(const gait_allocator *allocator, gait_crowd *crowd) {
    gait_free(allocator, crowd->bodies.items);
    gait_free(allocator, crowd->first_in_bucket.items);
    gait_free(allocator, crowd->next_in_bucket.items);
}

static void index_body(gait_crowd *crowd, uint32_t id) {
    const gait_body *body = &crowd->bodies.items[id - 1];
    uint32_t *bucket = bucket_of(crowd, cell_at(body->position));
    crowd->next_in_bucket.items[id - 1] = *bucket;
    *bucket = id;
    crowd->widest_radius = gait_max(crowd->widest_radius, body->radius);
    crowd->blocking_count += body->blocks;
}

static uint32_t buckets_for(uint32_t body_count) {
    return body_count ? 1U << (33 - __builtin_clz(body_count)) : 0;
}

void gait_crowd_index(gait_crowd *crowd) {
    crowd->widest_radius = 0;
    crowd->blocking_count = 0;
    crowd->first_in_bucket.count = buckets_for(crowd->bodies.count);
    if (crowd->bodies.count > 0) {
        memset(crowd->first_in_bucket.items, 0, crowd->first_in_bucket.count * sizeof(uint32_t));
    }
    for (uint32_t id = 1; id <= crowd->bodies.count; id++) {
        index_body(crowd, id);
    }
}

void gait_crowd_append(gait_crowd *crowd, gait_body body) {
    crowd->bodies.items[crowd->bodies.count++] = body;
    if (buckets_for(crowd->bodies.count) == crowd->first_in_bucket.count) {
        index_body(crowd, crowd->bodies.count);
    } else {
        gait_crowd_index(crowd);
    }
}

void gait_crowd_replace_last(gait_crowd *crowd, gait_body body) {
    const uint32_t id = crowd->bodies.count;
    gait_body *last = &crowd->bodies.items[id - 1];
    *bucket_of(crowd, cell_at(last->position)) = crowd->next_in_bucket.items[id - 1]; /* it heads its chain */
    crowd->blocking_count -= last->blocks;
    *last = body;
    index_body(crowd, id);
}

static bool body_overlaps(const gait_body *body, gait_box box) {
    return box_overlaps(gait_capsule_box(body->position, body->radius, body->half_height), box);
}

void gait_crowd_visit(const gait_crowd *crowd, gait_box box, gait_index_visitor *visit, void *context) {
    gait_box reach = box_grown(box, crowd->widest_radius);
    cell low = cell_at(reach.min), high = cell_at(reach.max);
    if ((double)(high.x - low.x + 1) * (double)(high.y - low.y + 1) >= crowd->bodies.count) {
        for (uint32_t id = 1; id <= crowd->bodies.count; id++) {
            if (body_overlaps(&crowd->bodies.items[id - 1], box)) {
                visit(context, id);
            }
        }
        return;
    }
    for (cell at = low; at.y <= high.y; at.y++) {
        for (at.x = low.x; at.x <= high.x; at.x++) {
            for (uint32_t id = *bucket_of(crowd, at); id; id = crowd->next_in_bucket.items[id - 1]) {
                const gait_body *body = &crowd->bodies.items[id - 1];
                if (!body_overlaps(body, box)) {
                    continue;
                }
                cell own = cell_at(body->position); /* other cells share the bucket */
                if (own.x == at.x && own.y == at.y) {
                    visit(context, id);
                }
            }
        }
    }
}

gait_triangle gait_body_triangle(const gait_crowd *crowd, uint32_t id) {
    const gait_body *body = &crowd->bodies.items[id - 1];
    gait_axis axis = gait_capsule_axis(body->position, body->radius, body->half_height);
    return gait_segment_triangle(axis.base, v3_raised(axis.base, axis.length), body->radius, -(gait_owner)id);
}
