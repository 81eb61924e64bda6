/* A montage: a timeline with a root-motion track, sections, notifies and warp windows. Times are frames. */
#pragma once

#include "actor/actor.h"
#include "gait/vectors.h"

enum { GAIT_MAX_SECTIONS = 15, GAIT_MAX_NOTIFIES = 64, GAIT_MAX_WARP_TARGETS = 4 };

/* Frames are summed tick by tick, so one that is this near a mark has reached it. */
#define GAIT_FRAME_SLACK 1e-6

/* In the character's frame at the start of the montage. */
typedef struct gait_key {
    double frame;
    gait_vec3 at;
    double yaw;
} gait_key;

typedef struct gait_track {
    const gait_key *keys; /* frames rise */
    uint32_t count;
} gait_track;

/* How far a track moves, there and back counted alike. */
typedef struct gait_travel {
    double across, up, turn;
} gait_travel;

typedef struct gait_notify {
    const char *name;
    double frame, to; /* a window when `to` is later */
} gait_notify;

typedef struct gait_section {
    double start, end;
    int32_t next; /* -1 ends the montage */
} gait_section;

typedef struct gait_warp {
    double start, end;
    int32_t target;
    gait_vec3 point; /* what is on the target at the end, relative to the feet and the facing */
} gait_warp;

typedef struct gait_montage {
    const char *name;
    double fps, length, rate;
    double blend_in, blend_out;   /* seconds */
    bool keeps_gravity;           /* the root motion is horizontal, and the character falls as usual */
    bool is_airborne;             /* it takes the character off the ground, and keeps it off */
    gait_track root;              /* may be empty */
    const gait_notify *notifies;  /* by frame */
    const gait_section *sections; /* at least one */
    const gait_warp *warps;       /* by frame, apart */
    const gait_track *points;
    const char *const *section_names, *const *target_names, *const *point_names;
    uint32_t notify_count, section_count, warp_count, target_count, point_count;
    gait_handlers handlers;
} gait_montage;

typedef struct gait_montages {
    GAIT_ARRAY(gait_montage) all;
    GAIT_ARRAY(const char *) names;
    uint32_t playback_offset, targets_offset; /* in the state block, once there is a montage */
} gait_montages;

/* Linear between keys; it holds still before the first and after the last. */
gait_key gait_sample_track(gait_track track, double frame);
gait_travel gait_track_travel(gait_track track, double from, double to);
