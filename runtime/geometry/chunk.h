/* A chunk: triangles, the hulls that some of them close, and a tree over each. It never changes once it is finished. */
#pragma once

#include <stdatomic.h>

#include "gait.h"
#include "geometry/kernels.h"

/* What a surface belongs to: a solid's number, a character's negated, or 0 for nothing. */
typedef int32_t gait_owner;

typedef GAIT_ARRAY(gait_stored_triangle) gait_stored_triangles;

typedef struct gait_hull {
    gait_owner owner;
    uint32_t first_plane, plane_count;
    gait_box bounds;
} gait_hull;

/* A named run of triangles, such as a node of a mesh file. It lasts until the next. */
typedef struct gait_part {
    char *name;     /* or NULL */
    uint32_t first; /* counted in the order in which triangles were added */
} gait_part;

/* A tree over a list of indices. */
typedef struct gait_index_tree {
    GAIT_ARRAY(uint32_t) indices;
    gait_bvh tree;
} gait_index_tree;

struct gait_chunk {
    const gait_kernels *kernels;
    gait_stored_triangles triangles;
    gait_bvh tree;
    GAIT_ARRAY(gait_hull) hulls;
    GAIT_ARRAY(gait_plane) planes;
    gait_index_tree hull_tree; /* empty while there are few */
    GAIT_ARRAY(gait_part) parts;
    uint32_t *added_as; /* by triangle, when there are parts: its place before the tree reordered them */
    gait_box bounds;
    gait_allocator allocator;
    atomic_uint holder_count;
    bool has_loose_triangles; /* which belong to no hull */
    bool finished;
};

/* Triangles on their way into a chunk. */
typedef struct gait_surface {
    const gait_vec3 *vertices;
    uint32_t vertex_count;
    const uint32_t *indices;
    uint32_t triangle_count;
    bool is_hull;
} gait_surface;

/* `corners` are numbered by their bits: 1 for the far side along the first edge, 2 the second and 4 the third. */
gait_surface gait_cuboid_surface(const gait_vec3 corners[8]);
void gait_box_corners(gait_vec3 min, gait_vec3 max, gait_vec3 corners[8]);
bool gait_check_point(gait_vec3 point, gait_error *error);
/* `bounds` gets those of the vertices. A flat hull has no inside, and is added as plain triangles. */
bool gait_add_surface(gait_chunk *chunk, gait_surface surface, gait_owner owner, gait_box *bounds, gait_error *error);
/* Takes a hold that gait_chunk_destroy ends. */
gait_chunk *gait_hold_chunk(const gait_chunk *chunk);

static inline gait_vec3 gait_stored_corner(const gait_stored_triangle *triangle, int corner) {
    const int32_t *grid = triangle->corner[corner];
    return v3_scale(v3(grid[0], grid[1], grid[2]), 1 / GAIT_GRID);
}

static inline gait_box gait_stored_bounds(const gait_stored_triangle *triangle) {
    const gait_vec3 a = gait_stored_corner(triangle, 0), b = gait_stored_corner(triangle, 1);
    return box_including((gait_box){v3_min(a, b), v3_max(a, b)}, gait_stored_corner(triangle, 2));
}

gait_region gait_region_of(gait_box box);

typedef void gait_index_visitor(void *context, uint32_t index);
typedef GAIT_ARRAY(gait_bvh_item) gait_boxed_indices;

/* Reorders the list. False without memory. */
bool gait_build_index_tree(const gait_allocator *allocator, gait_boxed_indices *list, gait_index_tree *tree);
/* These two visit at least the entries whose bounds overlap the box. */
void gait_visit_indices(const gait_kernels *kernels, const gait_index_tree *tree, gait_box box,
                        gait_index_visitor *visit, void *context);
void gait_visit_hulls(const gait_chunk *chunk, gait_box box, gait_index_visitor *visit, void *context);

/* The name of the part that is nearest to a point, or NULL. Unless `owner` is 0, only its triangles count. */
const char *gait_part_name_at(const gait_chunk *chunk, gait_owner owner, gait_vec3 point);
