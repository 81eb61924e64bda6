/* A patch is a grid of quadratic Bezier pieces, each of 3 by 3 points, that share their edges. This finds its
 * triangles. */
#pragma once

#include "adapters/common/mesh_data.h"
#include "gait/vectors.h"

#define GAIT_MAX_PATCH_SIDE 255  /* points */
#define GAIT_PATCH_TOLERANCE 1.0 /* cm between the triangles and the true surface */
#define GAIT_MAX_PATCH_STEPS 64  /* along one side of a piece */

typedef struct gait_patch {
    const gait_vec3 *points; /* row by row, in centimeters */
    uint32_t rows, columns;
    /* Pieces side by side take the same steps along their common edge, so that no crack opens. */
    uint8_t row_steps[GAIT_MAX_PATCH_SIDE / 2], column_steps[GAIT_MAX_PATCH_SIDE / 2];
} gait_patch;

/* Why it is no surface, or NULL. */
const char *gait_patch_flaw(const gait_patch *patch);
/* Fills the steps, which must be zeros, of a patch with no flaw. */
void gait_plan_patch(gait_patch *patch);
/* Replaces `mesh` with the triangles of one piece; a side of n points has n / 2 pieces. False without memory. */
bool gait_patch_piece(const gait_allocator *allocator, const gait_patch *patch, uint32_t row, uint32_t column,
                      gait_mesh_data *mesh);
