/* The asset text that Gait reads itself: BVH clips through to root motion, OBJ, and the outline of glTF. */
#include <string.h>

#include "adapters/clip/bvh_text.h"
#include "adapters/clip/gltf_outline.h"
#include "adapters/clip/root_motion.h"
#include "adapters/common/text_file.h"
#include "adapters/mesh/gltf_census.h"
#include "adapters/mesh/obj_text.h"
#include "core/os.h"
#include "core/vec.h"
#include "support.h"

enum { FPS = 24, MOST_FRAMES = 32 }; /* a rate that is seldom the file's, so that it samples between keys */

static void expect_rising_and_finite(const gait_clip_keys *keys) {
    for (uint32_t i = 0; i < keys->count; i++) {
        EXPECT(v3_is_finite(keys->items[i].at) && isfinite(keys->items[i].yaw));
        EXPECT(i == 0 || keys->items[i].frame > keys->items[i - 1].frame);
    }
}

static void extract_motion(const gait_clip_file *file) {
    gait_clip_request request = {.file = file,
                                 .clip = &file->clips.items[0],
                                 .fps = FPS,
                                 .scale = file->scale,
                                 .up = file->up,
                                 .forward = {0, 0, 1}};
    request.last = gait_min(gait_clip_frames(request.clip, request.fps), MOST_FRAMES);
    if (!gait_find_moving_bone(NULL, request, &request.bone, &last_error) || request.bone == GAIT_NO_BONE) {
        return;
    }
    gait_clip_keys root = {0}, point = {0};
    if (gait_extract_root(NULL, &request, &root, &last_error)) {
        expect_rising_and_finite(&root);
    }
    if (gait_extract_point(NULL, &request, (int32_t)file->bones.count - 1, &point, &last_error)) {
        expect_rising_and_finite(&point);
    }
    gait_free(NULL, root.items);
    gait_free(NULL, point.items);
}

static void read_bvh(const char *path) {
    gait_clip_file file = {.path = path, .up = {0, 1, 0}, .scale = 100};
    if (gait_read_bvh_clip(&file, &last_error)) {
        extract_motion(&file);
    }
    gait_clip_file_free(&file);
}

/* What is left for assimp is OBJ with nothing more to leave out. */
static void read_obj(const char *path, const char *text, size_t size) {
    char *reduced = gait_reduce_obj_text(path, text, &size, &last_error);
    if (reduced) {
        char *again = gait_reduce_obj_text(path, reduced, &size, &last_error);
        EXPECT(again && strcmp(again, reduced) == 0);
        gait_free(NULL, again);
    }
    gait_free(NULL, reduced);
}

static void read_gltf(const char *path, const char *text) {
    gait_arena arena = {0};
    gait_gltf_outline outline;
    const bool is_read = gait_check_gltf_size(path, text, &last_error) &&
                         gait_read_gltf_outline(&arena, path, text, &outline, &last_error);
    for (uint32_t i = 0; is_read && i < outline.animation_count; i++) {
        for (uint32_t channel = 0; channel < outline.animations[i].channel_count; channel++) {
            EXPECT(outline.animations[i].channels[channel].node < outline.nodes.count);
        }
    }
    gait_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = file_holding(data, size);
    read_bvh(path);
    char *text = gait_read_text_file(NULL, path, GAIT_MAX_LEVEL_BYTES, &size, &last_error);
    if (text) {
        read_obj(path, text, size);
        read_gltf(path, text);
    }
    gait_free(NULL, text);
    return 0;
}
