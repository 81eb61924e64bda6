#include "collision/collider.h"

#include "collision/lanes.h"

#define LONGEST_PIECE 128.0 /* cm; longer sweeps are split, which keeps packs small */

/* Packs are gathered beyond a query, so that the next queries reuse them. In cm: */
#define SIDE_MARGIN 10.0
#define HEADROOM 45.0     /* for a step up */
#define FOOTROOM 80.0     /* for a floor probe */
#define LONGEST_LEAD 50.0 /* the level's pack reaches ahead by some more moves like this one, up to this far */
#define MOVES_AHEAD 6.0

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

static gait_box with_room(gait_box box) {
    return (gait_box){v3_sub(box.min, v3(SIDE_MARGIN, SIDE_MARGIN, FOOTROOM)),
                      v3_add(box.max, v3(SIDE_MARGIN, SIDE_MARGIN, HEADROOM))};
}

/* Makes the packs cover the box of a move. Returns how many of them matter: the still one, or both; none without
 * memory. */
static inline int cover(gait_collider *collider, gait_box box, gait_vec3 move) {
    const gait_scene *scene = collider->scene;
    if (!collider->still.is_complete || !box_contains(collider->still.region, box)) {
        const gait_vec3 lead = v3_clamp_length(v3_scale(v3_flat(move), MOVES_AHEAD), LONGEST_LEAD);
        gait_pack_still(&collider->still, scene, box_swept(with_room(box), lead));
    }
    bool meets_others = scene->crowd.blocking_count > 1 && gait_collider_meets(collider, INT32_MIN);
    bool has_moving = scene->level->movers.count > 0 || meets_others;
    if (has_moving && (!collider->moving.is_complete || collider->moving_version != scene->version ||
                       !box_contains(collider->moving.region, box))) {
        gait_pack_moving(&collider->moving, scene, with_room(box), collider->self);
        collider->moving_version = scene->version;
    }
    if (!collider->still.is_complete || (has_moving && !collider->moving.is_complete)) {
        collider->ran_out_of_memory = true;
        return 0;
    }
    return has_moving && collider->moving.count > 0 ? 2 : 1;
}

/* Valid until the next call. */
static inline const gait_triangle *triangle_at(gait_collider *collider, const gait_pack *pack, uint32_t position) {
    if (pack->triangles) {
        return &pack->triangles[position];
    }
    const uint32_t index = pack->indices[position];
    if (collider->unpacked.index != index || !collider->unpacked.owner) {
        collider->unpacked = gait_unpack_triangle(&collider->scene->level->triangles.items[index], index);
    }
    return &collider->unpacked;
}

/* Fills `pack->earliest` and returns the position of the least, or -1 if no triangle can block the sweep. */
static inline int32_t time_triangles(const gait_collider *collider, const gait_pack *pack, const gait_axis *axis,
                                     const gait_vec3 *delta, double radius) {
    const gait_vec3 base = v3_sub(axis->base, pack->origin);
    const float *floor = collider->floor_normal;
    const gait_sweep_query query = {.base = {(float)base.x, (float)base.y, (float)base.z},
                                    .axis_length = (float)axis->length,
                                    .delta = {(float)delta->x, (float)delta->y, (float)delta->z},
                                    .floor_normal = {floor[0], floor[1], floor[2]},
                                    .touch_radius = (float)(radius + pack->slack),
                                    .block_radius = (float)(radius + pack->slack - GAIT_GRAZE)};
    return collider->scene->level->kernels->time_triangles(pack->blocks, (pack->count + GAIT_BLOCK - 1) / GAIT_BLOCK,
                                                           &query, pack->earliest);
}

