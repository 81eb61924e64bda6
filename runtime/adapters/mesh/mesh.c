#include "adapters/mesh/mesh.h"

#include <string.h>

#include "adapters/mesh/gltf_census.h"
#include "adapters/mesh/importer.h"
#include "adapters/mesh/polygon.h"
#include "adapters/mesh/scene.h"
#include "collision/level.h"
#include "core/error.h"

enum { INPUT_BYTES_PER_TRIANGLE = 2 }; /* what an instanced triangle adds to the limits of the child */

/* An affine map in doubles; assimp's own matrices are floats, which lose centimeters over a chain of nodes. */
typedef struct transform {
    gait_vec3 x, y, z, origin;
} transform;

typedef struct mesh_reader {
    const gait_allocator *allocator; /* the parent's */
    const char *path;
    const struct aiScene *scene;
    gait_placement placement;
    gait_mesh_data *mesh;
    gait_error *error;
} mesh_reader;

static const transform identity = {.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}};

static gait_vec3 transform_direction(const transform *by, double x, double y, double z) {
    return v3_add_scaled(v3_add_scaled(v3_scale(by->x, x), by->y, y), by->z, z);
}

static gait_vec3 transform_point(const transform *by, double x, double y, double z) {
    return v3_add(transform_direction(by, x, y, z), by->origin);
}

static transform child_transform(const transform *parent, const struct aiMatrix4x4 *local) {
    return (transform){
        transform_direction(parent, local->a1, local->b1, local->c1),
        transform_direction(parent, local->a2, local->b2, local->c2),
        transform_direction(parent, local->a3, local->b3, local->c3),
        transform_point(parent, local->a4, local->b4, local->c4),
    };
}

static bool fail_in_node(const mesh_reader *reader, const struct aiNode *node, const char *problem) {
    gait_fail(reader->error, "%s: %s", reader->path, problem);
    if (node->mName.length > 0 && !gait_has_extension(reader->path, ".obj")) { /* an OBJ's names never reach assimp */
        gait_error_append(reader->error, " (in '%.80s')", node->mName.data);
    }
    return false;
}

static bool check_corner(const mesh_reader *reader, const struct aiNode *node, gait_vec3 corner) {
    if (!v3_is_finite(corner)) {
        return fail_in_node(reader, node, "a vertex is NaN or infinite");
    }
    if (gait_max(gait_max(fabs(corner.x), fabs(corner.y)), fabs(corner.z)) > GAIT_MAX_COORDINATE) {
        return fail_in_node(reader, node, "a vertex is past the limit of 20 km from the origin; is the scale right?");
    }
    return true;
}

/* Only the corners of polygons are kept and checked, so that a stray point or line cannot spoil a level. */
static bool keep_corner(mesh_reader *reader, const struct aiNode *node, gait_vec3 corner, uint32_t *index_plus_one) {
    if (!check_corner(reader, node, corner)) {
        return false;
    }
    *index_plus_one = reader->mesh->vertices.count + 1;
    return GAIT_PUSH(NULL, reader->mesh->vertices, corner) || gait_fail_memory(reader->error);
}

static uint32_t triangles_in(const struct aiFace *face) {
    return face->mNumIndices >= 3 ? face->mNumIndices - 2 : 0;
}

static bool add_faces(mesh_reader *reader, const struct aiNode *node, const struct aiMesh *part,
                      const gait_vec3 *points, uint32_t *indices_plus_one) {
    gait_mesh_data *mesh = reader->mesh;
    uint32_t corners[GAIT_MAX_POLYGON_CORNERS];
    for (const struct aiFace *face = part->mFaces; face < part->mFaces + part->mNumFaces; face++) {
        if (triangles_in(face) == 0) {
            continue;
        }
        if (face->mNumIndices > GAIT_MAX_POLYGON_CORNERS) {
            return fail_in_node(reader, node, "a polygon is over the limit of 4096 corners; export it as triangles");
        }
        for (unsigned i = 0; i < face->mNumIndices; i++) {
            unsigned index = face->mIndices[i];
            if (index >= part->mNumVertices) {
                return fail_in_node(reader, node, "a face uses a vertex that does not exist");
            }
            if (indices_plus_one[index] == 0 && !keep_corner(reader, node, points[index], &indices_plus_one[index])) {
                return false;
            }
            corners[i] = indices_plus_one[index] - 1;
        }
        gait_triangulate(mesh->vertices.items, corners, face->mNumIndices, mesh->indices.items + mesh->indices.count);
        mesh->indices.count += 3 * triangles_in(face);
    }
    return true;
}

