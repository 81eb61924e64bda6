#include "scene/candidates.h"
#include "scene/spheres.h"

/* Packs are gathered beyond a query, so that the next queries reuse them. In cm: */
#define SIDE_MARGIN 2.0
#define HEADROOM 45.0 /* for a step up */
#define FOOTROOM 80.0 /* for a floor probe */
#define LONGEST_LEAD                                                                                                   \
    50.0 /* a pack of what stands still reaches ahead by some more moves like this one, up to this far */
#define MOVES_AHEAD 6.0
#define TURNED_LEAD 2.0 /* times that, since a turned pack costs more to gather */

#define SAME_FRAME 1.0 /* cm/s between two frames that count as one */

void gait_collider_free(gait_collider *collider) {
    gait_pack_free(&collider->still, collider->scene->allocator);
    gait_pack_free(&collider->posed, collider->scene->allocator);
}

static bool is_turned_so(const gait_collider *collider, const gait_quat *tilt, gait_vec3 spine) {
    const gait_quat *now = &collider->axes.tilt;
    return collider->is_tilted == (tilt != NULL) &&
           (!tilt || (v3_equals(quat_axis_part(*tilt), quat_axis_part(*now)) && tilt->w == now->w)) &&
           v3_equals(spine, collider->is_lying ? collider->axes.lying.z : GAIT_ZERO);
}

void gait_turn_collider(gait_collider *collider, const gait_quat *tilt, gait_vec3 spine) {
    if (is_turned_so(collider, tilt, spine)) {
        return;
    }
    gait_collider_axes *axes = &collider->axes;
    collider->is_tilted = tilt != NULL;
    collider->is_lying = !v3_is_zero(spine);
    collider->is_turned = collider->is_tilted || collider->is_lying;
    axes->tilt = tilt ? *tilt : GAIT_NO_TURN;
    axes->packed = axes->own = gait_basis_of(axes->tilt);
    if (collider->is_lying) {
        axes->lying = gait_basis_along(spine);
        axes->packed = (gait_basis){gait_out_of(&axes->own, axes->lying.x), gait_out_of(&axes->own, axes->lying.y),
                                    gait_out_of(&axes->own, spine)};
    }
    collider->still.is_complete = collider->posed.is_complete = false;
    collider->unpacked.owner = 0;
}

gait_capsule gait_world_capsule(const gait_collider *collider, gait_vec3 at) {
    gait_capsule capsule = gait_own_capsule(collider, at);
    if (collider->is_tilted) {
        capsule.base = gait_out_of(&collider->axes.own, capsule.base);
        capsule.along = gait_out_of(&collider->axes.own, capsule.along);
    }
    return capsule;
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
    if (filter->is_carried && gait_is_mover(collider->scene, owner) &&
        gait_is_in_motion(collider->scene, gait_solid_of(collider->scene, owner))) {
        return false;
    }
    bool ignores_solids = filter->ignored_channels & ~(1U << GAIT_CHANNEL_PAWN);
    return !ignores_solids || !(filter->ignored_channels >> gait_solid_of(collider->scene, owner)->channel & 1);
}

bool gait_shares_frame(const gait_collider *collider, uint32_t id) {
    const gait_vec3 at = collider->scene->crowd.bodies.items[id - 1].position;
    const gait_vec3 own = gait_surface_velocity(collider->scene, collider->self, at);
    const gait_vec3 other = gait_surface_velocity(collider->scene, -(gait_owner)id, at);
    return !v3_is_zero(own) && v3_distance(own, other) < SAME_FRAME;
}

bool gait_refill_pack(gait_collider *collider, gait_pack *pack, const gait_axis_sweep *sweep) {
    const gait_box bounds = gait_sweep_bounds(sweep);
    const gait_box room = {v3_sub(bounds.min, v3(SIDE_MARGIN, SIDE_MARGIN, FOOTROOM)),
                           v3_add(bounds.max, v3(SIDE_MARGIN, SIDE_MARGIN, HEADROOM))};
    const gait_vec3 usual_lead = v3_clamp_length(v3_scale(v3_flat(sweep->delta), MOVES_AHEAD), LONGEST_LEAD);
    const gait_vec3 lead = collider->is_turned ? v3_scale(usual_lead, TURNED_LEAD) : usual_lead;
    const gait_basis *basis = collider->is_turned ? &collider->axes.packed : NULL;
    if (pack == &collider->still) {
        const gait_scene *scene = collider->scene;
        const gait_box region = box_swept(room, lead);
        const bool is_shared = scene->traits.has_posed_blockers &&
                               gait_watch_over(&collider->watch, scene, gait_unpacked_box(collider, region))->has_any;
        gait_pack_still(pack, scene, region, basis);
        collider->clear_version = is_shared ? 0 : scene->tree.version;
        collider->lone_face = 0;
    } else {
        gait_pack_instances(pack, collider->scene, collider->watch.has_movers ? room : box_swept(room, lead), basis);
    }
    collider->ran_out_of_memory |= !pack->is_complete;
    return pack->is_complete;
}