typedef struct sweep {
    gait_axis axis;
    gait_vec3 delta;
    double length, radius;
    float latest; /* a triangle that is not touched by this fraction cannot be the hit */
    bool has_hit;
    uint32_t best_index;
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

static bool comes_first(const gait_triangle *triangle, const sweep *job) {
    return triangle->owner != job->hit->owner ? triangle->owner < job->hit->owner : triangle->index < job->best_index;
}

static void record(sweep *job, const gait_triangle *triangle, const gait_impact *impact, bool is_still) {
    gait_hit hit = {
        impact->contact.point, impact->contact.normal, surface_normal(triangle, impact->contact.normal, job->delta),
        impact->fraction,      triangle->owner,        0};
    const bool is_on_face = gait_hit_is_on_face(&hit);
    hit.face = is_on_face && is_still ? triangle->index + 1U : 0;
    double opposition = 0.5 - 0.5 * v3_dot(hit.surface_normal, job->delta) / job->length;
    double rank = impact->fraction * job->length - TIE * (opposition + is_on_face);
    job->first_fraction = gait_min(job->first_fraction, impact->fraction);
    if (!job->has_hit || rank < job->best_rank || (rank == job->best_rank && comes_first(triangle, job))) {
        job->has_hit = true;
        job->best_index = triangle->index;
        job->best_rank = rank;
        job->latest = (float)gait_min((rank + 3 * TIE) / job->length + 1e-6, GAIT_LATEST); /* never rounded down */
        *job->hit = hit;
    }
}

static void sweep_triangle(gait_collider *collider, const gait_pack *pack, uint32_t position, sweep *job) {
    const gait_triangle *triangle = triangle_at(collider, pack, position);
    if (!gait_collider_meets(collider, triangle->owner)) {
        return;
    }
    gait_impact impact;
    double start_distance;
    if (gait_sweep_triangle(triangle, job->axis, job->delta, job->radius, &impact, &start_distance)) {
        record(job, triangle, &impact, pack == &collider->still);
    }
    collider->found_overlap |= pack == &collider->still && start_distance < job->radius - GAIT_SKIN / 2;
}

/* The likeliest triangle goes first, and its hit usually rules out all the others. */
static void sweep_pack(gait_collider *collider, const gait_pack *pack, sweep *job) {
    const int32_t likeliest = time_triangles(collider, pack, &job->axis, &job->delta, job->radius);
    if (likeliest < 0 || pack->earliest[likeliest] > job->latest) {
        return;
    }
    sweep_triangle(collider, pack, (uint32_t)likeliest, job);
    for (uint32_t first = 0; first < pack->count; first += LANES) {
        unsigned bits = mask_bits(load(&pack->earliest[first]) <= splat(job->latest));
        bits &= ~((unsigned)((uint32_t)likeliest - first < LANES) << (uint32_t)likeliest % LANES);
        for (; bits; bits &= bits - 1) {
            const uint32_t position = first + (uint32_t)__builtin_ctz(bits);
            if (pack->earliest[position] <= job->latest) {
                sweep_triangle(collider, pack, position, job);
            }
        }
    }
}

static void remember_floor(gait_collider *collider, gait_vec3 normal) {
    if (normal.z > 0.5) {
        collider->floor_normal[0] = (float)normal.x;
        collider->floor_normal[1] = (float)normal.y;
        collider->floor_normal[2] = (float)normal.z;
    }
}

static bool sweep_piece(gait_collider *collider, gait_vec3 from, gait_vec3 delta, double length, gait_hit *hit) {
    gait_box box = box_swept(gait_capsule_box(from, collider->radius, collider->half_height), delta);
    int pack_count = cover(collider, box_grown(box, GAIT_SKIN), delta);
    if (pack_count == 0) {
        gait_vec3 back = v3_scale(delta, -1 / length);
        *hit = (gait_hit){.point = from, .normal = back, .surface_normal = back};
        return true;
    }
    sweep job = {.axis = gait_capsule_axis(from, collider->radius, collider->half_height),
                 .delta = delta,
                 .length = length,
                 .radius = collider->radius + GAIT_SKIN,
                 .latest = GAIT_LATEST,
                 .first_fraction = 1,
                 .hit = hit};
    sweep_pack(collider, &collider->still, &job);
    if (pack_count == 2) {
        sweep_pack(collider, &collider->moving, &job);
    }
    hit->fraction = job.first_fraction;
    if (job.has_hit) {
        remember_floor(collider, hit->normal);
    }
    return job.has_hit;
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

/* Twice the area between a point and an edge, as seen from above; its sign tells the side. */
static inline double side_of(gait_vec3 from, gait_vec3 to, gait_vec3 point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

bool gait_rests_on_face(const gait_collider *collider, uint32_t face, gait_vec3 at, gait_vec3 normal, gait_hit *hit) {
    const gait_level *level = collider->scene->level;
    if (face == 0 || face > level->triangles.count) {
        return false;
    }
    const gait_stored_triangle *stored = &level->triangles.items[face - 1];
    const gait_vec3 a = gait_stored_corner(stored, 0), b = gait_stored_corner(stored, 1),
                    c = gait_stored_corner(stored, 2);
    const gait_vec3 center = v3_raised(at, collider->radius);
    const double distance = v3_dot(normal, v3_sub(center, a)), gap = distance - collider->radius;
    const gait_vec3 point = v3_add_scaled(center, normal, -distance);
    const double ab = side_of(a, b, point), bc = side_of(b, c, point), ca = side_of(c, a, point);
    *hit = (gait_hit){point, normal, normal, 0, (gait_owner)stored->owner, face};
    /* Where two solids are flush a sweep reports the earlier, and a mover must get its chance to carry the capsule. */
    const bool may_yield = level->movers.count > 0 && level->movers.items[0] < hit->owner;
    return (ab * bc > 0) & (bc * ca > 0) & (gap > GAIT_SKIN - GAIT_GRAZE) & (gap < GAIT_SKIN + 1e-6) & !may_yield;
}

void gait_visit_contacts(gait_collider *collider, gait_vec3 at, double gap, gait_contact_visitor *visit,
                         void *context) {
    gait_axis axis = gait_capsule_axis(at, collider->radius, collider->half_height);
    double radius = collider->radius + gap;
    int pack_count =
        cover(collider, box_grown(gait_capsule_box(at, collider->radius, collider->half_height), gap), GAIT_ZERO);
    for (int i = 0; i < pack_count; i++) {
        const gait_pack *pack = i == 0 ? &collider->still : &collider->moving;
        const bool has_any = time_triangles(collider, pack, &axis, &GAIT_ZERO, radius + GAIT_GRAZE) >= 0;
        for (uint32_t position = 0; has_any && position < pack->count; position++) {
            if (pack->earliest[position] > GAIT_LATEST) {
                continue;
            }
            const gait_triangle *triangle = triangle_at(collider, pack, position);
            gait_contact contact = gait_closest_contact(triangle, axis);
            if (contact.distance < radius && gait_collider_meets(collider, triangle->owner)) {
                visit(context, triangle, &contact);
            }
        }
    }
}
