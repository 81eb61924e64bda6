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
