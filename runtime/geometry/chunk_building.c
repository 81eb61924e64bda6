#include <string.h>

#include "geometry/chunk.h"
#include "platform/large_pages.h"

enum { MOST_UNINDEXED_HULLS = 4 }; /* a tree would hold so few in one leaf */

gait_chunk *gait_chunk_create(const gait_allocator *allocator, gait_error *error) {
    gait_chunk *chunk = gait_allocate(allocator, 1, sizeof *chunk);
    if (!chunk) {
        gait_fail_memory(error);
        return NULL;
    }
    chunk->allocator = allocator ? *allocator : (gait_allocator){0};
    chunk->kernels = gait_best_kernels();
    chunk->bounds = GAIT_EMPTY_BOX;
    atomic_init(&chunk->holder_count, 1);
    return chunk;
}

gait_chunk *gait_hold_chunk(const gait_chunk *chunk) {
    gait_chunk *held = (gait_chunk *)chunk;
    held->holder_count++;
    return held;
}

void gait_chunk_destroy(gait_chunk *chunk) {
    if (!chunk || --chunk->holder_count > 0) {
        return;
    }
    const gait_allocator allocator = chunk->allocator;
    for (uint32_t i = 0; i < chunk->parts.count; i++) {
        gait_free(&allocator, chunk->parts.items[i].name);
    }
    void *blocks[] = {chunk->triangles.items,
                      chunk->tree.items,
                      chunk->hulls.items,
                      chunk->planes.items,
                      chunk->hull_tree.indices.items,
                      chunk->hull_tree.tree.items,
                      chunk->parts.items,
                      chunk->added_as,
                      chunk};
    for (size_t i = 0; i < GAIT_COUNT_OF(blocks); i++) {
        gait_free(&allocator, blocks[i]);
    }
}

bool gait_check_point(gait_vec3 point, gait_error *error) {
    if (!v3_is_finite(point)) {
        return gait_fail(error, "a point is NaN or infinite");
    }
    if (!box_contains(box_grown((gait_box){0}, GAIT_MAX_COORDINATE), (gait_box){point, point})) {
        return gait_fail(error, "the point (%g, %g, %g) is over the limit of 20 km from the origin", point.x, point.y,
                         point.z);
    }
    return true;
}

static bool check_unfinished(const gait_chunk *chunk, gait_error *error) {
    return (chunk && !chunk->finished) ||
           gait_fail(error, chunk ? "a finished chunk cannot change" : "there is no chunk");
}

static bool check_surface(const gait_chunk *chunk, gait_surface surface, gait_box *bounds, gait_error *error) {
    if ((surface.vertex_count && !surface.vertices) || (surface.triangle_count && !surface.indices)) {
        return gait_fail(error, "geometry needs its vertices and its indices");
    }
    bool ok = (size_t)chunk->triangles.count + surface.triangle_count <= GAIT_MAX_TRIANGLES ||
              gait_fail(error, "the chunk is over the limit of 10 million triangles");
    *bounds = GAIT_EMPTY_BOX;
    for (uint32_t i = 0; ok && i < surface.vertex_count; i++) {
        ok = gait_check_point(surface.vertices[i], error);
        *bounds = box_including(*bounds, surface.vertices[i]);
    }
    for (uint32_t i = 0; ok && i < surface.triangle_count * 3; i++) {
        ok = surface.indices[i] < surface.vertex_count ||
             gait_fail(error, "triangle %u names a vertex past the last of %u", i / 3 + 1, surface.vertex_count);
    }
    return ok;
}

static int32_t on_grid(double coordinate) {
    return (int32_t)(coordinate * GAIT_GRID + (coordinate < 0 ? -0.5 : 0.5));
}

static gait_stored_triangle snapped(gait_owner owner, const gait_vec3 corners[3]) {
    gait_stored_triangle triangle = {.owner = owner & INT32_MAX};
    for (int i = 0; i < 3; i++) {
        triangle.corner[i][0] = on_grid(corners[i].x);
        triangle.corner[i][1] = on_grid(corners[i].y);
        triangle.corner[i][2] = on_grid(corners[i].z);
    }
    return triangle;
}

static void corners_of(gait_surface surface, size_t triangle, gait_vec3 corners[3]) {
    for (int i = 0; i < 3; i++) {
        corners[i] = surface.vertices[surface.indices[triangle * 3 + i]];
    }
}

static gait_vec3 area_vector(gait_vec3 a, gait_vec3 b, gait_vec3 c) {
    return v3_cross(v3_sub(b, a), v3_sub(c, a));
}

