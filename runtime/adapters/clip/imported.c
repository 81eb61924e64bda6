#include "adapters/clip/imported.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/clip/building.h"
#include "adapters/clip/gltf_outline.h"
#include "adapters/clip/transfer.h"
#include "adapters/mesh/gltf_census.h"
#include "adapters/mesh/importer.h"
#include "adapters/mesh/scene.h"
#include "core/error.h"
#include "core/text.h"
#include "core/vec.h"

/* assimp puts each of an FBX node's pivots and extra rotations in a node above it: "Hips_$AssimpFbx$_PreRotation". */
#define PIVOT_MARK "_$AssimpFbx$_"

static bool add_bones(gait_clip_file *file, const struct aiNode *node, int32_t parent, gait_error *error) {
    const struct aiMatrix4x4 *m = &node->mTransformation;
    const gait_bone bone = {
        .name = node->mName.data,
        .parent = parent,
        .rest = {{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}},
        .is_hidden = strstr(node->mName.data, PIVOT_MARK) != NULL,
    };
    const int32_t index = (int32_t)file->bones.count;
    bool ok = gait_add_bone(file, bone, error);
    for (unsigned i = 0; ok && i < node->mNumChildren; i++) {
        ok = add_bones(file, node->mChildren[i], index, error);
    }
    return ok;
}

static gait_curve_key key_of(const struct aiNodeAnim *channel, gait_curve_kind kind, uint32_t index) {
    if (kind == GAIT_ROTATION) {
        const struct aiQuatKey *key = &channel->mRotationKeys[index];
        return (gait_curve_key){key->mTime, {key->mValue.x, key->mValue.y, key->mValue.z, key->mValue.w}};
    }
    const struct aiVectorKey *key = &(kind == GAIT_TRANSLATION ? channel->mPositionKeys : channel->mScalingKeys)[index];
    return (gait_curve_key){key->mTime, {key->mValue.x, key->mValue.y, key->mValue.z, 0}};
}

static bool add_curves(gait_clip_file *file, gait_clip *clip, int32_t bone, const struct aiNodeAnim *channel,
                       double ticks_per_second, gait_error *error) {
    const uint32_t counts[GAIT_CURVE_KINDS] = {channel->mNumPositionKeys, channel->mNumRotationKeys,
                                               channel->mNumScalingKeys};
    for (gait_curve_kind kind = 0; kind < GAIT_CURVE_KINDS; kind++) {
        gait_curve *curve = gait_add_curve(file, clip, bone, kind, counts[kind], error);
        if (!curve) {
            return false;
        }
        for (uint32_t i = 0; i < counts[kind]; i++) {
            curve->keys[i] = key_of(channel, kind, i);
            curve->keys[i].time /= ticks_per_second;
        }
    }
    return true;
}

static int compare_channels(const void *first, const void *second) {
    const struct aiNodeAnim *const *a = first, *const *b = second;
    return strcmp((*a)->mNodeName.data, (*b)->mNodeName.data);
}

static void sort_channels(const struct aiAnimation *animation) {
    if (animation->mNumChannels > 1) {
        qsort(animation->mChannels, animation->mNumChannels, sizeof(struct aiNodeAnim *), compare_channels);
    }
}

/* assimp ties a channel to its node by name alone. Gives the first match among the sorted channels, and whether there
 * is another. */
