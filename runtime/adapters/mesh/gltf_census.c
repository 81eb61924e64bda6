#include "adapters/mesh/gltf_census.h"

#include "adapters/common/child_process.h"
#include "adapters/common/json_scan.h"
#include "collision/level.h"
#include "core/error.h"

enum { TRIANGLES = 4, TRIANGLE_STRIP = 5, TRIANGLE_FAN = 6 }; /* a primitive's modes */

typedef struct subtree {
    enum { UNSEEN, OPEN, COUNTED } stage;
    int height;
    double triangles; /* a double cannot wrap around */
} subtree;

typedef struct census {
    const char *path;
    gait_arena arena;
    gait_json_list nodes, meshes, accessors;
    double *mesh_triangles;
    subtree *subtrees;
    gait_error *error;
} census;

static double triangles_of(const census *counter, const char *primitive) {
    const char *positions = gait_json_member(gait_json_member(primitive, "attributes"), "POSITION");
    const char *indices = gait_json_member(primitive, "indices"), *given_mode = gait_json_member(primitive, "mode");
    const char *corners = gait_json_item(counter->accessors, indices ? indices : positions);
    const int64_t count = gait_json_count(gait_json_member(corners, "count"));
    const int64_t mode = given_mode ? gait_json_count(given_mode) : TRIANGLES;
    const int64_t triangles = mode == TRIANGLES                                ? count / 3
                              : mode == TRIANGLE_STRIP || mode == TRIANGLE_FAN ? count - 2
                                                                               : 0;
    return triangles > 0 ? (double)triangles : 0;
}

static void count_meshes(census *counter) {
    for (uint32_t mesh = 0; mesh < counter->meshes.count; mesh++) {
        const gait_json_list primitives =
            gait_json_items(&counter->arena, gait_json_member(counter->meshes.items[mesh], "primitives"));
        for (uint32_t i = 0; i < primitives.count; i++) {
            counter->mesh_triangles[mesh] += triangles_of(counter, primitives.items[i]);
        }
    }
}

static bool fail_as_too_deep(const census *counter) {
    return gait_fail(counter->error, "%s: nodes are nested past the limit of %d", counter->path, GAIT_MAX_NODE_DEPTH);
}

/* Adds the nodes whose indices are listed to `parent`. Each is gone through once, however many parents it has. */
static bool add_children(census *counter, const char *list, int depth, subtree *parent) {
    const gait_json_list children = gait_json_items(&counter->arena, list);
    for (uint32_t i = 0; i < children.count; i++) {
        const char *node = gait_json_item(counter->nodes, children.items[i]);
        if (!node) {
            continue;
        }
        subtree *child = &counter->subtrees[gait_json_count(children.items[i])];
        if (child->stage == OPEN) {
            return gait_fail(counter->error, "%s: the file is damaged: a node is inside itself", counter->path);
        }
        if (depth + child->height >= GAIT_MAX_NODE_DEPTH) {
            return fail_as_too_deep(counter);
        }
        if (child->stage == UNSEEN) {
            const char *mesh = gait_json_member(node, "mesh");
            child->stage = OPEN;
            child->triangles =
                gait_json_item(counter->meshes, mesh) ? counter->mesh_triangles[gait_json_count(mesh)] : 0;
            if (!add_children(counter, gait_json_member(node, "children"), depth + 1, child)) {
                return false;
            }
            child->stage = COUNTED;
        }
        parent->triangles += child->triangles;
        parent->height = child->height >= parent->height ? child->height + 1 : parent->height;
    }
    return true;
}

bool gait_check_gltf_size(const char *path, const char *json, gait_error *error) {
    census counter = {.path = path, .error = error};
    gait_arena *arena = &counter.arena;
    counter.nodes = gait_json_items(arena, gait_json_member(json, "nodes"));
    counter.meshes = gait_json_items(arena, gait_json_member(json, "meshes"));
    counter.accessors = gait_json_items(arena, gait_json_member(json, "accessors"));
    counter.mesh_triangles = gait_arena_allocate(arena, counter.meshes.count, sizeof *counter.mesh_triangles);
    counter.subtrees = gait_arena_allocate(arena, counter.nodes.count, sizeof *counter.subtrees);
    const char *chosen = gait_json_member(json, "scene");
    const char *scene = gait_json_item(gait_json_items(arena, gait_json_member(json, "scenes")), chosen ? chosen : "0");
    subtree whole = {0};
    bool ok = !arena->failed || gait_fail_memory(error);
    if (ok) {
        count_meshes(&counter);
        ok = add_children(&counter, gait_json_member(scene, "nodes"), 0, &whole);
    }
    gait_arena_free(arena);
    return ok && (whole.triangles <= GAIT_MAX_TRIANGLES ||
                  gait_fail(error, "%s: the file is over the limit of 10 million triangles", path));
}