static bool add_instance(mesh_reader *reader, const struct aiNode *node, const struct aiMesh *part,
                         const transform *to_scene) {
    if (!part->mVertices || !part->mFaces) {
        return true;
    }
    gait_vec3 *points = gait_allocate(NULL, part->mNumVertices, sizeof *points);
    uint32_t *indices_plus_one = gait_allocate(NULL, part->mNumVertices, sizeof *indices_plus_one);
    bool ok = false;
    if (points && indices_plus_one) {
        for (unsigned i = 0; i < part->mNumVertices; i++) {
            points[i] = transform_point(to_scene, part->mVertices[i].x, part->mVertices[i].y, part->mVertices[i].z);
        }
        gait_place(&reader->placement, points, part->mNumVertices);
        ok = add_faces(reader, node, part, points, indices_plus_one);
    } else {
        gait_fail_memory(reader->error);
    }
    gait_free(NULL, points);
    gait_free(NULL, indices_plus_one);
    return ok;
}

static bool add_node(mesh_reader *reader, const struct aiNode *node, const transform *to_scene) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (!add_instance(reader, node, reader->scene->mMeshes[node->mMeshes[i]], to_scene)) {
            return false;
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        transform child_to_scene = child_transform(to_scene, &node->mChildren[i]->mTransformation);
        if (!add_node(reader, node->mChildren[i], &child_to_scene)) {
            return false;
        }
    }
    return true;
}

/* Instances can make a small file huge, so the tree is measured, and room made, before anything is copied. */
static bool count_triangles(const mesh_reader *reader, const struct aiNode *node, int depth, size_t *count) {
    if (depth > GAIT_MAX_NODE_DEPTH) {
        return gait_fail(reader->error, "%s: nodes are nested past the limit of %d", reader->path, GAIT_MAX_NODE_DEPTH);
    }
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] >= reader->scene->mNumMeshes) {
            return fail_in_node(reader, node, "a node uses a mesh that does not exist");
        }
        const struct aiMesh *part = reader->scene->mMeshes[node->mMeshes[i]];
        for (unsigned face = 0; part->mVertices && part->mFaces && face < part->mNumFaces; face++) {
            *count += triangles_in(&part->mFaces[face]);
        }
        if (*count > GAIT_MAX_TRIANGLES) {
            return gait_fail(reader->error, "%s: the file is over the limit of 10 million triangles", reader->path);
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        if (!count_triangles(reader, node->mChildren[i], depth + 1, count)) {
            return false;
        }
    }
    return true;
}

static double scene_setting(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0) {
            continue;
        }
        switch (entry->mType) {
        case AI_INT32:
            return *(const int32_t *)entry->mData;
        case AI_FLOAT:
            return *(const float *)entry->mData;
        case AI_DOUBLE:
            return *(const double *)entry->mData;
        default:
            break;
        }
    }
    return fallback;
}

/* Completes the placement from the file's settings, and gives the transform of the root. The root's own is passed over:
 * it is the identity in the file, and some versions of assimp put their own change of axes and unit there. */
static transform adopt_fbx_settings(mesh_reader *reader) {
    double axis = scene_setting(reader->scene, "UpAxis", 1);
    double centimeters = scene_setting(reader->scene, "UnitScaleFactor", 1);
    bool is_upside_down = reader->placement.up == GAIT_UP_DEFAULT && scene_setting(reader->scene, "UpAxisSign", 1) < 0;
    gait_up_axis up = axis == 0 ? GAIT_UP_X : GAIT_UP_Y;
    reader->placement = gait_placement_or(reader->placement, axis == 2 ? GAIT_UP_Z : up, centimeters);

    static const transform half_turn_about_x = {.x = {1, 0, 0}, .y = {0, -1, 0}, .z = {0, 0, -1}};
    static const transform half_turn_about_y = {.x = {-1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, -1}};
    if (is_upside_down) {
        return axis == 0 ? half_turn_about_y : half_turn_about_x;
    }
    return identity;
}

