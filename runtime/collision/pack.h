/* The triangles around one character, gathered once and kept while its queries stay inside the region. A pack is only
 * a cache: any pack that covers a query gives the same result. */
#pragma once

#include "collision/scene.h"

typedef struct gait_pack {
    gait_box region;
    gait_vec3 origin;
    gait_triangle_block *blocks; /* one allocation holds all three arrays */
    gait_triangle *triangles;
    gait_candidate *candidates;
    uint32_t count, capacity;
    bool is_complete; /* false before the first gathering, and after one that ran out of memory */
} gait_pack;

void gait_pack_still(gait_pack *pack, const gait_scene *scene, gait_box region);
/* Movers, and the blocking characters other than `self`. */
void gait_pack_moving(gait_pack *pack, const gait_scene *scene, gait_box region, gait_owner self);
/* Fills `pack->candidates` with the triangles that may block the sweep, and returns their number. */
uint32_t gait_pack_candidates(const gait_pack *pack, const gait_kernels *kernels, gait_axis axis, gait_vec3 delta,
                              double radius);
void gait_pack_free(gait_pack *pack, const gait_allocator *allocator);
