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

static bool share_out_hulls(gait_survey *survey) {
    const gait_level *level = survey->level;
    for (uint32_t i = 0; i < level->hulls.count; i++) {
        const gait_solid *solid = gait_solid_of(level, level->hulls.items[i].owner);
        if (solid->kind != GAIT_SOLID_BLOCKING) {
            continue;
        }
        gait_piece *piece = &survey->pieces[solid->mover + 1];
        if (!(GAIT_PUSH(&survey->allocator, piece->hulls, i) &&
              gait_grid_add(&survey->allocator, &piece->hull_grid, level->hulls.items[i].bounds))) {
            return false;
        }
    }
    return true;
}

gait_survey *gait_survey_create(const gait_allocator *allocator, const gait_level *level, gait_error *error) {
    const uint32_t piece_count = level->movers.count + 1;
    gait_survey *survey = gait_allocate(allocator, 1, sizeof *survey + piece_count * sizeof(gait_piece));
    if (!survey) {
        gait_fail_memory(error);
        return NULL;
    }
    survey->allocator = allocator ? *allocator : (gait_allocator){0};
    survey->level = level;
    survey->piece_count = piece_count;
    bool ok = share_out_hulls(survey);
    for (uint32_t i = 0; ok && i < piece_count; i++) {
        gait_piece *piece = &survey->pieces[i];
        piece->level = level;
        piece->triangles = i == 0 ? &level->triangles : &gait_solid_of(level, level->movers.items[i - 1])->triangles;
        ok = index_triangles(allocator, piece) && gait_grid_finish(allocator, &piece->hull_grid);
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
        gait_free(&allocator, survey->pieces[i].hulls.items);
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
    return job->ignored_channels && job->ignored_channels >> gait_solid_of(job->piece->level, owner)->channel & 1;
}

static void measure_triangle(void *context, uint32_t index) {
    search *job = context;
    const gait_stored_triangle *triangle = &job->piece->triangles->items[index];
    gait_vec3 corners[3];
    gait_corners_of(triangle, corners);
    double distance = gait_segment_distance(job->segment, corners, job->found.distance);
    if (distance < job->found.distance && !is_ignored(job, (gait_owner)triangle->owner)) {
        job->found = (gait_clearance){distance, (gait_owner)triangle->owner};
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
    const gait_level *level = job->piece->level;
    const gait_hull *hull = &level->hulls.items[job->piece->hulls.items[index]];
    for (uint32_t i = hull->first_plane; i < hull->first_plane + hull->plane_count; i++) {
        if (v3_dot(level->planes.items[i].normal, job->segment.from) > level->planes.items[i].offset) {
            return;
        }
    }
    job->found.owner = is_ignored(job, hull->owner) ? job->found.owner : hull->owner;
}

gait_owner gait_piece_solid_at(const gait_piece *piece, gait_vec3 point, uint32_t ignored_channels) {
    search job = {piece, {point, point}, ignored_channels, {0, 0}};
    gait_grid_visit(&piece->hull_grid, (gait_box){point, point}, test_hull, &job);
    return job.found.owner;
}
