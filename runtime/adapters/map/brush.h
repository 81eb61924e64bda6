/* A brush is the space behind all of its planes. This finds its surface. */
#pragma once

#include "adapters/common/mesh_data.h"
#include "gait/vectors.h"

#define GAIT_MAX_BRUSH_FACES 1024

/* Replaces `hull` with the brush's triangles. The normals have length 1. False without memory. */
bool gait_brush_hull(const gait_allocator *allocator, const gait_plane *planes, uint32_t plane_count,
                     gait_mesh_data *hull);
/* Why that hull is no solid, or NULL. */
const char *gait_hull_flaw(const gait_mesh_data *hull, const gait_plane *planes, uint32_t plane_count);
