/* Random places to stand, spread over a level's floors. */
#include "gait/math.h"
#include "tools/survey.h"

enum { TRIES_ON_FLOORS = 200, TRIES_IN_THE_AIR = 200 };

#define SCATTER 150.0 /* cm to either side, so that small floors also send characters to their surroundings */

/* Mostly by count, which favors the detailed parts; by area alone, a wide plain would get everybody. */
static const gait_floor_face *pick_floor(const gait_survey *survey, uint64_t *random) {
    const gait_floor_face *floors = survey->floors.items;
    if (gait_random(random) < 0.75) {
        return &floors[(uint32_t)(gait_random(random) * survey->floors.count)];
    }
    uint32_t low = 0, high = survey->floors.count - 1;
    const double area = gait_random(random) * floors[high].area_so_far;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (floors[middle].area_so_far < area) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &floors[low];
}

static gait_vec3 point_in(gait_box box, uint64_t *random) {
    const gait_vec3 size = v3_sub(box.max, box.min);
    const double x = gait_random(random), y = gait_random(random), z = gait_random(random);
    return v3_add(box.min, v3(size.x * x, size.y * y, size.z * z));
}

static gait_vec3 point_over_floor(const gait_survey *survey, double radius, uint64_t *random) {
    const gait_floor_face *floor = pick_floor(survey, random);
    const gait_piece *piece = &survey->pieces.items[floor->piece];
    const gait_face face = gait_chunk_face(piece->index->chunk, floor->face);
    const gait_vec3 on_edge = v3_lerp(face.corners[1], face.corners[2], gait_random(random));
    const gait_vec3 point = v3_transformed(v3_lerp(face.corners[0], on_edge, sqrt(gait_random(random))), piece->start);
    double scatter = gait_random(random) < 0.5 ? SCATTER : 0;
    /* On a slope the capsule touches the floor beside its lowest point, which is then up to 0.43 radii higher. */
    return v3_add(point, point_in((gait_box){{-scatter, -scatter, 0.1}, {scatter, scatter, radius}}, random));
}

typedef struct fitting {
    const gait_survey *survey;
    gait_segment spine;
    double radius;
    bool is_blocked;
} fitting;

static void test_piece(void *context, uint32_t index) {
    fitting *job = context;
    const gait_piece *piece = &job->survey->pieces.items[index];
    const gait_segment spine = {gait_into_piece(piece->start, job->spine.from),
                                gait_into_piece(piece->start, job->spine.to)};
    job->is_blocked |=
        gait_piece_clearance(piece, spine, job->radius, 0).owner || gait_piece_solid_at(piece, spine.from, 0);
}

bool gait_survey_pick_spot(const gait_survey *survey, double radius, double half_height, uint64_t *random,
                           gait_vec3 *feet) {
    if (!survey || !random || !feet || !(radius > 0 && radius <= half_height && half_height <= GAIT_FARTHEST_PLACE)) {
        return false;
    }
    for (int i = survey->floors.count ? 0 : TRIES_ON_FLOORS; i < TRIES_ON_FLOORS + TRIES_IN_THE_AIR; i++) {
        *feet = i < TRIES_ON_FLOORS
                    ? point_over_floor(survey, radius, random)
                    : point_in(box_grown(gait_level_status(survey->level).bounds, 2 * half_height), random);
        fitting job = {survey, gait_spine(*feet, radius, half_height), radius + GAIT_ALLOWED_DEPTH, false};
        gait_grid_visit(&survey->still_grid, box_grown((gait_box){job.spine.from, job.spine.to}, job.radius),
                        test_piece, &job);
        if (!job.is_blocked) {
            return true;
        }
    }
    return false;
}
