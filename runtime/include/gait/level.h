/* Levels: add solids, give each its geometry, then finish. */
#ifndef GAIT_LEVEL_H
#define GAIT_LEVEL_H

#include "gait/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gait_solid_kind {
    GAIT_SOLID_BLOCKING,
    GAIT_SOLID_WATER,
    GAIT_SOLID_TRIGGER,
    GAIT_SOLID_MARKER, /* does nothing, but scripts can find it by tag */
} gait_solid_kind;

typedef struct gait_path_key {
    double time;      /* seconds, rising */
    gait_vec3 offset; /* from where the solid was built */
    double yaw;
} gait_path_key;

typedef enum gait_path_end { GAIT_PATH_LOOP, GAIT_PATH_PING_PONG, GAIT_PATH_STOP } gait_path_end;

/* Start from all zeros. The three parts add up. Turning is about the vertical axis through `pivot`. */
typedef struct gait_motion {
    gait_vec3 velocity;
    double spin; /* degrees a second */
    const gait_path_key *keys;
    uint32_t key_count;
    gait_path_end path_end;
    gait_vec3 pivot;
    bool has_pivot; /* otherwise the middle of the solid's bounds */
    gait_reserved reserved;
} gait_motion;

typedef struct gait_solid_def {
    gait_solid_kind kind;
    const char *name; /* or NULL */
    const char *const *tags;
    uint32_t tag_count;
    const char *channel;       /* NULL: WorldStatic, or WorldDynamic for one that moves */
    const gait_motion *motion; /* NULL to stand still */
    gait_reserved reserved;
} gait_solid_def;

/* An unnamed blocking solid that stands still. */
gait_solid_def gait_default_solid_def(void);

/* It uses AVX2 where the CPU has it, unless the environment says GAIT_SIMD=portable; the results are the same. */
gait_level *gait_level_create(const gait_allocator *allocator, gait_error *error);
void gait_level_destroy(gait_level *level);
/* Begins a solid. The geometry added next belongs to it; it may have many parts. */
bool gait_level_add_solid(gait_level *level, const gait_solid_def *def, gait_error *error);
/* Triangles that block from both sides. `indices` has three per triangle, counted from 0. */
bool gait_level_add_triangles(gait_level *level, const gait_vec3 *vertices, uint32_t vertex_count,
                              const uint32_t *indices, uint32_t triangle_count, gait_error *error);
/* A filled convex volume, given by the triangles of its closed surface in any winding. */
bool gait_level_add_hull(gait_level *level, const gait_vec3 *vertices, uint32_t vertex_count, const uint32_t *indices,
                         uint32_t triangle_count, gait_error *error);
bool gait_level_add_box(gait_level *level, gait_vec3 min, gait_vec3 max, gait_error *error);
/* A segment, for a marker such as a zipline. */
bool gait_level_add_line(gait_level *level, gait_vec3 from, gait_vec3 to, gait_error *error);
/* Below it a character stops and gets the event `fell_out`. The default is 100 m under the lowest point. */
void gait_level_set_kill_z(gait_level *level, double z);
/* After this the level never changes. */
bool gait_level_finish(gait_level *level, gait_error *error);

#ifdef __cplusplus
}
#endif

#endif
