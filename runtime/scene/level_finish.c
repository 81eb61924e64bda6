/* Builds the trees of a level whose geometry is all there. */
#include "gait/base.h"
#include "scene/geometry.h"

/* Unless `added_as` is NULL, it gets the place that each triangle had before. */
static bool index_triangles(const gait_allocator *allocator, gait_stored_triangles *triangles, gait_bvh *tree,
                            uint32_t **added_as) {
    uint32_t count = triangles->count;
    if (count == 0) {
        return true;
    }
    gait_bvh_item *items = gait_resize(allocator, NULL, count * sizeof *items);
    gait_stored_triangle *ordered = gait_resize(allocator, NULL, count * sizeof *ordered);
    for (uint32_t i = 0; items && i < count; i++) {
        items[i] = (gait_bvh_item){gait_round_outward(gait_stored_bounds(&triangles->items[i])), i};
    }
    if (added_as) {
        *added_as = gait_resize(allocator, *added_as, count * sizeof **added_as);
    }
    bool ok = items && ordered && (!added_as || *added_as) && gait_bvh_build(allocator, tree, items, count);
    for (uint32_t i = 0; ok && i < count; i++) {
        ordered[i] = triangles->items[items[i].index];
        if (added_as) {
            (*added_as)[i] = items[i].index;
        }
    }
    gait_free(allocator, items);
    gait_free(allocator, ok ? triangles->items : ordered);
    if (ok) {
        *triangles = (gait_stored_triangles){ordered, count, count};
    }
    return ok;
}

typedef GAIT_ARRAY(gait_bvh_item) item_list;

static bool list_if(bool wanted, const gait_allocator *allocator, item_list *list, gait_box bounds, uint32_t index) {
    bool is_empty = bounds.min.x > bounds.max.x;
    return !wanted || is_empty || GAIT_PUSH(allocator, *list, (gait_bvh_item){gait_round_outward(bounds), index});
}

static bool index_list(const gait_allocator *allocator, item_list *list, gait_index_tree *tree) {
    if (!gait_bvh_build(allocator, &tree->tree, list->items, list->count) ||
        !GAIT_RESERVE(allocator, tree->indices, list->count)) {
        return false;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        tree->indices.items[tree->indices.count++] = list->items[i].index;
    }
    return true;
}

static bool index_solids(gait_level *level) {
    const gait_allocator *allocator = &level->allocator;
    item_list hulls = {0}, volumes = {0}, tagged = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < level->solids.count; i++) {
        gait_solid *solid = &level->solids.items[i];
        if (!solid->motion.has_pivot) {
            solid->motion.pivot = box_center(solid->bounds);
        }
        const bool is_volume = solid->kind == GAIT_SOLID_WATER || solid->kind == GAIT_SOLID_TRIGGER;
        level->has_volumes |= is_volume;
        level->has_water |= solid->kind == GAIT_SOLID_WATER;
        level->has_moving_water |= solid->kind == GAIT_SOLID_WATER && solid->mover >= 0;
        level->has_motion |= solid->mover >= 0;
        level->has_tags |= solid->tags.count > 0;
        level->last_blocking = solid->kind == GAIT_SOLID_BLOCKING ? (gait_owner)i + 1 : level->last_blocking;
        ok =
            index_triangles(allocator, &solid->triangles, &solid->tree, solid->parts.count ? &solid->added_as : NULL) &&
            list_if(is_volume && solid->mover < 0, allocator, &volumes, solid->bounds, i + 1) &&
            list_if(solid->tags.count > 0 && solid->mover < 0, allocator, &tagged, solid->bounds, i + 1);
    }
    for (uint32_t i = 0; i < level->moving_volumes.count; i++) {
        level->solids.items[level->moving_volumes.items[i] - 1].mover = (int32_t)(level->movers.count + i);
    }
    for (uint32_t i = 0; ok && i < level->hulls.count; i++) {
        const gait_solid *solid = gait_solid_of(level, level->hulls.items[i].owner);
        bool is_still = solid->kind == GAIT_SOLID_BLOCKING && solid->mover < 0;
        ok = list_if(is_still, allocator, &hulls, level->hulls.items[i].bounds, i);
    }
    ok = ok && index_list(allocator, &hulls, &level->still_hulls) && index_list(allocator, &volumes, &level->volumes) &&
         index_list(allocator, &tagged, &level->tagged);
    gait_free(allocator, hulls.items);
    gait_free(allocator, volumes.items);
    gait_free(allocator, tagged.items);
    return ok;
}

static double lowest_point(const gait_level *level) {
    double lowest = level->bounds.min.z;
    for (uint32_t i = 0; i < level->movers.count; i++) {
        const gait_solid *solid = gait_solid_of(level, level->movers.items[i]);
        for (uint32_t key = 0; key < solid->motion.key_count; key++) {
            lowest = gait_min(lowest, solid->bounds.min.z + solid->motion.keys[key].offset.z);
        }
    }
    return lowest;
}

bool gait_level_finish(gait_level *level, gait_error *error) {
    if (level->finished) {
        return true;
    }
    if (!index_triangles(&level->allocator, &level->triangles, &level->tree,
                         level->has_parts ? &level->added_as : NULL) ||
        !index_solids(level)) {
        return gait_fail_memory(error);
    }
    if (level->bounds.min.x > level->bounds.max.x) {
        level->bounds = (gait_box){0};
    }
    if (!level->has_kill_z) {
        level->kill_z = lowest_point(level) - GAIT_KILL_DEPTH;
    }
    level->finished = true;
    return true;
}
