/* The triangles that the painter draws, made from a level or for a shape. */
#pragma once

#include "scene/geometry.h"

typedef struct gait_vertex {
    float position[3], normal[3];
    uint8_t color[4]; /* for a blocking solid, the alpha is how much of this covers the tint of its slope */
    float is_climbable;
} gait_vertex;

typedef GAIT_ARRAY(gait_vertex) gait_vertices;

gait_vertex gait_vertex_at(gait_vec3 position, gait_vec3 normal, uint32_t color);
/* Each appends three vertices a triangle, and returns false without memory. */
bool gait_add_level_surfaces(gait_vertices *vertices, const gait_level *level, const gait_stored_triangles *triangles);
/* Both reach from -1 to 1. The sphere's halves share no vertex, so they can be drawn apart as a capsule's ends. */
bool gait_add_unit_box(gait_vertices *vertices);
bool gait_add_unit_sphere(gait_vertices *vertices);
