#include "tools/spots.h"

#include "gait/base.h"
#include "gait/math.h"

enum { TRIES_ON_FLOORS = 200, TRIES_IN_THE_AIR = 200 };

#define LEAST_FLOOR_Z 0.7 /* of a unit normal */
#define SCATTER 150.0     /* cm to either side, so that small floors also send characters to their surroundings */

static bool add_floors(gait_spots *spots, const gait_stored_triangles *triangles, double *total_area) {
    for (uint32_t i = 0; i < triangles->count; i++) {
        const gait_stored_triangle *triangle = &triangles->items[i];
        gait_vec3 corners[3];
        gait_corners_of(triangle, corners);
        gait_vec3 area = v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
        if ((triangle->faces_outward ? area.z : fabs(area.z)) < LEAST_FLOOR_Z * v3_length(area)) {
            continue;
        }
        *total_area += fabs(area.z);
        if (!GAIT_PUSH(&spots->survey->allocator, spots->floors, (gait_floor_triangle){triangle, *total_area})) {
            return false;
        }
    }
    return true;
}

bool gait_spots_init(gait_spots *spots, const gait_survey *survey, gait_error *error) {
    *spots = (gait_spots){.survey = survey};
    double total_area = 0;
    for (uint32_t i = 0; i < survey->piece_count; i++) {
        if (!add_floors(spots, survey->pieces[i].triangles, &total_area)) {
            return gait_fail_memory(error);
        }
    }
    return true;
}

void gait_spots_free(gait_spots *spots) {
    gait_free(&spots->survey->allocator, spots->floors.items);
}

/* Mostly by count, which favors the detailed parts; by area alone, a wide plain would get everybody. */
static const gait_stored_triangle *pick_floor(const gait_spots *spots, uint64_t *random) {
    const gait_floor_triangle *floors = spots->floors.items;
    if (gait_random(random) < 0.75) {
        return floors[(uint32_t)(gait_random(random) * spots->floors.count)].triangle;
    }
    uint32_t low = 0, high = spots->floors.count - 1;
    const double area = gait_random(random) * floors[high].area_so_far;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (floors[middle].area_so_far < area) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return floors[low].triangle;
}

static gait_vec3 point_in(gait_box box, uint64_t *random) {
    const gait_vec3 size = v3_sub(box.max, box.min);
    const double x = gait_random(random), y = gait_random(random), z = gait_random(random);
    return v3_add(box.min, v3(size.x * x, size.y * y, size.z * z));
}

static gait_vec3 point_over_floor(const gait_spots *spots, double radius, uint64_t *random) {
    gait_vec3 corners[3];
    gait_corners_of(pick_floor(spots, random), corners);
    gait_vec3 on_edge = v3_lerp(corners[1], corners[2], gait_random(random));
    gait_vec3 point = v3_lerp(corners[0], on_edge, sqrt(gait_random(random)));
    double scatter = gait_random(random) < 0.5 ? SCATTER : 0;
    /* On a slope the capsule touches the floor beside its lowest point, which is then up to 0.43 radii higher. */
    return v3_add(point, point_in((gait_box){{-scatter, -scatter, 0.1}, {scatter, scatter, radius}}, random));
}

bool gait_pick_spot(const gait_spots *spots, double radius, double half_height, uint64_t *random, gait_vec3 *feet) {
    const gait_piece *still = &spots->survey->pieces[0];
    for (int i = spots->floors.count ? 0 : TRIES_ON_FLOORS; i < TRIES_ON_FLOORS + TRIES_IN_THE_AIR; i++) {
        *feet = i < TRIES_ON_FLOORS ? point_over_floor(spots, radius, random)
                                    : point_in(box_grown(still->level->bounds, 2 * half_height), random);
        gait_segment spine = gait_spine(*feet, radius, half_height);
        if (!gait_piece_clearance(still, spine, radius + 0.1, 0).owner && !gait_piece_solid_at(still, spine.from, 0)) {
            return true;
        }
    }
    return false;
}
