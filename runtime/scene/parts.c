/* The named parts of a solid. A name is looked up only when it is asked for, so sweeps carry nothing for it. */
#include <string.h>

#include "gait/base.h"
#include "geometry/triangle.h"

/* cm. A hit lies on its part; an anchor may have been moved off it. */
static const double REACHES[] = {1, 16, 256};

static bool holds_its_triangles(const gait_solid *solid) {
    return solid->kind != GAIT_SOLID_BLOCKING || solid->mover >= 0;
}

bool gait_level_name_part(gait_level *level, const char *name, gait_error *error) {
    gait_solid *solid = &level->solids.items[level->solids.count - 1];
    const char *last = solid->parts.count ? solid->parts.items[solid->parts.count - 1].name : NULL;
    if (solid->name || strcmp(name, last ? last : "") == 0) {
        return true;
    }
    const gait_part part = {*name ? gait_copy_text(&level->allocator, name) : NULL,
                            holds_its_triangles(solid) ? solid->triangles.count : level->triangles.count};
    if ((*name && !part.name) || !GAIT_PUSH(&level->allocator, solid->parts, part)) {
        gait_free(&level->allocator, part.name);
        return gait_fail_memory(error);
    }
    level->has_parts = true;
    return true;
}

typedef struct nearest_search {
    const gait_stored_triangle *triangles;
    const uint32_t *added_as;
    gait_owner owner;
    gait_vec3 point;
    double distance;
    int64_t nearest; /* as added, or -1 */
} nearest_search;

/* In a tie the one that was added last wins, as the later solid does in a trace. */
static void search_leaf(void *context, uint32_t first, uint32_t count) {
    nearest_search *search = context;
    for (uint32_t i = first; i < first + count; i++) {
        if (search->triangles[i].owner != search->owner) {
            continue;
        }
        const gait_triangle triangle = gait_unpack_triangle(&search->triangles[i], i);
        const double distance = gait_closest_contact(&triangle, (gait_axis){search->point, 0}).distance;
        const bool is_tie = fabs(distance - search->distance) < 1e-6;
        if (is_tie ? search->added_as[i] > search->nearest : distance < search->distance) {
            search->distance = distance;
            search->nearest = search->added_as[i];
        }
    }
}

static const char *name_of_triangle(const gait_solid *solid, int64_t triangle) {
    uint32_t first = 0;
    for (uint32_t end = solid->parts.count; first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        const bool has_begun = solid->parts.items[middle].first <= triangle;
        first = has_begun ? middle + 1 : first;
        end = has_begun ? end : middle;
    }
    return first > 0 ? solid->parts.items[first - 1].name : NULL;
}

const char *gait_name_at(const gait_level *level, gait_owner owner, gait_vec3 point) {
    const gait_solid *solid = gait_solid_of(level, owner);
    if (!solid || solid->parts.count == 0) {
        return solid ? solid->name : NULL;
    }
    const bool is_own = holds_its_triangles(solid);
    nearest_search search = {is_own ? solid->triangles.items : level->triangles.items,
                             is_own ? solid->added_as : level->added_as, owner, point, .nearest = -1};
    for (size_t i = 0; i < GAIT_COUNT_OF(REACHES) && search.nearest < 0; i++) {
        search.distance = REACHES[i];
        const gait_float_box around = gait_round_outward(box_grown((gait_box){point, point}, REACHES[i]));
        level->kernels->visit_box(is_own ? &solid->tree : &level->tree, around, search_leaf, &search);
    }
    return name_of_triangle(solid, search.nearest);
}
