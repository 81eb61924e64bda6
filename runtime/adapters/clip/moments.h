/* The moments at which to sample a clip so that straight lines between the samples follow it. */
#pragma once

#include "adapters/clip/root_motion.h"

typedef struct gait_moment {
    double frame; /* from the clip's first key */
    double time;  /* a key's own, where there is one, so that a step is never sampled a hair too early */
    bool is_key;
} gait_moment;

typedef GAIT_ARRAY(gait_moment) gait_moments;

/* Adds the keys of a curve that lie in the request's range. */
bool gait_add_key_moments(const gait_allocator *allocator, const gait_clip_request *request, const gait_curve *curve,
                          gait_moments *moments);
/* Adds the range's ends and whole frames, sorts all, and keeps one for each frame. */
bool gait_finish_moments(const gait_allocator *allocator, const gait_clip_request *request, gait_moments *moments);