/* Twice the area between a point and an edge, as seen from above; its sign tells the side. */
static inline double side_of(gait_vec3 from, gait_vec3 to, gait_vec3 point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

bool gait_rests_on_face(gait_collider *collider, uint32_t face, const gait_vec3 *at, const gait_vec3 *normal,
                        gait_vec3 *point) {
    if (face == 0 || collider->is_lying || face > collider->scene->still->triangles.count) {
        return false;
    }
    const gait_triangle *triangle = gait_level_triangle(collider, face - 1);
    const gait_vec3 a = triangle->corner[0], b = triangle->corner[1], c = triangle->corner[2];
    const gait_vec3 center = v3_raised(*at, collider->radius);
    const double distance = v3_dot(*normal, v3_sub(center, a)), gap = distance - collider->radius;
    const gait_vec3 under = *point = v3_add_scaled(center, *normal, -distance);
    const double ab = side_of(a, b, under), bc = side_of(b, c, under), ca = side_of(c, a, under);
    return gait_min(ab * bc, bc * ca) > 0 && gap > GAIT_SKIN - GAIT_GRAZE && gap < GAIT_SKIN + 1e-6;
}

bool gait_touches_face(gait_collider *collider, uint32_t face, gait_vec3 at) {
    return gait_closest_contact(gait_level_triangle(collider, face - 1), gait_packed_axis(collider, at)).distance <
           collider->radius + GAIT_SKIN + 1e-8;
}

typedef struct contact_search {
    gait_collider *collider;
    gait_axis axis;
    double radius;
    gait_contact_visitor *visit;
    void *context;
} contact_search;

static void visit_if_near(const contact_search *job, const gait_triangle *triangle) {
    gait_contact contact = gait_closest_contact(triangle, job->axis);
    if (contact.distance >= job->radius || !gait_collider_meets(job->collider, triangle->owner)) {
        return;
    }
    gait_triangle met = *triangle;
    if (met.rounding > 0 && met.owner > 0) { /* a sphere is all face */
        met.normal = v3_is_zero(contact.normal) ? GAIT_UP : contact.normal;
    }
    if (job->collider->is_lying) {
        met.normal = gait_out_of(&job->collider->axes.lying, met.normal);
        contact = gait_contact_out_of(&job->collider->axes.lying, contact);
    }
    job->visit(job->context, &met, &contact);
}

static void visit_rounded(void *context, gait_triangle *shape) {
    const contact_search *job = context;
    gait_pack_triangle(job->collider, shape);
    visit_if_near(job, shape);
}

static void visit_pack(const contact_search *job, gait_pack *pack, const gait_axis_sweep *standing) {
    const bool has_any = gait_time_candidates(job->collider, pack, standing) >= 0;
    for (uint32_t position = 0; has_any && position < pack->count; position++) {
        if (pack->earliest[position] <= GAIT_LATEST) {
            visit_if_near(job, gait_candidate_at(job->collider, pack, position));
        }
    }
}

static void visit_body(void *context, uint32_t id) {
    const contact_search *job = context;
    if (gait_meets_body(job->collider, id)) {
        gait_triangle triangle = gait_body_triangle(&job->collider->scene->crowd, id);
        visit_rounded(context, &triangle);
    }
}

void gait_visit_contacts(gait_collider *collider, gait_vec3 at, double gap, gait_contact_visitor *visit,
                         void *context) {
    contact_search job = {collider, gait_packed_axis(collider, at), collider->radius + gap, visit, context};
    const gait_axis_sweep standing = {.axis = job.axis, .radius = job.radius + GAIT_GRAZE};
    visit_pack(&job, &collider->still, &standing);
    gait_pack *posed = gait_posed_pack(collider, &standing);
    if (posed) {
        visit_pack(&job, posed, &standing);
    }
    const gait_box bounds = gait_unpacked_box(collider, gait_sweep_bounds(&standing));
    if (posed && collider->scene->traits.has_spheres) {
        gait_visit_spheres(collider->scene, bounds, visit_rounded, &job);
    }
    if (gait_meets_others(collider)) {
        gait_crowd_visit(&collider->scene->crowd, &bounds, (uint32_t)-collider->self, visit_body, &job);
    }
}
