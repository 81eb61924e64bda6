/* A uniform grid of vertical columns over a list of boxes. */
#pragma once

#include "gait/memory.h"
#include "gait/vectors.h"

/* Whole centimeters, rounded outward. */
typedef struct gait_grid_box {
    int32_t min[3], max[3];
} gait_grid_box;

typedef struct gait_grid {
    GAIT_ARRAY(gait_grid_box) boxes;
    gait_grid_box bounds;
    int32_t column_width, columns[2];
    uint32_t *first_entry; /* by column, and one more that ends the last */
    uint32_t *entries;     /* indices of boxes */
} gait_grid;

typedef void gait_grid_visitor(void *context, uint32_t index);

/* Start with all zeros, add every box, then finish. Both return false when memory runs out. */
bool gait_grid_add(const gait_allocator *allocator, gait_grid *grid, gait_box box);
bool gait_grid_finish(const gait_allocator *allocator, gait_grid *grid);
void gait_grid_free(const gait_allocator *allocator, gait_grid *grid);
/* Visits each box that overlaps this one, once. */
void gait_grid_visit(const gait_grid *grid, gait_box box, gait_grid_visitor *visit, void *context);
