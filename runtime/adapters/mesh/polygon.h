/* Cuts a polygon into triangles. assimp's own step fills in the notch of an L whose corners lie on a grid, and its
 * choices rest on libm, so they could differ between CPUs. */
#pragma once

#include "gait.h"

#define GAIT_MAX_POLYGON_CORNERS 4096

/* `corners` holds three or more indices into `points`, and is used up. Writes 3 * (corner_count - 2) of them to
 * `triangles`. The polygon may be concave, and may touch itself, as one with a bridge to a hole does. */
void gait_triangulate(const gait_vec3 *points, uint32_t *corners, uint32_t corner_count, uint32_t *triangles);