/* A triangle about as thin as the grid has a normal that is mostly rounding. Its neighbors' edges block in its place.
 */
static void store_unless_degenerate(gait_stored_triangles *store, gait_stored_triangle triangle) {
    gait_vec3 a = gait_stored_corner(&triangle, 0), b = gait_stored_corner(&triangle, 1);
    gait_vec3 c = gait_stored_corner(&triangle, 2);
    double longest_squared = gait_max(v3_length_squared(v3_sub(b, a)), v3_length_squared(v3_sub(c, a)));
    if (v3_length_squared(area_vector(a, b, c)) > longest_squared * 4 / (GAIT_GRID * GAIT_GRID)) {
        store->items[store->count++] = triangle;
    }
}

static void add_plane_once(gait_chunk *chunk, gait_hull *hull, gait_plane plane) {
    for (uint32_t i = hull->first_plane; i < chunk->planes.count; i++) {
        if (v3_dot(chunk->planes.items[i].normal, plane.normal) > 1 - 1e-10) {
            return;
        }
    }
    chunk->planes.items[chunk->planes.count++] = plane;
    hull->plane_count++;
}

/* Returns whether it has an inside. */
static bool store_hull(gait_chunk *chunk, gait_surface surface, gait_hull hull) {
    gait_vec3 middle = GAIT_ZERO;
    for (uint32_t i = 0; i < surface.vertex_count; i++) {
        middle = v3_add_scaled(middle, surface.vertices[i], 1.0 / surface.vertex_count);
    }
    for (uint32_t i = 0; i < surface.triangle_count; i++) {
        gait_vec3 corners[3];
        corners_of(surface, i, corners);
        gait_vec3 area = area_vector(corners[0], corners[1], corners[2]), normal = v3_normalized(area);
        double depth = v3_dot(normal, v3_sub(corners[0], middle));
        gait_stored_triangle triangle =
            snapped(hull.owner, depth < 0 ? (gait_vec3[]){corners[0], corners[2], corners[1]} : corners);
        triangle.faces_outward = fabs(depth) > 1e-4;
        store_unless_degenerate(&chunk->triangles, triangle);
        if (triangle.faces_outward && v3_length(area) > 1e-4) {
            normal = depth < 0 ? v3_negate(normal) : normal;
            add_plane_once(chunk, &hull, (gait_plane){normal, v3_dot(normal, corners[0])});
        }
    }
    if (hull.plane_count >= 4) {
        chunk->hulls.items[chunk->hulls.count++] = hull;
    }
    return hull.plane_count >= 4;
}

static bool make_room(gait_chunk *chunk, gait_surface surface) {
    const gait_allocator *allocator = &chunk->allocator;
    return GAIT_RESERVE(allocator, chunk->triangles, chunk->triangles.count + surface.triangle_count) &&
           (!surface.is_hull ||
            (GAIT_RESERVE(allocator, chunk->planes, (size_t)chunk->planes.count + surface.triangle_count) &&
             GAIT_RESERVE(allocator, chunk->hulls, chunk->hulls.count + 1)));
}

bool gait_add_surface(gait_chunk *chunk, gait_surface surface, gait_owner owner, gait_box *bounds, gait_error *error) {
    if (!check_unfinished(chunk, error) || !check_surface(chunk, surface, bounds, error)) {
        return false;
    }
    if (!make_room(chunk, surface)) {
        return gait_fail_memory(error);
    }
    chunk->bounds = box_union(chunk->bounds, *bounds);
    if (surface.is_hull) {
        chunk->has_loose_triangles |= !store_hull(chunk, surface, (gait_hull){owner, chunk->planes.count, 0, *bounds});
        return true;
    }
    for (uint32_t i = 0; i < surface.triangle_count; i++) {
        gait_vec3 corners[3];
        corners_of(surface, i, corners);
        store_unless_degenerate(&chunk->triangles, snapped(owner, corners));
        chunk->has_loose_triangles = true;
    }
    return true;
}

bool gait_chunk_add_triangles(gait_chunk *chunk, const gait_vec3 *vertices, uint32_t vertex_count,
                              const uint32_t *indices, uint32_t triangle_count, gait_error *error) {
    const gait_surface surface = {vertices, vertex_count, indices, triangle_count, false};
    return gait_add_surface(chunk, surface, 0, &(gait_box){0}, error);
}

bool gait_chunk_add_hull(gait_chunk *chunk, const gait_vec3 *vertices, uint32_t vertex_count, const uint32_t *indices,
                         uint32_t triangle_count, gait_error *error) {
    const gait_surface surface = {vertices, vertex_count, indices, triangle_count, true};
    return gait_add_surface(chunk, surface, 0, &(gait_box){0}, error);
}

