#include "adapters/gltf/nodes.h"

#include "adapters/mesh/model.h"
#include "gait/base.h"

typedef struct node_walk {
    gait_gltf *gltf;
    gait_gltf_nodes nodes;
    bool *is_open; /* by index: the walk is inside that node */
} node_walk;

static gait_gltf_node read_node(gait_gltf *gltf, gait_gltf_item item, int32_t parent) {
    double at[3] = {0}, turn[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1}, m[16] = {0};
    gait_gltf_numbers(gltf, item, "translation", 3, at);
    gait_gltf_numbers(gltf, item, "rotation", 4, turn);
    gait_gltf_numbers(gltf, item, "scale", 3, scale);
    gait_gltf_numbers(gltf, item, "matrix", 16, m);
    gait_gltf_node node = {item, parent, .rotation = {turn[0], turn[1], turn[2], turn[3]},
                           .scaling = {scale[0], scale[1], scale[2], 0}};
    if (gait_quad_dot(node.rotation, node.rotation) == 0) {
        node.rotation.w = 1; /* as every viewer shows it */
    }
    node.transform =
        gait_gltf_get(item, "matrix")
            ? (gait_affine){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}}
            : gait_affine_of(v3(at[0], at[1], at[2]), node.rotation, gait_quad_vector(node.scaling));
    return node;
}

static void add_children(node_walk *walk, gait_gltf_item holder, const char *key, int32_t parent, int depth);

/* Some exporters give one node several parents, which glTF forbids. It is listed under each. */
static void add_node(node_walk *walk, gait_gltf_item item, int32_t parent, int depth) {
    gait_gltf *gltf = walk->gltf;
    const gait_allocator in_scratch = gait_arena_allocator(&gltf->scratch);
    if (walk->is_open[item.index]) {
        gait_gltf_fail(gltf, item, "a node is inside itself");
    } else if (depth == GAIT_MAX_NODE_DEPTH) {
        gait_gltf_check(gltf, gait_fail(gltf->error, "%s: nodes are nested past the limit of %d", gltf->path, depth));
    } else if (walk->nodes.count == GAIT_MAX_NODES) {
        gait_gltf_fail_limit(gltf, "1 million nodes");
    } else if (gait_gltf_check(gltf, GAIT_PUSH(&in_scratch, walk->nodes, read_node(gltf, item, parent)) ||
                                         gait_fail_memory(gltf->error))) {
        walk->is_open[item.index] = true;
        add_children(walk, item, "children", (int32_t)walk->nodes.count - 1, depth + 1);
        walk->is_open[item.index] = false;
    }
}

static void add_children(node_walk *walk, gait_gltf_item holder, const char *key, int32_t parent, int depth) {
    const json_t *children = gait_gltf_get(holder, key);
    for (size_t i = 0; i < json_array_size(children) && !walk->gltf->failed; i++) {
        const gait_gltf_item child = gait_gltf_follow(walk->gltf, holder, json_array_get(children, i), "nodes");
        if (child.json) {
            add_node(walk, child, parent, depth);
        }
    }
}

static void add_nodes_with_no_parent(node_walk *walk, uint32_t count) {
    gait_gltf *gltf = walk->gltf;
    bool *is_child = gait_gltf_scratch(gltf, count, sizeof *is_child);
    for (uint32_t index = 0; is_child && index < count; index++) {
        const gait_gltf_item node = gait_gltf_entry(gltf, "nodes", index);
        const json_t *children = gait_gltf_get(node, "children");
        for (size_t i = 0; i < json_array_size(children); i++) {
            const gait_gltf_item child = gait_gltf_follow(gltf, node, json_array_get(children, i), "nodes");
            if (child.json) {
                is_child[child.index] = true;
            }
        }
    }
    for (uint32_t index = 0; is_child && index < count && !gltf->failed; index++) {
        if (!is_child[index]) {
            add_node(walk, gait_gltf_entry(gltf, "nodes", index), GAIT_NO_NODE, 0);
        }
    }
}

gait_gltf_nodes gait_gltf_list_nodes(gait_gltf *gltf) {
    const uint32_t count = gait_gltf_length(gltf, "nodes");
    node_walk walk = {.gltf = gltf, .is_open = gait_gltf_scratch(gltf, count, sizeof(bool))};
    const json_t *chosen = json_object_get(gltf->root, "scene");
    const gait_gltf_item scene =
        chosen ? gait_gltf_follow(gltf, (gait_gltf_item){0}, chosen, "scenes") : gait_gltf_entry(gltf, "scenes", 0);
    if (walk.is_open && scene.json) {
        add_children(&walk, scene, "nodes", GAIT_NO_NODE, 0);
    } else if (walk.is_open) {
        add_nodes_with_no_parent(&walk, count);
    }
    return gltf->failed ? (gait_gltf_nodes){0} : walk.nodes;
}