static bool add_scene(mesh_reader *reader, gait_child *child) {
    const struct aiNode *root = reader->scene->mRootNode;
    size_t triangle_count = 0;
    if (root && !count_triangles(reader, root, 0, &triangle_count)) {
        return false;
    }
    if (triangle_count == 0) {
        return gait_fail(reader->error, "%s: the file has no triangles", reader->path);
    }
    gait_allow_for_input(child, INPUT_BYTES_PER_TRIANGLE * triangle_count);
    if (!GAIT_RESERVE(NULL, reader->mesh->indices, 3 * triangle_count)) {
        return gait_fail_memory(reader->error);
    }
    transform to_scene = gait_has_extension(reader->path, ".fbx") ? adopt_fbx_settings(reader)
                                                                  : child_transform(&identity, &root->mTransformation);
    reader->placement = gait_placement_or(reader->placement, GAIT_UP_Y, 100);
    return add_node(reader, root, &to_scene);
}

static bool check_gltf(void *context, const char *json, gait_error *error) {
    return gait_check_gltf_size(((const mesh_reader *)context)->path, json, error);
}

static bool read_in_child(void *context, gait_child *child, gait_error *error) {
    mesh_reader *reader = context;
    *reader->mesh = (gait_mesh_data){0};
    reader->error = error;
    reader->scene = gait_open_scene(child, reader->path, check_gltf, reader, error);
    return reader->scene && add_scene(reader, child);
}

static void send_mesh(void *context, const gait_child *child) {
    const gait_mesh_data *mesh = ((const mesh_reader *)context)->mesh;
    gait_send(child, (uint32_t[]){mesh->vertices.count, mesh->indices.count}, 2 * sizeof(uint32_t));
    gait_send(child, mesh->vertices.items, mesh->vertices.count * sizeof *mesh->vertices.items);
    gait_send(child, mesh->indices.items, mesh->indices.count * sizeof *mesh->indices.items);
}

static bool receive_mesh(void *context, gait_channel *channel, gait_error *error) {
    const mesh_reader *reader = context;
    gait_mesh_data *mesh = reader->mesh;
    uint32_t counts[2];
    if (!gait_receive(channel, counts, sizeof counts) ||
        !gait_expect_sound(channel, counts[0] <= counts[1] && counts[1] <= 3 * GAIT_MAX_TRIANGLES)) {
        return false;
    }
    if (!GAIT_RESERVE(reader->allocator, mesh->vertices, counts[0]) ||
        !GAIT_RESERVE(reader->allocator, mesh->indices, counts[1])) {
        return gait_fail_memory(error);
    }
    mesh->vertices.count = counts[0];
    mesh->indices.count = counts[1];
    bool ok = gait_receive(channel, mesh->vertices.items, counts[0] * sizeof *mesh->vertices.items) &&
              gait_receive(channel, mesh->indices.items, counts[1] * sizeof *mesh->indices.items);
    for (uint32_t i = 0; ok && i < mesh->indices.count; i++) {
        ok = gait_expect_sound(channel, mesh->indices.items[i] < mesh->vertices.count);
    }
    return ok;
}

bool gait_read_mesh(const gait_allocator *allocator, const char *path, gait_placement placement, gait_mesh_data *mesh,
                    gait_error *error) {
    if (!gait_has_extension(path, ".obj") && !gait_has_extension(path, ".gltf") && !gait_has_extension(path, ".glb") &&
        !gait_has_extension(path, ".fbx")) {
        return gait_fail(error, "%s: a mesh file must end in .obj, .gltf, .glb or .fbx", path);
    }
    mesh_reader reader = {.allocator = allocator, .path = path, .placement = placement, .mesh = mesh};
    bool ok = gait_load_assimp(path, error) &&
              gait_run_in_child(&(gait_child_job){path, &reader, read_in_child, send_mesh, receive_mesh}, error);
    if (!ok) {
        gait_mesh_data_free(allocator, mesh);
    }
    return ok;
}