static const struct aiNodeAnim *find_channel(const struct aiAnimation *animation, const char *name,
                                             bool *is_ambiguous) {
    struct aiNodeAnim *const *channels = animation->mChannels;
    const unsigned count = animation->mNumChannels;
    unsigned first = 0;
    for (unsigned end = count; first < end;) {
        const unsigned middle = first + (end - first) / 2;
        if (strcmp(channels[middle]->mNodeName.data, name) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    *is_ambiguous = first + 1 < count && strcmp(channels[first + 1]->mNodeName.data, name) == 0;
    return first < count && strcmp(channels[first]->mNodeName.data, name) == 0 ? channels[first] : NULL;
}

/* glTF ------------------------------------------------------------------------------------------------------------ */

typedef struct gltf_import {
    gait_clip_file *file;
    gait_arena scratch;
    gait_gltf_outline outline;
    int32_t *bone_of_node; /* GAIT_NO_BONE for a node outside the scene */
    int32_t next_bone;
    gait_error *error;
} gltf_import;

static bool fail_as_damaged(const gltf_import *import) {
    return import->scratch.failed
               ? gait_fail_memory(import->error)
               : gait_fail(import->error, "%s: the file is damaged: its nodes and animations disagree",
                           import->file->path);
}

/* Walks the file's nodes in the order in which add_bones walked assimp's. */
static bool match_nodes(gltf_import *import, gait_json_list indices) {
    for (uint32_t i = 0; i < indices.count; i++) {
        const char *node = gait_json_item(import->outline.nodes, indices.items[i]);
        if (!node || import->next_bone == (int32_t)import->file->bones.count) {
            return false;
        }
        import->bone_of_node[gait_json_count(indices.items[i])] = import->next_bone++;
        if (!match_nodes(import, gait_json_items(&import->scratch, gait_json_member(node, "children")))) {
            return false;
        }
    }
    return true;
}

static bool add_gltf_clip(gltf_import *import, const struct aiAnimation *animation,
                          const gait_gltf_animation *outline) {
    gait_clip_file *file = import->file;
    sort_channels(animation);
    gait_clip *clip = gait_add_clip(file, animation->mName.data, import->error);
    for (uint32_t i = 0; clip && i < outline->channel_count; i++) {
        const gait_gltf_channel *channel = &outline->channels[i];
        const int32_t bone = import->bone_of_node[channel->node];
        if (bone == GAIT_NO_BONE) {
            continue;
        }
        if (!clip->curves[bone]) {
            bool is_ambiguous;
            const struct aiNodeAnim *keys = find_channel(animation, file->bones.items[bone].name, &is_ambiguous);
            if (!keys) {
                return fail_as_damaged(import);
            }
            if (!add_curves(file, clip, bone, keys, animation->mTicksPerSecond, import->error)) {
                return false;
            }
            for (gait_curve_kind kind = 0; is_ambiguous && kind < GAIT_CURVE_KINDS; kind++) {
                clip->curves[bone]->of[kind].flaw = "cannot be told from that of another node of that name; rename one";
            }
        }
        gait_curve *curve = &clip->curves[bone]->of[channel->kind];
        curve->steps = channel->steps;
        curve->flaw = curve->flaw ? curve->flaw : channel->flaw;
    }
    return clip && gait_finish_clip(file, clip, import->error);
}

static bool add_gltf_scene(gltf_import *import, const struct aiScene *scene) {
    gait_clip_file *file = import->file;
    const gait_gltf_outline *outline = &import->outline;
    if (!scene->mRootNode || scene->mNumAnimations == 0) {
        return true;
    }
    if (!add_bones(file, scene->mRootNode, GAIT_NO_BONE, import->error)) {
        return false;
    }
    import->bone_of_node = gait_arena_allocate(&import->scratch, outline->nodes.count, sizeof(int32_t));
    for (uint32_t i = 0; import->bone_of_node && i < outline->nodes.count; i++) {
        import->bone_of_node[i] = GAIT_NO_BONE;
    }
    file->bones.items[0].is_hidden = outline->roots.count != 1; /* assimp gathers several roots under one */
    import->next_bone = file->bones.items[0].is_hidden;
    if (!import->bone_of_node || !match_nodes(import, outline->roots) ||
        import->next_bone != (int32_t)file->bones.count || scene->mNumAnimations != outline->animation_count) {
        return fail_as_damaged(import);
    }
    bool ok = true;
    for (unsigned i = 0; ok && i < scene->mNumAnimations; i++) {
        ok = add_gltf_clip(import, scene->mAnimations[i], &outline->animations[i]);
    }
    return ok;
}

static bool read_outline(void *context, const char *json, gait_error *error) {
    gltf_import *import = context;
    return gait_check_gltf_size(import->file->path, json, error) &&
           gait_read_gltf_outline(&import->scratch, import->file->path, json, &import->outline, error);
}

/* FBX ------------------------------------------------------------------------------------------------------------- */

static double fbx_setting(const struct aiMetadata *settings, const char *key, double fallback) {
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) == 0) {
            return entry->mType == AI_INT32    ? (double)*(const int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? *(const float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                               : fallback;
        }
    }
    return fallback;
}

/* Keys on the node itself hold its whole transform, so its pivot nodes would count twice: Mixamo's hips would move
 * along the wrong axes. Those keys also have any post-rotation the wrong way round. */
static bool cancel_pivots(gait_clip_file *file, gait_clip *clip, int32_t bone, gait_error *error) {
    const gait_bone *bones = file->bones.items;
    for (int32_t above = bones[bone].parent; above != GAIT_NO_BONE; above = bones[above].parent) {
        const char *suffix = gait_after_prefix(bones[above].name, bones[bone].name);
        const char *role = suffix ? gait_after_prefix(suffix, PIVOT_MARK) : NULL;
        if (!role) {
            break;
        }
        const gait_curve *translation = gait_add_curve(file, clip, above, GAIT_TRANSLATION, 1, error);
        const gait_curve *rotation = translation ? gait_add_curve(file, clip, above, GAIT_ROTATION, 1, error) : NULL;
        if (!rotation) {
            return false;
        }
        rotation->keys[0].value.w = 1;
        if (strcmp(role, "PostRotation") == 0) {
            clip->curves[bone]->of[GAIT_ROTATION].flaw = "has a post-rotation, which is not supported; export as glTF";
        }
    }
    return true;
}

static bool add_fbx_clip(gait_clip_file *file, const struct aiAnimation *animation, gait_error *error) {
    sort_channels(animation);
    gait_clip *clip = gait_add_clip(file, animation->mName.data, error);
    for (int32_t bone = 1; clip && bone < (int32_t)file->bones.count; bone++) {
        bool is_ambiguous; /* never, since assimp gives FBX nodes names of their own */
        const struct aiNodeAnim *keys = find_channel(animation, file->bones.items[bone].name, &is_ambiguous);
        if (keys && !(add_curves(file, clip, bone, keys, animation->mTicksPerSecond, error) &&
                      cancel_pivots(file, clip, bone, error))) {
            return false;
        }
    }
    if (!clip || !gait_finish_clip(file, clip, error)) {
        return false;
    }
    /* Takes can be stretches of one long set of curves, and then keep the keys outside them. */
    clip->start = gait_max(clip->start, 0);
    clip->end = gait_max(gait_min(animation->mDuration / animation->mTicksPerSecond, clip->end), clip->start);
    return true;
}

static bool add_fbx_scene(gait_clip_file *file, const struct aiScene *scene, gait_error *error) {
    if (!scene->mRootNode) {
        return true;
    }
    const double axis = fbx_setting(scene->mMetaData, "UpAxis", 1);
    const double sign = fbx_setting(scene->mMetaData, "UpAxisSign", 1) < 0 ? -1 : 1;
    file->up = axis == 0 ? v3(sign, 0, 0) : axis == 2 ? v3(0, 0, sign) : v3(0, sign, 0);
    file->scale = fbx_setting(scene->mMetaData, "UnitScaleFactor", 1);
    if (!(file->scale > 0)) {
        return gait_fail(error, "%s: the file is damaged: its UnitScaleFactor is not above 0", file->path);
    }
    bool ok = add_bones(file, scene->mRootNode, GAIT_NO_BONE, error);
    if (ok) { /* the root is not in the file, and some versions of assimp put their own change of axes there */
        file->bones.items[0].is_hidden = true;
        file->bones.items[0].rest = GAIT_IDENTITY;
    }
    for (unsigned i = 0; ok && i < scene->mNumAnimations; i++) {
        ok = add_fbx_clip(file, scene->mAnimations[i], error);
    }
    return ok;
}

/* Both ------------------------------------------------------------------------------------------------------------ */

static bool read_in_child(void *context, gait_child *child, gait_error *error) {
    gait_clip_file *file = context;
    file->arena = (gait_arena){0};
    gltf_import import = {.file = file, .error = error};
    const struct aiScene *scene = gait_open_scene(child, file->path, read_outline, &import, error);
    return scene && (gait_has_extension(file->path, ".fbx") ? add_fbx_scene(file, scene, error)
                                                            : add_gltf_scene(&import, scene));
}

static void send_file(void *file, const gait_child *child) {
    gait_send_clip_file(file, child);
}

static bool receive_file(void *file, gait_channel *channel, gait_error *error) {
    return gait_receive_clip_file(file, channel, error);
}

bool gait_import_clips(gait_clip_file *file, gait_error *error) {
    return gait_load_assimp(file->path, error) &&
           gait_run_in_child(&(gait_child_job){file->path, file, read_in_child, send_file, receive_file}, error);
}
