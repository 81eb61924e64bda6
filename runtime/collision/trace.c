#include "collision/collider.h"

typedef struct ray {
    const gait_collider *collider;
    const gait_stored_triangle *source;
    gait_vec3 from, delta; /* in the source's frame */
    const gait_pose *pose; /* of that frame, or NULL */
    gait_hit *hit;
} ray;

static void trace_leaf(void *context, uint32_t first, uint32_t count) {
    ray *job = context;
    const gait_box bounds = box_grown(box_swept((gait_box){job->from, job->from}, job->delta), 1 / GAIT_GRID);
    for (uint32_t i = first; i < first + count; i++) {
        if (!box_overlaps(gait_stored_bounds(&job->source[i]), bounds)) {
            continue;
        }
        gait_triangle triangle = gait_unpack_triangle(&job->source[i], i);
        double fraction = job->hit->fraction;
        if (!gait_ray_triangle(&triangle, job->from, job->delta, &fraction) ||
            !gait_collider_meets(job->collider, triangle.owner)) {
            continue;
        }
        bool from_behind = v3_dot(triangle.normal, job->delta) > 0;
        if (fraction < job->hit->fraction || !job->hit->owner || !from_behind) {
            const gait_vec3 normal = from_behind ? v3_negate(triangle.normal) : triangle.normal;
            job->hit->normal = job->pose ? gait_pose_turn(job->pose, normal) : normal;
            job->hit->fraction = fraction;
            job->hit->owner = triangle.owner;
        }
    }
}

bool gait_trace(const gait_collider *collider, gait_vec3 from, gait_vec3 delta, gait_hit *hit) {
    const gait_scene *scene = collider->scene;
    const gait_level *level = scene->level;
    *hit = (gait_hit){.fraction = 1};
    ray job = {collider, level->triangles.items, from, delta, NULL, hit};
    gait_bvh_visit_ray(&level->tree, from, delta, &hit->fraction, trace_leaf, &job);
    gait_box bounds = box_swept((gait_box){from, from}, delta);
    for (uint32_t i = 0; i < level->movers.count; i++) {
        if (box_overlaps(scene->movers[i].bounds, bounds)) {
            const gait_solid *solid = gait_solid_of(level, level->movers.items[i]);
            const gait_pose *pose = &scene->movers[i].now;
            job.source = solid->triangles.items;
            job.from = gait_pose_undo(pose, from);
            job.delta = gait_pose_unturn(pose, delta);
            job.pose = pose;
            gait_bvh_visit_ray(&solid->tree, job.from, job.delta, &hit->fraction, trace_leaf, &job);
        }
    }
    hit->point = v3_add_scaled(from, delta, hit->fraction);
    hit->surface_normal = hit->normal;
    return hit->owner != 0;
}
