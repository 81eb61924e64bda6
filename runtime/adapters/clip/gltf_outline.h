/* What assimp drops from a glTF file's animation: each sampler's interpolation, and which node a channel drives when
 * several have one name. It also trusts the sizes of a sampler's accessors, so those are checked here first. */
#pragma once

#include "adapters/clip/clip_file.h"
#include "adapters/common/json_scan.h"

typedef struct gait_gltf_channel {
    uint32_t node;
    gait_curve_kind kind;
    bool steps;
    const char *flaw; /* as in gait_curve */
} gait_gltf_channel;

typedef struct gait_gltf_animation {
    gait_gltf_channel *channels; /* of translation, rotation and scale */
    uint32_t channel_count;
} gait_gltf_animation;

typedef struct gait_gltf_outline {
    gait_json_list nodes;
    gait_json_list roots; /* indices into `nodes` */
    gait_gltf_animation *animations;
    uint32_t animation_count;
} gait_gltf_outline;

/* The outline lives in the arena, and points into the text. */
bool gait_read_gltf_outline(gait_arena *arena, const char *path, const char *json, gait_gltf_outline *outline,
                            gait_error *error);
