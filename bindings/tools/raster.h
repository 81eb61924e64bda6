/* Draws a box-shaped part of a level without perspective. What lies before the box is cut away, as in a floor plan. */
#pragma once

#include "gait.h"

typedef enum gait_pixel_kind {
    GAIT_PIXEL_EMPTY,
    GAIT_PIXEL_FLOOR,
    GAIT_PIXEL_STEEP,
    GAIT_PIXEL_MOVER,
    GAIT_PIXEL_WATER,
    GAIT_PIXEL_TRIGGER,
    GAIT_PIXEL_CUT,
} gait_pixel_kind;

typedef struct gait_pixel {
    float depth;      /* 0 at the cut, 1 at the back of the box */
    float brightness; /* 0 to 1 */
    gait_pixel_kind kind;
} gait_pixel;

typedef struct gait_raster {
    gait_vec3 corner;             /* the top left of the picture, on the cut */
    gait_vec3 across, down, into; /* the box's edges, at right angles */
    int width, height;
    gait_pixel *pixels; /* row by row */
} gait_raster;

/* Sets every pixel. Movers are drawn where they were built. */
void gait_draw_level(const gait_raster *raster, const gait_level *level);
