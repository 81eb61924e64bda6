#include "adapters/fbx/nodes.h"

#include "gait/base.h"

enum { MAX_NODE_DEPTH = 1024 };

/* A model has one parent, so a later link replaces an earlier one. */
static const gait_fbx_link *link_to_parent(gait_fbx_scene *scene, const gait_fbx_object *model) {
    const gait_fbx_link *found = NULL;
    for (const gait_fbx_link *link = model->parents; link; link = link->next_parent) {
        const bool is_node = gait_fbx_is_a(scene, link->parent, "Model", NULL) || link->parent == &scene->root;
        found = is_node && link->property.length == 0 ? link : found;
    }
    return found;
}

/* An enumeration's value, or `fallback` when it is not one of the first `count`. */
static int read_choice(gait_fbx_scene *scene, const gait_fbx_object *model, const char *name, int count, int fallback) {
    const double choice = gait_fbx_number(scene, model, name, fallback);
    return choice >= 0 && choice < count ? (int)choice : fallback;
}

static gait_fbx_node read_node(gait_fbx_scene *scene, const gait_fbx_object *model, int32_t parent) {
    gait_fbx_node node = {.object = model, .parent = parent};
    gait_fbx_transform *transform = &node.transform;
    for (gait_fbx_property property = 0; property < GAIT_FBX_PROPERTY_COUNT; property++) {
        transform->of[property] = gait_fbx_vector(scene, model, gait_fbx_property_names[property],
                                                  property == GAIT_FBX_SCALING ? v3(1, 1, 1) : GAIT_ZERO);
    }
    transform->has_rotation_space = gait_fbx_number(scene, model, "RotationActive", 0) != 0 &&
                                    gait_fbx_number(scene, model, "RotationSpaceForLimitOnly", 0) == 0;
    if (transform->has_rotation_space) {
        transform->rotation_order =
            read_choice(scene, model, "RotationOrder", GAIT_FBX_ORDER_COUNT, GAIT_FBX_ORDER_XYZ);
    }
    node.inheritance =
        read_choice(scene, model, "InheritType", GAIT_FBX_SCALE_SKIP_PARENT + 1, GAIT_FBX_SCALE_OWN_AXES);
    return node;
}

static bool add_children(gait_fbx_scene *scene, const gait_fbx_object *parent, int depth, gait_fbx_nodes *nodes) {
    for (const gait_fbx_link *link = parent->children; link; link = link->next_child) {
        if (!gait_fbx_spend(&scene->document, 1)) {
            return false;
        }
        if (!gait_fbx_is_a(scene, link->child, "Model", NULL) || link_to_parent(scene, link->child) != link) {
            continue;
        }
        if (depth > MAX_NODE_DEPTH) {
            return gait_fail(scene->document.error, "%s: nodes are nested past the limit of %d", scene->document.path,
                             MAX_NODE_DEPTH);
        }
        link->child->node = (int32_t)nodes->count;
        nodes->items[nodes->count++] = read_node(scene, link->child, parent->node);
        if (!add_children(scene, link->child, depth + 1, nodes)) {
            return false;
        }
    }
    return true;
}

static bool check_stray_model(gait_fbx_scene *scene, const gait_fbx_object *model) {
    const gait_fbx_link *link = link_to_parent(scene, model);
    for (int depth = 0; link && depth < MAX_NODE_DEPTH; depth++) {
        if (link->parent == model) {
            return gait_fbx_damaged(&scene->document, model->record->place, "a node is inside itself");
        }
        if (!gait_fbx_spend(&scene->document, 1)) {
            return false;
        }
        link = link_to_parent(scene, link->parent);
    }
    return true;
}

bool gait_fbx_read_nodes(gait_fbx_scene *scene, gait_fbx_nodes *nodes) {
    uint32_t model_count = 0;
    for (uint32_t i = 0; i < scene->object_count; i++) {
        model_count += gait_fbx_is_a(scene, &scene->objects[i], "Model", NULL);
    }
    *nodes = (gait_fbx_nodes){.items = gait_arena_allocate(&scene->arena, model_count, sizeof *nodes->items)};
    if (!nodes->items) {
        return gait_fail_memory(scene->document.error);
    }
    bool ok = add_children(scene, &scene->root, 1, nodes);
    for (const gait_fbx_object *object = scene->objects; ok && object < scene->objects + scene->object_count;
         object++) {
        ok = object->node >= 0 || !gait_fbx_is_a(scene, object, "Model", NULL) || check_stray_model(scene, object);
    }
    return ok;
}
