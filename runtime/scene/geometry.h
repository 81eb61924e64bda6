/* What a finished level holds. */
#pragma once

#include "geometry/kernels.h"
#include "scene/assembly.h"
#include "scene/entities.h"
#include "scene/level.h"

enum { GAIT_MAX_CHANNELS = 32, GAIT_CHANNEL_STATIC = 0, GAIT_CHANNEL_DYNAMIC, GAIT_CHANNEL_PAWN };

#define GAIT_KILL_DEPTH 10000.0 /* cm from the lowest point down to the default kill_z */

/* What a surface belongs to: a solid's index + 1, a character's negated id, or 0 for nothing. */
typedef int32_t gait_owner;

typedef GAIT_ARRAY(gait_stored_triangle) gait_stored_triangles;

typedef struct gait_hull {
    gait_owner owner;
    uint32_t first_plane, plane_count;
    gait_box bounds;
} gait_hull;

/* A named run of a solid's triangles, such as a node of a mesh file. It lasts until the next. */
typedef struct gait_part {
    char *name;     /* or NULL */
    uint32_t first; /* counted in the order in which triangles were added */
} gait_part;

typedef struct gait_solid {
    gait_solid_kind kind;
    char *name;                  /* or NULL */
    GAIT_ARRAY(gait_part) parts; /* only if it has no name of its own */
    GAIT_ARRAY(char *) tags;
    uint32_t channel;
    gait_box bounds; /* as built, before any motion */
    uint32_t first_hull, hull_count;
    int32_t mover; /* its index among the level's movers and then its moving volumes, or -1 */
    uint32_t body; /* its index among the level's rigid bodies + 1, or 0 */
    gait_motion motion;
    bool has_loose_triangles; /* which belong to no hull */
    bool is_line;
    gait_vec3 line[2];
    /* Only for movers and volumes; the triangles of still, blocking solids are the level's. */
    gait_stored_triangles triangles;
    gait_bvh tree;
    uint32_t *added_as; /* as the level's */
} gait_solid;

typedef struct gait_start {
    char *name; /* or NULL */
    gait_vec3 at;
    double yaw;
} gait_start;

/* A tree over a list of indices. */
typedef struct gait_index_tree {
    GAIT_ARRAY(uint32_t) indices;
    gait_bvh tree;
} gait_index_tree;

struct gait_level {
    gait_allocator allocator;
    const gait_kernels *kernels;
    gait_stored_triangles triangles;
    gait_bvh tree;
    uint32_t *added_as; /* by triangle, when there are parts: its place before the tree reordered them */
    GAIT_ARRAY(gait_solid) solids;
    GAIT_ARRAY(gait_hull) hulls;
    GAIT_ARRAY(gait_plane) planes;
    GAIT_ARRAY(gait_owner) movers;         /* solids that block */
    GAIT_ARRAY(gait_owner) moving_volumes; /* water, triggers, markers and lines */
    gait_index_tree still_hulls;           /* of blocking solids */
    gait_index_tree volumes;               /* owners: water and triggers that stand still */
    gait_index_tree tagged;                /* owners: whatever has tags and stands still */
    GAIT_ARRAY(gait_start) starts;
    gait_entities entities;
    GAIT_ARRAY(gait_assembly) assemblies;
    GAIT_ARRAY(gait_rigid_def) bodies;
    GAIT_ARRAY(gait_joint_def) joints;
    GAIT_ARRAY(char *) channels;
    gait_box bounds;
    double kill_z;
    size_t triangles_added;
    gait_owner last_blocking;
    bool has_water, has_moving_water, has_volumes, has_tags, has_motion, has_parts, has_kill_z, finished;
};

/* NULL unless the owner is a solid. */
static inline const gait_solid *gait_solid_of(const gait_level *level, gait_owner owner) {
    return owner > 0 ? &level->solids.items[owner - 1] : NULL;
}

static inline bool gait_is_mover(const gait_level *level, gait_owner owner) {
    return owner > 0 && level->has_motion && level->solids.items[owner - 1].mover >= 0;
}

static inline gait_vec3 gait_stored_corner(const gait_stored_triangle *triangle, int corner) {
    const int32_t *grid = triangle->corner[corner];
    return v3_scale(v3(grid[0], grid[1], grid[2]), 1 / GAIT_GRID);
}

static inline gait_box gait_stored_bounds(const gait_stored_triangle *triangle) {
    const gait_vec3 a = gait_stored_corner(triangle, 0), b = gait_stored_corner(triangle, 1);
    return box_including((gait_box){v3_min(a, b), v3_max(a, b)}, gait_stored_corner(triangle, 2));
}

gait_region gait_region_of(gait_box box);
/* Whether it has this tag or one under it, ignoring case. */
bool gait_solid_has_tag(const gait_level *level, gait_owner owner, const char *tag);
/* The solid's name, or else that of its part nearest to a point, which is where the solid was built; or NULL. */
const char *gait_name_at(const gait_level *level, gait_owner owner, gait_vec3 point);
/* -1 when the level has no such channel. */
int gait_find_channel(const gait_level *level, const char *name);

typedef void gait_index_visitor(void *context, uint32_t index);
/* Visits at least the entries whose bounds overlap the box. */
void gait_visit_indices(const gait_level *level, const gait_index_tree *tree, gait_box box, gait_index_visitor *visit,
                        void *context);
