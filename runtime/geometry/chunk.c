/* Reading a finished chunk. */
#include "geometry/triangle.h"

gait_chunk_report gait_chunk_status(const gait_chunk *chunk) {
    return chunk ? (gait_chunk_report){chunk->triangles.count, chunk->hulls.count, chunk->bounds}
                 : (gait_chunk_report){0};
}

gait_face gait_chunk_face(const gait_chunk *chunk, uint32_t index) {
    if (!chunk || index >= chunk->triangles.count) {
        return (gait_face){0};
    }
    const gait_stored_triangle *stored = &chunk->triangles.items[index];
    return (gait_face){{gait_stored_corner(stored, 0), gait_stored_corner(stored, 1), gait_stored_corner(stored, 2)},
                       (int32_t)stored->owner,
                       stored->faces_outward};
}

gait_hull_report gait_chunk_hull(const gait_chunk *chunk, uint32_t index) {
    if (!chunk || index >= chunk->hulls.count) {
        return (gait_hull_report){0};
    }
    const gait_hull *hull = &chunk->hulls.items[index];
    return (gait_hull_report){&chunk->planes.items[hull->first_plane], hull->plane_count, hull->owner, hull->bounds};
}

typedef struct index_visit {
    const uint32_t *indices;
    gait_index_visitor *visit;
    void *context;
} index_visit;

static void visit_leaf(void *context, uint32_t first, uint32_t count) {
    const index_visit *each = context;
    for (uint32_t i = first; i < first + count; i++) {
        each->visit(each->context, each->indices[i]);
    }
}

void gait_visit_indices(const gait_kernels *kernels, const gait_index_tree *tree, gait_box box,
                        gait_index_visitor *visit, void *context) {
    index_visit each = {tree->indices.items, visit, context};
    kernels->visit_box(&tree->tree, gait_round_outward(box), visit_leaf, &each);
}

void gait_visit_hulls(const gait_chunk *chunk, gait_box box, gait_index_visitor *visit, void *context) {
    if (chunk->hull_tree.indices.count > 0) {
        gait_visit_indices(chunk->kernels, &chunk->hull_tree, box, visit, context);
        return;
    }
    for (uint32_t i = 0; i < chunk->hulls.count; i++) {
        visit(context, i);
    }
}

static inline int32_t to_grid(double coordinate, double outward) {
    return (int32_t)gait_clamp(coordinate * GAIT_GRID + outward, INT32_MIN, INT32_MAX);
}

/* Rounding to the nearest float is enough, since it keeps the order with the tree's own floats. */
static inline float from_grid(int32_t steps) {
    return (float)steps * (float)(1 / GAIT_GRID);
}

gait_region gait_region_of(gait_box box) {
    const int32_t low[] = {to_grid(box.min.x, -1), to_grid(box.min.y, -1), to_grid(box.min.z, -1)};
    const int32_t high[] = {to_grid(box.max.x, 1), to_grid(box.max.y, 1), to_grid(box.max.z, 1)};
    return (gait_region){{{from_grid(low[0]), from_grid(low[1]), from_grid(low[2])},
                          {from_grid(high[0]), from_grid(high[1]), from_grid(high[2])}},
                         {low[0], low[1], low[2], INT32_MIN},
                         {high[0], high[1], high[2], INT32_MAX}};
}

/* Parts. A name is looked up only when it is asked for, so sweeps carry nothing for it. -----------------------------*/

typedef struct part_search {
    const gait_chunk *chunk;
    gait_owner owner;
    gait_vec3 point;
    double distance;
    int64_t nearest; /* as added, or -1 */
} part_search;

/* In a tie the one that was added last wins, as the later solid does in a trace. */
static void search_leaf(void *context, uint32_t first, uint32_t count) {
    part_search *search = context;
    const gait_chunk *chunk = search->chunk;
    for (uint32_t i = first; i < first + count; i++) {
        if (search->owner && chunk->triangles.items[i].owner != search->owner) {
            continue;
        }
        const gait_triangle triangle = gait_unpack_triangle(&chunk->triangles.items[i], i);
        const double distance = gait_closest_contact(&triangle, (gait_axis){search->point, 0}).distance;
        const bool is_tie = fabs(distance - search->distance) < 1e-6;
        if (is_tie ? chunk->added_as[i] > search->nearest : distance < search->distance) {
            search->distance = distance;
            search->nearest = chunk->added_as[i];
        }
    }
}

static const char *name_of_triangle(const gait_chunk *chunk, int64_t triangle) {
    uint32_t first = 0;
    for (uint32_t end = chunk->parts.count; first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        const bool has_begun = chunk->parts.items[middle].first <= triangle;
        first = has_begun ? middle + 1 : first;
        end = has_begun ? end : middle;
    }
    return first > 0 ? chunk->parts.items[first - 1].name : NULL;
}

const char *gait_part_name_at(const gait_chunk *chunk, gait_owner owner, gait_vec3 point) {
    static const double REACHES[] = {1, 16, 256}; /* cm. A hit lies on its part; an anchor may have been moved off it */
    part_search search = {chunk, owner, point, .nearest = -1};
    for (size_t i = 0; chunk->added_as && i < GAIT_COUNT_OF(REACHES) && search.nearest < 0; i++) {
        search.distance = REACHES[i];
        const gait_float_box around = gait_round_outward(box_grown((gait_box){point, point}, REACHES[i]));
        chunk->kernels->visit_box(&chunk->tree, around, search_leaf, &search);
    }
    return name_of_triangle(chunk, search.nearest);
}
