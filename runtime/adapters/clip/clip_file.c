#include "adapters/clip/clip_file.h"

#include "adapters/clip/bvh_text.h"
#include "adapters/common/text_file.h"
#include "adapters/fbx/fbx.h"
#include "adapters/gltf/gltf.h"
#include "gait/base.h"

static bool read_any_format(gait_clip_file *file, gait_error *error) {
    if (gait_has_extension(file->path, ".bvh")) {
        return gait_read_bvh_clip(file, error);
    }
    if (gait_has_extension(file->path, ".fbx")) {
        return gait_read_fbx_clips(file, error);
    }
    if (gait_has_extension(file->path, ".gltf") || gait_has_extension(file->path, ".glb")) {
        return gait_read_gltf_clips(file, error);
    }
    return gait_fail(error, "%s: a clip's file must end in .gltf, .glb, .fbx or .bvh", file->path);
}

bool gait_read_clip_file(const gait_allocator *allocator, const char *path, gait_clip_file *file, gait_error *error) {
    *file = (gait_clip_file){.arena = {.allocator = allocator}, .up = {0, 1, 0}, .scale = 100};
    const gait_allocator in_arena = gait_arena_allocator(&file->arena);
    file->path = gait_copy_text(&in_arena, path);
    const bool ok = (file->path ? read_any_format(file, error) : gait_fail_memory(error)) &&
                    (file->clips.count > 0 || gait_fail(error, "%s: the file has no animation", path));
    if (!ok) {
        gait_clip_file_free(file);
    }
    return ok;
}

void gait_clip_file_free(gait_clip_file *file) {
    gait_arena_free(&file->arena);
    *file = (gait_clip_file){0};
}
