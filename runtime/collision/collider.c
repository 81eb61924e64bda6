#include "collision/collider.h"

#define LONGEST_PIECE 128.0 /* cm; longer sweeps are split, which keeps packs small */
#define STILL_MARGIN 40.0   /* cm gathered beyond a query, so that the next ticks reuse the pack */
#define MOVING_MARGIN 12.0  /* enough for one tick */

/* Hits within this many cm of each other count as simultaneous, and the more telling one is reported: a face before an
 * edge, then the face that most opposes the move. So a floor probe finds a step's top, and a walk finds its riser. */
#define TIE 1e-3

void gait_collider_free(gait_collider *collider) {
    gait_pack_free(&collider->still, collider->scene->allocator);
    gait_pack_free(&collider->moving, collider->scene->allocator);
}

bool gait_collider_meets(const gait_collider *collider, gait_owner owner) {
    const gait_filter *filter = &collider->filter;
    if (filter->only) {
        return owner == filter->only;
    }
    if (owner == filter->ignored[0] || owner == filter->ignored[1]) {
        return false;
    }
    if (owner < 0) {
        return !(filter->ignored_channels >> GAIT_CHANNEL_PAWN & 1);
    }
    bool ignores_solids = filter->ignored_channels & ~(1U << GAIT_CHANNEL_PAWN);
    return !ignores_solids || !(filter->ignored_channels >> gait_solid_of(collider->scene->level, owner)->channel & 1);
}

static gait_box with_room(gait_box box, double margin, double floor_probe) {
    box = box_grown(box, margin);
    box.min.z -= floor_probe;
    return box;
}

/* Makes the packs cover the box. Returns how many of them matter: the still one, or both; none without memory. */
static int cover(gait_collider *collider, gait_box box) {
    const gait_scene *scene = collider->scene;
    if (!collider->still.is_complete || !box_contains(collider->still.region, box)) {
        gait_pack_still(&collider->still, scene, with_room(box, STILL_MARGIN, STILL_MARGIN));
    }
    bool meets_others = scene->crowd.blocking_count > 1 && gait_collider_meets(collider, INT32_MIN);
    bool has_moving = scene->level->movers.count > 0 || meets_others;
    if (has_moving && (!collider->moving.is_complete || collider->moving_version != scene->version ||
                       !box_contains(collider->moving.region, box))) {
        gait_pack_moving(&collider->moving, scene, with_room(box, MOVING_MARGIN, STILL_MARGIN), collider->self);
        collider->moving_version = scene->version;
    }
    if (!collider->still.is_complete || (has_moving && !collider->moving.is_complete)) {
        collider->ran_out_of_memory = true;
        return 0;
    }
    return has_moving ? 2 : 1;
}

typedef struct sweep {
    gait_axis axis;
    gait_vec3 delta;
    double length, radius;
    const gait_triangle *best;
    double best_rank; /* cm traveled, less up to two TIEs for how telling the hit is */
    double first_fraction;
    gait_hit *hit;
} sweep;

static gait_vec3 surface_normal(const gait_triangle *triangle, gait_vec3 contact_normal, gait_vec3 delta) {
    if (v3_is_zero(triangle->normal)) {
        return contact_normal;
    }
    double alignment = v3_dot(triangle->normal, contact_normal);
    bool is_on_face = fabs(alignment) > 1 - 1e-10;
    bool flips = is_on_face ? alignment < 0 : !triangle->faces_outward && v3_dot(triangle->normal, delta) > 0;
    return flips ? v3_negate(triangle->normal) : triangle->normal;
}

static bool comes_first(const gait_triangle *a, const gait_triangle *b) {
    return a->owner != b->owner ? a->owner < b->owner : a->index < b->index;
}

static void record(sweep *job, const gait_triangle *triangle, const gait_impact *impact) {
    gait_hit hit = {impact->contact.point, impact->contact.normal,
                    surface_normal(triangle, impact->contact.normal, job->delta), impact->fraction, triangle->owner};
    double opposition = 0.5 - 0.5 * v3_dot(hit.surface_normal, job->delta) / job->length;
    double rank = impact->fraction * job->length - TIE * (opposition + gait_hit_is_on_face(&hit));
    job->first_fraction = gait_min(job->first_fraction, impact->fraction);
    if (!job->best || rank < job->best_rank || (rank == job->best_rank && comes_first(triangle, job->best))) {
        job->best = triangle;
        job->best_rank = rank;
        *job->hit = hit;
    }
}

