#include "movement/wall.h"

/* The cosine of 15 degrees: how far round an edge a face still counts. So outer bends of 30 degrees are followed. */
#define AROUND_EDGE 0.9659

typedef struct nearest_wall {
    const gait_wall_search *search;
    const gait_scene *scene;
    gait_hit hit;
    double distance, rank;
    uint64_t order;
} nearest_wall;

static void keep_if_nearer(void *context, const gait_triangle *triangle, const gait_contact *contact) {
    nearest_wall *best = context;
    const gait_wall_search *search = best->search;
    double alignment = v3_dot(triangle->normal, contact->normal);
    gait_vec3 normal = alignment < 0 ? v3_negate(triangle->normal) : triangle->normal;
    double facing = v3_dot(normal, search->facing);
    if (fabs(alignment) < AROUND_EDGE || fabs(normal.z) >= GAIT_STEEPEST_WALL_Z || facing < search->least_facing ||
        facing > search->most_facing ||
        (search->refused_tag && gait_solid_has_tag(best->scene, triangle->owner, search->refused_tag))) {
        return;
    }
    double rank = contact->distance - 1e-3 * fabs(alignment); /* of two faces on an edge, the one in front */
    uint64_t order = (uint64_t)triangle->owner << 32 | triangle->index;
    if (rank < best->rank || (rank == best->rank && order < best->order)) {
        best->hit = (gait_hit){contact->point, normal, normal, 0, triangle->owner, 0};
        best->distance = contact->distance;
        best->rank = rank;
        best->order = order;
    }
}

bool gait_find_wall(gait_character *character, const gait_wall_search *search, gait_hit *wall, double *distance) {
    gait_collider *collider = &character->collider;
    nearest_wall best = {.search = search, .scene = character->scene, .rank = HUGE_VAL};
    gait_visit_contacts(collider, character->state->position, search->reach, keep_if_nearer, &best);
    *wall = best.hit;
    *distance = gait_max(0, best.distance - collider->radius);
    if (best.rank == HUGE_VAL) {
        return false;
    }
    /* Something nearer may cover it: another wall, or the solid that this face is buried in. */
    gait_hit cover;
    gait_sweep(collider, character->state->position, v3_scale(wall->normal, -gait_max(*distance - GAIT_SKIN, 0)),
               &cover);
    return *distance * (1 - cover.fraction) < 1 || fabs(cover.normal.z) >= GAIT_STEEPEST_WALL_Z ||
           v3_dot(cover.normal, wall->normal) < AROUND_EDGE || cover.owner == wall->owner;
}
