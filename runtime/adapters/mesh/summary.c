#include "adapters/mesh/summary.h"

#include <string.h>

#include "gait/base.h"
#include "scene/level.h"

enum { MOST_NAMES = 6 };

typedef struct tally {
    size_t triangles;
    uint32_t nodes, name_count;
    const char *names[MOST_NAMES];
    bool has_more_names;
} tally;

static void count_node(tally *sum, const gait_model_node *node, const char *name) {
    sum->triangles += (size_t)(node->shape->indices.count / 3) * gait_copies_of(node);
    sum->nodes++;
    bool is_new = *name;
    for (uint32_t i = 0; is_new && i < sum->name_count; i++) {
        is_new = strcmp(sum->names[i], name) != 0;
    }
    if (is_new && sum->name_count < MOST_NAMES) {
        sum->names[sum->name_count++] = name;
    } else {
        sum->has_more_names |= is_new;
    }
}

/* "24 triangles of skinned meshes, in 2 nodes: Body, Hair". */
static gait_error describe(const tally *sum, gait_node_fate fate) {
    static const char *const REASONS[GAIT_NODE_FATES] = {
        [GAIT_NODE_SOLID] = "",
        [GAIT_NODE_FILTERED] = " that 'only' or 'except' leaves out",
        [GAIT_NODE_NOT_IMPORTED] = " marked -noimp",
        [GAIT_NODE_REPLACED] = " that collision hulls replace",
        [GAIT_NODE_MARKED_NOT_SOLID] = " marked -navmesh or -occonly",
        [GAIT_NODE_SKINNED] = " of skinned meshes",
        [GAIT_NODE_SKY] = " of sky",
        [GAIT_NODE_UNMARKED] = " not marked -col, as others are",
    };
    gait_error text = {""};
    gait_error_append(&text, "%zu triangle%s%s, in %u node%s", sum->triangles, sum->triangles == 1 ? "" : "s",
                      REASONS[fate], sum->nodes, sum->nodes == 1 ? "" : "s");
    for (uint32_t i = 0; i < sum->name_count; i++) {
        gait_error_append(&text, "%s%.40s", i == 0 ? ": " : ", ", sum->names[i]);
    }
    gait_error_append(&text, "%s", sum->has_more_names ? " and more" : "");
    return text;
}

bool gait_summarize_nodes(const gait_model *model, const gait_judged_node *judged, gait_error *error) {
    tally sums[GAIT_NODE_FATES] = {0};
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        if (model->nodes.items[i].shape) {
            count_node(&sums[judged[i].fate], &model->nodes.items[i], judged[i].name);
        }
    }
    gait_error left_out = {""};
    for (gait_node_fate fate = 0; fate < GAIT_NODE_FATES; fate++) {
        if (sums[fate].triangles > 0) {
            const gait_error text = describe(&sums[fate], fate);
            gait_add_note(model->notes, fate == GAIT_NODE_SOLID ? GAIT_NOTE_READ : GAIT_NOTE_LEFT_OUT, "%s",
                          text.message);
            gait_error_append(&left_out, "%s%s", *left_out.message ? "; " : "", text.message);
        }
    }
    if (sums[GAIT_NODE_SOLID].triangles > GAIT_MAX_TRIANGLES) {
        return gait_fail(error, "%s: the file is over the limit of 10 million triangles", model->path);
    }
    return sums[GAIT_NODE_SOLID].triangles > 0 ||
           (*left_out.message
                ? gait_fail(error, "%s: nothing in it is solid: it has only %s", model->path, left_out.message)
                : gait_fail(error, "%s: the file has no triangles; is it cut off, or only lines and points?",
                            model->path));
}

void gait_note_axes(const gait_model *model, const gait_file_placement *told) {
    const gait_vec3 up = model->up;
    const int axis = told->up != GAIT_UP_DEFAULT ? (int)(told->up - GAIT_UP_X) : up.x != 0 ? 0 : up.y != 0 ? 1 : 2;
    const bool is_upside_down = told->up == GAIT_UP_DEFAULT && up.x + up.y + up.z < 0;
    gait_add_note(model->notes, GAIT_NOTE_READ, "its %s%c as up, and its unit as %g cm", is_upside_down ? "-" : "",
                  "XYZ"[axis], told -> scale != 0 ? told -> scale : model -> scale);
}