static gait_candidate take_earliest(gait_candidate *candidates, uint32_t count) {
    uint32_t earliest = 0;
    for (uint32_t i = 1; i < count; i++) {
        earliest = candidates[i].earliest < candidates[earliest].earliest ? i : earliest;
    }
    gait_candidate taken = candidates[earliest];
    candidates[earliest] = candidates[count - 1];
    return taken;
}

static void sweep_pack(gait_collider *collider, const gait_pack *pack, sweep *job) {
    enum { MOST_SORTED = 64 }; /* sorting by selection is quadratic */
    uint32_t count = gait_pack_candidates(pack, collider->scene->level->kernels, job->axis, job->delta, job->radius);
    for (; count > 0; count--) {
        bool is_sorted = count <= MOST_SORTED;
        gait_candidate candidate = is_sorted ? take_earliest(pack->candidates, count) : pack->candidates[count - 1];
        if (job->best && candidate.earliest * job->length > job->best_rank + 3 * TIE) {
            if (is_sorted) {
                return;
            }
            continue;
        }
        const gait_triangle *triangle = &pack->triangles[candidate.index];
        if (!gait_collider_meets(collider, triangle->owner)) {
            continue;
        }
        gait_impact impact;
        double start_distance;
        if (gait_sweep_triangle(triangle, job->axis, job->delta, job->radius, &impact, &start_distance)) {
            record(job, triangle, &impact);
        }
        collider->found_overlap |= pack == &collider->still && start_distance < job->radius - GAIT_SKIN / 2;
    }
}

static bool sweep_piece(gait_collider *collider, gait_vec3 from, gait_vec3 delta, double length, gait_hit *hit) {
    gait_box box = box_swept(gait_capsule_box(from, collider->radius, collider->half_height), delta);
    int pack_count = cover(collider, box_grown(box, GAIT_SKIN));
    if (pack_count == 0) {
        gait_vec3 back = v3_scale(delta, -1 / length);
        *hit = (gait_hit){.point = from, .normal = back, .surface_normal = back};
        return true;
    }
    sweep job = {.axis = gait_capsule_axis(from, collider->radius, collider->half_height),
                 .delta = delta,
                 .length = length,
                 .radius = collider->radius + GAIT_SKIN,
                 .first_fraction = 1,
                 .hit = hit};
    sweep_pack(collider, &collider->still, &job);
    if (pack_count == 2) {
        sweep_pack(collider, &collider->moving, &job);
    }
    hit->fraction = job.first_fraction;
    return job.best != NULL;
}

bool gait_sweep(gait_collider *collider, gait_vec3 from, gait_vec3 delta, gait_hit *hit) {
    double length = v3_length(delta);
    hit->fraction = 1;
    if (length <= LONGEST_PIECE) {
        return length > 1e-9 && sweep_piece(collider, from, delta, length, hit);
    }
    int pieces = (int)gait_min(length / LONGEST_PIECE, 1e5) + 1;
    gait_vec3 piece = v3_scale(delta, 1.0 / pieces);
    for (int i = 0; i < pieces; i++) {
        if (sweep_piece(collider, v3_add_scaled(from, piece, i), piece, length / pieces, hit)) {
            hit->fraction = (i + hit->fraction) / pieces;
            return true;
        }
    }
    return false;
}

void gait_visit_contacts(gait_collider *collider, gait_vec3 at, double gap, gait_contact_visitor *visit,
                         void *context) {
    gait_axis axis = gait_capsule_axis(at, collider->radius, collider->half_height);
    double radius = collider->radius + gap;
    int pack_count = cover(collider, box_grown(gait_capsule_box(at, collider->radius, collider->half_height), gap));
    for (int i = 0; i < pack_count; i++) {
        const gait_pack *pack = i == 0 ? &collider->still : &collider->moving;
        uint32_t count =
            gait_pack_candidates(pack, collider->scene->level->kernels, axis, GAIT_ZERO, radius + GAIT_GRAZE);
        for (uint32_t candidate = 0; candidate < count; candidate++) {
            const gait_triangle *triangle = &pack->triangles[pack->candidates[candidate].index];
            gait_contact contact = gait_closest_contact(triangle, axis);
            if (contact.distance < radius && gait_collider_meets(collider, triangle->owner)) {
                visit(context, triangle, &contact);
            }
        }
    }
}
