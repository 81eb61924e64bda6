#include "collision/geometry.h"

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

static void to_grid(gait_vec3 point, double outward, int32_t grid[4]) {
    grid[0] = (int32_t)gait_clamp(point.x * GAIT_GRID + outward, INT32_MIN, INT32_MAX);
    grid[1] = (int32_t)gait_clamp(point.y * GAIT_GRID + outward, INT32_MIN, INT32_MAX);
    grid[2] = (int32_t)gait_clamp(point.z * GAIT_GRID + outward, INT32_MIN, INT32_MAX);
    grid[3] = outward < 0 ? INT32_MIN : INT32_MAX;
}

gait_region gait_region_of(gait_box box) {
    gait_region region = {.box = gait_round_outward(box)};
    to_grid(box.min, -1, region.low);
    to_grid(box.max, 1, region.high);
    return region;
}
