#include "adapters/clip/building.h"

#include "adapters/clip/pose.h"
#include "gait/base.h"

bool gait_add_bone(gait_clip_file *file, gait_bone bone, gait_error *error) {
    int depth = 0;
    for (int32_t above = bone.parent; above != GAIT_NO_BONE; above = file->bones.items[above].parent) {
        depth++;
    }
    if (depth >= GAIT_MAX_BONE_DEPTH) {
        return gait_fail(error, "%s: bones are nested past the limit of %d", file->path, GAIT_MAX_BONE_DEPTH);
    }
    if (file->bones.count == GAIT_MAX_BONES) {
        return gait_fail(error, "%s: the file is over the limit of %d bones", file->path, GAIT_MAX_BONES);
    }
    const gait_allocator in_arena = gait_arena_allocator(&file->arena);
    bone.name = gait_copy_text(&in_arena, bone.name);
    return (bone.name && GAIT_PUSH(&in_arena, file->bones, bone)) || gait_fail_memory(error);
}

gait_clip *gait_add_clip(gait_clip_file *file, const char *name, gait_error *error) {
    if (file->clips.count == GAIT_MAX_CLIPS) {
        gait_fail(error, "%s: the file is over the limit of %d clips", file->path, GAIT_MAX_CLIPS);
        return NULL;
    }
    const gait_allocator in_arena = gait_arena_allocator(&file->arena);
    gait_clip clip = {.name = gait_copy_text(&in_arena, name),
                      .curves = gait_arena_allocate(&file->arena, file->bones.count, sizeof(gait_bone_curves *))};
    if (!clip.name || !clip.curves || !GAIT_PUSH(&in_arena, file->clips, clip)) {
        gait_fail_memory(error);
        return NULL;
    }
    return &file->clips.items[file->clips.count - 1];
}

bool gait_check_key_count(const char *path, size_t count, gait_error *error) {
    return count <= GAIT_MAX_CLIP_KEYS ||
           gait_fail(error, "%s: the file is over the limit of %d million keys", path, GAIT_MAX_CLIP_KEYS / 1000000);
}

gait_curve *gait_add_curve(gait_clip_file *file, gait_clip *clip, int32_t bone, gait_curve_kind kind,
                           uint32_t key_count, gait_error *error) {
    file->key_count += key_count;
    if (!gait_check_key_count(file->path, file->key_count, error)) {
        return NULL;
    }
    if (!clip->curves[bone]) {
        clip->curves[bone] = gait_arena_allocate(&file->arena, 1, sizeof(gait_bone_curves));
    }
    gait_curve_key *keys = gait_arena_allocate(&file->arena, key_count, sizeof *keys);
    if (!clip->curves[bone] || !keys) {
        gait_fail_memory(error);
        return NULL;
    }
    clip->curves[bone]->of[kind] = (gait_curve){.keys = keys, .key_count = key_count};
    return &clip->curves[bone]->of[kind];
}

/* The sum of the squares of a key's tangents. */
static double slope_at(const gait_curve *curve, uint32_t key) {
    const gait_tangents at = curve->tangents ? curve->tangents[key] : (gait_tangents){0};
    return gait_quad_dot(at.in, at.in) + gait_quad_dot(at.out, at.out);
}

static const char *problem_with(const gait_curve *curve, gait_curve_kind kind) {
    for (uint32_t i = 0; i < curve->key_count && !curve->flaw; i++) {
        const double size = gait_quad_dot(curve->keys[i].value, curve->keys[i].value);
        if (!isfinite(size + slope_at(curve, i))) {
            return "a key that is NaN or infinite";
        }
        if (kind == GAIT_ROTATION && size < 1e-6) {
            return "a rotation of all zeros";
        }
    }
    for (uint32_t i = 0; i < curve->key_count; i++) {
        if (!isfinite(curve->keys[i].time) || (i > 0 && curve->keys[i].time < curve->keys[i - 1].time)) {
            return "keys out of order";
        }
    }
    return NULL;
}

static bool is_constant(const gait_curve *curve) {
    for (uint32_t i = 0; i < curve->key_count; i++) {
        const gait_quad a = curve->keys[0].value, b = curve->keys[i].value;
        if (a.x != b.x || a.y != b.y || a.z != b.z || a.w != b.w || slope_at(curve, i) != 0) {
            return false;
        }
    }
    return true;
}

bool gait_finish_clip(const gait_clip_file *file, gait_clip *clip, gait_error *error) {
    bool has_times = false;
    for (uint32_t bone = 0; bone < file->bones.count; bone++) {
        for (gait_curve_kind kind = 0; clip->curves[bone] && kind < GAIT_CURVE_KINDS; kind++) {
            gait_curve *curve = &clip->curves[bone]->of[kind];
            const char *problem = problem_with(curve, kind);
            if (problem) {
                return gait_fail(error, "%s: the file is damaged: bone '%.80s' has %s in clip '%.80s'", file->path,
                                 file->bones.items[bone].name, problem, clip->name);
            }
            if (curve->key_count < 2) {
                continue; /* a lone key holds for all time */
            }
            const double start = curve->keys[0].time, end = curve->keys[curve->key_count - 1].time;
            clip->start = has_times ? gait_min(clip->start, start) : start;
            clip->end = has_times ? gait_max(clip->end, end) : end;
            has_times = true;
            curve->key_count = !curve->flaw && is_constant(curve) ? 1 : curve->key_count;
        }
    }
    return true;
}
