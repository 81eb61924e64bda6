#include "scene/collider.h"
#include "scene/movers.h"

#define SHORT_RAY 200.0 /* cm */

enum { MOST_LISTED = 32 };

typedef struct ray {
    const gait_collider *collider;
    const gait_stored_triangle *source;
    gait_vec3 from, delta; /* in the source's frame */
    const gait_pose *pose; /* of that frame, or NULL */
    gait_hit *hit;
    bool is_from_behind; /* of that hit */
} ray;

static void trace_triangle(ray *job, uint32_t index) {
    const gait_triangle triangle = gait_unpack_triangle(&job->source[index], index);
    double fraction = job->hit->fraction;
    if (!gait_ray_triangle(&triangle, job->from, job->delta, &fraction) ||
        !gait_collider_meets(job->collider, triangle.owner)) {
        return;
    }
    bool from_behind = v3_dot(triangle.normal, job->delta) > 0;
    /* In a tie a front wins over a back, and then the solid that is listed later. */
    const bool wins_tie = from_behind != job->is_from_behind ? !from_behind : triangle.owner >= job->hit->owner;
    if (fraction < job->hit->fraction || !job->hit->owner || wins_tie) {
        job->is_from_behind = from_behind;
        const gait_vec3 normal = from_behind ? v3_negate(triangle.normal) : triangle.normal;
        job->hit->normal = job->pose ? gait_pose_turn(job->pose, normal) : normal;
        job->hit->fraction = fraction;
        job->hit->owner = triangle.owner;
    }
}

static gait_box bounds_of(const ray *job) {
    return box_grown(box_swept((gait_box){job->from, job->from}, job->delta), 1 / GAIT_GRID);
}

static void trace_leaf(void *context, uint32_t first, uint32_t count) {
    ray *job = context;
    const gait_box bounds = bounds_of(job);
    for (uint32_t i = first; i < first + count; i++) {
        if (box_overlaps(gait_stored_bounds(&job->source[i]), bounds)) {
            trace_triangle(job, i);
        }
    }
}

/* The bounds of a short ray hold few triangles, and listing those is quicker than following the ray through the tree.
 */
static void trace_tree(ray *job, const gait_bvh *tree) {
    uint32_t indices[MOST_LISTED], count = MOST_LISTED;
    if (v3_length_squared(job->delta) <= SHORT_RAY * SHORT_RAY) {
        const gait_region region = gait_region_of(bounds_of(job));
        count = job->collider->scene->level->kernels->list_triangles(tree, job->source, &region, indices, MOST_LISTED);
    }
    if (count >= MOST_LISTED) {
        gait_bvh_visit_ray(tree, job->from, job->delta, &job->hit->fraction, trace_leaf, job);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        trace_triangle(job, indices[i]);
    }
}

bool gait_trace(const gait_collider *collider, gait_vec3 from, gait_vec3 delta, gait_hit *hit) {
    const gait_scene *scene = collider->scene;
    const gait_level *level = scene->level;
    *hit = (gait_hit){.fraction = 1};
    ray job = {collider, level->triangles.items, from, delta, NULL, hit, false};
    trace_tree(&job, &level->tree);
    gait_mover_search search;
    gait_search_blocking_movers(&search, scene, box_swept((gait_box){from, from}, delta));
    for (const gait_mover *mover; (mover = gait_next_mover(&search));) {
        const gait_solid *solid = gait_solid_of(level, mover->owner);
        job.source = solid->triangles.items;
        job.from = gait_pose_undo(&mover->now, from);
        job.delta = gait_pose_unturn(&mover->now, delta);
        job.pose = &mover->now;
        trace_tree(&job, &solid->tree);
    }
    hit->point = v3_add_scaled(from, delta, hit->fraction);
    hit->surface_normal = hit->normal;
    return hit->owner != 0;
}
