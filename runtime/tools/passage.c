/* A tick's path may bend round a corner or over a step, so a blocked straight line proves nothing. The proof is a flood
 * fill, on a lattice, of everywhere that a path of the allowed length could go. It uses a capsule that is thinner by
 * half a cell's diagonal: the lattice points nearest to any true path are then all open, so there is no false alarm,
 * and yet the capsule is too thick to hop a surface between two points. */
#include "tools/passage.h"

#define SPACING 0.5         /* of the radius */
#define HALF_DIAGONAL 0.867 /* of the spacing */
#define LONGEST_TRIP 100.0  /* radii */

typedef struct node {
    int16_t x, y, z; /* in spacings from the trip's end */
} node;

typedef struct flood {
    const gait_piece *piece;
    const gait_trip *trip;
    double spacing, slack;
    int reach; /* no coordinate of a node within the trip's length is larger */
    uint8_t *seen;
    GAIT_ARRAY(node) pending;
} flood;

static double thinned_radius(const gait_trip *trip) {
    return trip->radius * (1 - SPACING * HALF_DIAGONAL) - 0.1;
}

/* Follows points along the spine that are at most a radius apart. */
static int32_t met_on_straight_path(const gait_piece *piece, const gait_trip *trip) {
    const double length = 2 * (trip->half_height - trip->radius);
    const int gaps = (int)(length / trip->radius) + 1;
    int32_t met = 0;
    for (int i = 0; i <= gaps && !met; i++) {
        double height = trip->radius + length * i / gaps;
        gait_segment path = {v3_add_scaled(trip->from, trip->up, height), v3_add_scaled(trip->to, trip->up, height)};
        met = gait_piece_clearance(piece, path, thinned_radius(trip), trip->ignored_channels).owner;
    }
    return met;
}

static gait_vec3 position_of(const flood *job, node at) {
    return v3_add_scaled(job->trip->to, v3(at.x, at.y, at.z), job->spacing);
}

static bool is_new_and_open(flood *job, node at) {
    const gait_trip *trip = job->trip;
    const gait_vec3 feet = position_of(job, at);
    if (v3_distance(trip->from, feet) + v3_distance(feet, trip->to) > trip->longest + 2 * job->slack) {
        return false;
    }
    const size_t side = 2 * job->reach + 1;
    const size_t bit = ((at.x + job->reach) * side + at.y + job->reach) * side + at.z + job->reach;
    if (job->seen[bit / 8] >> bit % 8 & 1) {
        return false;
    }
    job->seen[bit / 8] |= 1 << bit % 8;
    gait_segment spine = gait_spine_on_trip(trip, feet);
    return !gait_piece_clearance(job->piece, spine, thinned_radius(trip), trip->ignored_channels).owner;
}

/* Floods from the trip's end until it finds its start. Returns false when memory runs out. */
static bool fill(const gait_allocator *allocator, flood *job, bool *has_arrived) {
    static const node NEIGHBORS[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    bool ok = GAIT_PUSH(allocator, job->pending, (node){0, 0, 0});
    while (ok && job->pending.count > 0 && !*has_arrived) {
        const node at = job->pending.items[--job->pending.count];
        *has_arrived = v3_distance(position_of(job, at), job->trip->from) <= job->slack;
        for (size_t i = 0; ok && i < GAIT_COUNT_OF(NEIGHBORS); i++) {
            node next = {at.x + NEIGHBORS[i].x, at.y + NEIGHBORS[i].y, at.z + NEIGHBORS[i].z};
            ok = !is_new_and_open(job, next) || GAIT_PUSH(allocator, job->pending, next);
        }
    }
    return ok;
}

bool gait_find_barrier(const gait_allocator *allocator, const gait_piece *piece, const gait_trip *trip,
                       int32_t *barrier) {
    /* Two clear capsules that overlap this much have no surface between them. */
    bool is_short = v3_distance(trip->from, trip->to) < 1.5 * trip->radius;
    *barrier = is_short || trip->longest > LONGEST_TRIP * trip->radius ? 0 : met_on_straight_path(piece, trip);
    if (!*barrier) {
        return true;
    }
    flood job = {.piece = piece, .trip = trip, .spacing = trip->radius * SPACING};
    job.slack = job.spacing * HALF_DIAGONAL;
    job.reach = (int)(trip->longest / job.spacing) + 3;
    const size_t side = 2 * job.reach + 1;
    job.seen = gait_allocate(allocator, side * side * side / 8 + 1, 1);
    bool has_arrived = false, ok = job.seen && fill(allocator, &job, &has_arrived);
    gait_free(allocator, job.seen);
    gait_free(allocator, job.pending.items);
    *barrier = has_arrived ? 0 : *barrier;
    return ok;
}