gait_surface gait_cuboid_surface(const gait_vec3 corners[8]) {
    static const uint32_t FACES[] = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                     2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
    return (gait_surface){corners, 8, FACES, GAIT_COUNT_OF(FACES) / 3, true};
}

void gait_box_corners(gait_vec3 min, gait_vec3 max, gait_vec3 corners[8]) {
    for (int i = 0; i < 8; i++) {
        corners[i] = box_corner((gait_box){min, max}, (unsigned)i);
    }
}

bool gait_chunk_add_box(gait_chunk *chunk, gait_vec3 min, gait_vec3 max, gait_error *error) {
    gait_vec3 corners[8];
    gait_box_corners(min, max, corners);
    return gait_add_surface(chunk, gait_cuboid_surface(corners), 0, &(gait_box){0}, error);
}

bool gait_chunk_name_part(gait_chunk *chunk, const char *name, gait_error *error) {
    if (!check_unfinished(chunk, error) || !(name || gait_fail(error, "a part needs a name, which may be empty"))) {
        return false;
    }
    const char *last = chunk->parts.count ? chunk->parts.items[chunk->parts.count - 1].name : NULL;
    if (strcmp(name, last ? last : "") == 0) {
        return true;
    }
    const gait_part part = {*name ? gait_copy_text(&chunk->allocator, name) : NULL, chunk->triangles.count};
    if ((*name && !part.name) || !GAIT_PUSH(&chunk->allocator, chunk->parts, part)) {
        gait_free(&chunk->allocator, part.name);
        return gait_fail_memory(error);
    }
    return true;
}

/* Unless `added_as` is NULL, it gets the place that each triangle had before. */
static bool index_triangles(const gait_allocator *allocator, gait_stored_triangles *triangles, gait_bvh *tree,
                            uint32_t **added_as) {
    uint32_t count = triangles->count;
    if (count == 0) {
        return true;
    }
    gait_bvh_item *items = gait_resize(allocator, NULL, count * sizeof *items);
    gait_stored_triangle *ordered = gait_allocate_for_lookups(allocator, count * sizeof *ordered);
    for (uint32_t i = 0; items && i < count; i++) {
        items[i] = (gait_bvh_item){gait_round_outward(gait_stored_bounds(&triangles->items[i])), i};
    }
    if (added_as) {
        *added_as = gait_resize(allocator, *added_as, count * sizeof **added_as);
    }
    bool ok = items && ordered && (!added_as || *added_as) && gait_bvh_build(allocator, tree, items, count);
    for (uint32_t i = 0; ok && i < count; i++) {
        ordered[i] = triangles->items[items[i].index];
        if (added_as) {
            (*added_as)[i] = items[i].index;
        }
    }
    gait_free(allocator, items);
    gait_free(allocator, ok ? triangles->items : ordered);
    if (ok) {
        *triangles = (gait_stored_triangles){ordered, count, count};
    }
    return ok;
}

bool gait_build_index_tree(const gait_allocator *allocator, gait_boxed_indices *list, gait_index_tree *tree) {
    if (!gait_bvh_build(allocator, &tree->tree, list->items, list->count) ||
        !GAIT_RESERVE(allocator, tree->indices, list->count)) {
        return false;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        tree->indices.items[tree->indices.count++] = list->items[i].index;
    }
    return true;
}

static bool index_hulls(gait_chunk *chunk) {
    gait_boxed_indices list = {0};
    bool ok = GAIT_RESERVE(&chunk->allocator, list, chunk->hulls.count);
    for (; ok && list.count < chunk->hulls.count; list.count++) {
        list.items[list.count] = (gait_bvh_item){gait_round_outward(chunk->hulls.items[list.count].bounds), list.count};
    }
    ok = ok && gait_build_index_tree(&chunk->allocator, &list, &chunk->hull_tree);
    gait_free(&chunk->allocator, list.items);
    return ok;
}

bool gait_chunk_finish(gait_chunk *chunk, gait_error *error) {
    if (!chunk || chunk->finished) {
        return chunk || gait_fail(error, "there is no chunk");
    }
    chunk->finished = index_triangles(&chunk->allocator, &chunk->triangles, &chunk->tree,
                                      chunk->parts.count ? &chunk->added_as : NULL) &&
                      (chunk->hulls.count <= MOST_UNINDEXED_HULLS || index_hulls(chunk));
    return chunk->finished || gait_fail_memory(error);
}
