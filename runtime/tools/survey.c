#include "tools/survey.h"

#include "gait/base.h"

static bool index_triangles(const gait_allocator *allocator, gait_piece *piece) {
    for (uint32_t i = 0; i < piece->triangles->count; i++) {
        gait_vec3 corners[3];
        gait_corners_of(&piece->triangles->items[i], corners);
        gait_box box = box_including(box_including((gait_box){corners[0], corners[0]}, corners[1]), corners[2]);
        if (!gait_grid_add(allocator, &piece->triangle_grid, box)) {
            return false;
        }
    }
    return gait_grid_finish(allocator, &piece->triangle_grid);
}

static bool index_hulls(const gait_allocator *allocator, gait_piece *piece) {
    for (uint32_t i = 0; i < piece->chunk->hulls.count; i++) {
        if (!gait_grid_add(allocator, &piece->hull_grid, piece->chunk->hulls.items[i].bounds)) {
            return false;
        }
    }
    return gait_grid_finish(allocator, &piece->hull_grid);
}

gait_survey *gait_survey_create(const gait_allocator *allocator, const gait_level *level, gait_error *error) {
    const uint32_t piece_count = level->posed_count + 1;
    gait_survey *survey = gait_allocate(allocator, 1, sizeof *survey + piece_count * sizeof(gait_piece));
    if (!survey) {
        gait_fail_memory(error);
        return NULL;
    }
    survey->allocator = allocator ? *allocator : (gait_allocator){0};
    survey->level = level;
    bool ok = true;
    for (uint32_t owner = 0; ok && owner <= level->solids.count; owner++) {
        const gait_solid *solid = owner ? &level->solids.items[owner - 1] : NULL;
        if (!solid || (gait_has_pose(solid) && solid->kind == GAIT_SOLID_BLOCKING)) {
            const gait_chunk *chunk = solid ? solid->chunk : level->still;
            gait_piece *piece = &survey->pieces[survey->piece_count++];
            *piece = (gait_piece){level, (gait_owner)owner, chunk, .triangles = &chunk->triangles};
            ok = index_triangles(allocator, piece) && index_hulls(allocator, piece);
        }
    }
    if (!ok) {
        gait_survey_destroy(survey);
        gait_fail_memory(error);
        return NULL;
    }
    return survey;
}

void gait_survey_destroy(gait_survey *survey) {
    if (!survey) {
        return;
    }
    gait_allocator allocator = survey->allocator;
    for (uint32_t i = 0; i < survey->piece_count; i++) {
        gait_grid_free(&allocator, &survey->pieces[i].triangle_grid);
        gait_grid_free(&allocator, &survey->pieces[i].hull_grid);
    }
    gait_free(&allocator, survey);
}

typedef struct search {
    const gait_piece *piece;
    gait_segment segment;
    uint32_t ignored_channels;
    gait_clearance found;
} search;

static bool is_ignored(const search *job, gait_owner owner) {
    return job->ignored_channels && job->ignored_channels >> gait_level_solid(job->piece->level, owner).channel & 1;
}

static void measure_triangle(void *context, uint32_t index) {
    search *job = context;
    const gait_stored_triangle *triangle = &job->piece->triangles->items[index];
    gait_vec3 corners[3];
    gait_corners_of(triangle, corners);
    double distance = gait_segment_distance(job->segment, corners, job->found.distance);
    const gait_owner owner = job->piece->owner ? job->piece->owner : (gait_owner)triangle->owner;
    if (distance < job->found.distance && !is_ignored(job, owner)) {
        job->found = (gait_clearance){distance, owner};
    }
}

gait_clearance gait_piece_clearance(const gait_piece *piece, gait_segment segment, double limit,
                                    uint32_t ignored_channels) {
    search job = {piece, segment, ignored_channels, {limit, 0}};
    gait_box box = box_including((gait_box){segment.from, segment.from}, segment.to);
    gait_grid_visit(&piece->triangle_grid, box_grown(box, limit), measure_triangle, &job);
    return job.found;
}

static void test_hull(void *context, uint32_t index) {
    search *job = context;
    const gait_chunk *chunk = job->piece->chunk;
    const gait_hull *hull = &chunk->hulls.items[index];
    const gait_owner owner = job->piece->owner ? job->piece->owner : hull->owner;
    for (uint32_t i = hull->first_plane; i < hull->first_plane + hull->plane_count; i++) {
        if (v3_dot(chunk->planes.items[i].normal, job->segment.from) > chunk->planes.items[i].offset) {
            return;
        }
    }
    job->found.owner = is_ignored(job, owner) ? job->found.owner : owner;
}

gait_owner gait_piece_solid_at(const gait_piece *piece, gait_vec3 point, uint32_t ignored_channels) {
    search job = {piece, {point, point}, ignored_channels, {0, 0}};
    gait_grid_visit(&piece->hull_grid, (gait_box){point, point}, test_hull, &job);
    return job.found.owner;
}
