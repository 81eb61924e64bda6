/* Chunks: geometry with its tree, stored once however often levels and worlds place it. Add to one, then finish it. */
#ifndef GAIT_CHUNK_H
#define GAIT_CHUNK_H

#include "gait/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gait_chunk gait_chunk;

#define GAIT_MAX_TRIANGLES 10000000   /* in a chunk, or built into a level */
#define GAIT_MAX_COORDINATE 2000000.0 /* cm: 20 km */

/* The allocator must work until the last level or world that places the chunk has let it go. */
gait_chunk *gait_chunk_create(const gait_allocator *allocator, gait_error *error);
/* Ends your hold on it. Whatever has placed it keeps it for as long as it needs it. */
void gait_chunk_destroy(gait_chunk *chunk);
/* Triangles that block from both sides. `indices` has three per triangle, counted from 0. */
bool gait_chunk_add_triangles(gait_chunk *chunk, const gait_vec3 *vertices, uint32_t vertex_count,
                              const uint32_t *indices, uint32_t triangle_count, gait_error *error);
/* A filled convex volume, given by the triangles of its closed surface in any winding. */
bool gait_chunk_add_hull(gait_chunk *chunk, const gait_vec3 *vertices, uint32_t vertex_count, const uint32_t *indices,
                         uint32_t triangle_count, gait_error *error);
bool gait_chunk_add_box(gait_chunk *chunk, gait_vec3 min, gait_vec3 max, gait_error *error);
/* Names what is added from now on, for hits on a solid that has no name of its own. "" is no name. */
bool gait_chunk_name_part(gait_chunk *chunk, const char *name, gait_error *error);
/* After this the chunk never changes, and may be shared freely. */
bool gait_chunk_finish(gait_chunk *chunk, gait_error *error);

/* Reading a chunk, to draw or to check it. Coordinates are the chunk's own, in whole 1/1024 cm. ---------------------*/

typedef struct gait_chunk_report {
    uint32_t triangle_count, hull_count;
    gait_box bounds;
} gait_chunk_report;

typedef struct gait_face {
    gait_vec3 corners[3];
    int32_t solid;      /* its number in the level that built the chunk, or 0 */
    bool faces_outward; /* it is part of a hull; otherwise it has two sides */
} gait_face;

typedef struct gait_hull_report {
    const gait_plane *planes;
    uint32_t plane_count;
    int32_t solid; /* as in a face */
    gait_box bounds;
} gait_hull_report;

gait_chunk_report gait_chunk_status(const gait_chunk *chunk);
gait_face gait_chunk_face(const gait_chunk *chunk, uint32_t index);
gait_hull_report gait_chunk_hull(const gait_chunk *chunk, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
