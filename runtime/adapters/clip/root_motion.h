/* A bone's motion as keys for a montage: X forward, Y right, Z up, in centimeters. */
#pragma once

#include "adapters/clip/clip_file.h"

enum { GAIT_MAX_CLIP_FRAMES = 200000 };

/* A gait_clip_def that has been checked. */
typedef struct gait_clip_request {
    const gait_clip_file *file;
    const gait_clip *clip;
    int32_t bone;
    double fps, first, last, scale;
    gait_vec3 up, forward;
    double floor;
    gait_clip_turn turn;
} gait_clip_request;

/* The clip's length in frames, made whole when only the rounding of its times keeps it from that. */
double gait_clip_frames(const gait_clip *clip, double fps);

/* Keys in the character's frame at the first of them, from zero, with the yaw unwrapped. */
bool gait_extract_root(const gait_allocator *allocator, const gait_clip_request *request, gait_clip_keys *keys,
                       gait_error *error);
/* Another bone's position relative to the character's feet and facing at each key. */
bool gait_extract_point(const gait_allocator *allocator, const gait_clip_request *request, int32_t point,
                        gait_clip_keys *keys, gait_error *error);

/* Whether these keys of a root hold more than rounding noise. */
bool gait_keys_move(const gait_clip_keys *keys);
/* The first of these bones that moves, or GAIT_NO_BONE. The request's own bone is ignored. */
bool gait_find_first_moving(const gait_allocator *allocator, gait_clip_request request, const int32_t *candidates,
                            uint32_t candidate_count, int32_t *bone, gait_error *error);
/* Likewise the top-most of all bones that moves, or GAIT_NO_BONE. */
bool gait_find_moving_bone(const gait_allocator *allocator, gait_clip_request request, int32_t *bone,
                           gait_error *error);
