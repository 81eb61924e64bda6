/* Plain triangles, as the readers give them and a level takes them. */
#pragma once

#include "gait.h"

/* All zeros is an empty mesh. */
typedef struct gait_mesh_data {
    GAIT_ARRAY(gait_vec3) vertices;
    GAIT_ARRAY(uint32_t) indices; /* three per triangle, counted from 0 */
} gait_mesh_data;

static inline void gait_mesh_data_free(const gait_allocator *allocator, gait_mesh_data *mesh) {
    gait_free(allocator, mesh->vertices.items);
    gait_free(allocator, mesh->indices.items);
    *mesh = (gait_mesh_data){0};
}
