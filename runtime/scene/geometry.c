#include "scene/geometry.h"

#include "core/text.h"

bool gait_solid_has_tag(const gait_level *level, gait_owner owner, const char *tag) {
    const gait_solid *solid = gait_solid_of(level, owner);
    for (uint32_t i = 0; solid && i < solid->tags.count; i++) {
        const char *rest = gait_after_prefix(solid->tags.items[i], tag);
        if (rest && (*rest == '\0' || *rest == '.')) {
            return true;
        }
    }
    return false;
}

int gait_find_channel(const gait_level *level, const char *name) {
    for (uint32_t i = 0; i < level->channels.count; i++) {
        if (gait_same_ignoring_case(level->channels.items[i], name)) {
            return (int)i;
        }
    }
    return -1;
}

typedef struct index_visit {
    const uint32_t *indices;
    gait_index_visitor *visit;
    void *context;
} index_visit;

static void visit_leaf(void *context, uint32_t first, uint32_t count) {
    const index_visit *each = context;
    for (uint32_t i = first; i < first + count; i++) {
        each->visit(each->context, each->indices[i]);
    }
}

void gait_visit_indices(const gait_level *level, const gait_index_tree *tree, gait_box box, gait_index_visitor *visit,
                        void *context) {
    index_visit each = {tree->indices.items, visit, context};
    level->kernels->visit_box(&tree->tree, gait_round_outward(box), visit_leaf, &each);
}

static inline int32_t to_grid(double coordinate, double outward) {
    return (int32_t)gait_clamp(coordinate * GAIT_GRID + outward, INT32_MIN, INT32_MAX);
}

/* Rounding to the nearest float is enough, since it keeps the order with the tree's own floats. */
static inline float from_grid(int32_t steps) {
    return (float)steps * (float)(1 / GAIT_GRID);
}

gait_region gait_region_of(gait_box box) {
    const int32_t low[] = {to_grid(box.min.x, -1), to_grid(box.min.y, -1), to_grid(box.min.z, -1)};
    const int32_t high[] = {to_grid(box.max.x, 1), to_grid(box.max.y, 1), to_grid(box.max.z, 1)};
    return (gait_region){{{from_grid(low[0]), from_grid(low[1]), from_grid(low[2])},
                          {from_grid(high[0]), from_grid(high[1]), from_grid(high[2])}},
                         {low[0], low[1], low[2], INT32_MIN},
                         {high[0], high[1], high[2], INT32_MAX}};
}
