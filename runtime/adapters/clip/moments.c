#include "adapters/clip/moments.h"

#include <math.h>
#include <stdlib.h>

#define NEARLY_WHOLE 0.005 /* frames; files hold times as floats or with few digits */
#define STEP_LENGTH 0.01   /* frames in which a stepped curve makes its jump */

static double tidy_frame(double frame) {
    const double whole = floor(frame + 0.5);
    return fabs(frame - whole) < NEARLY_WHOLE ? whole : floor(frame * 1000 + 0.5) / 1000;
}

double gait_clip_frames(const gait_clip *clip, double fps) {
    return tidy_frame((clip->end - clip->start) * fps);
}

static bool add_moment(const gait_allocator *allocator, const gait_clip_request *request, gait_moment moment,
                       gait_moments *moments) {
    return moment.frame < tidy_frame(request->first) || moment.frame > tidy_frame(request->last) ||
           GAIT_PUSH(allocator, *moments, moment);
}

static bool add_frame(const gait_allocator *allocator, const gait_clip_request *request, double frame,
                      gait_moments *moments) {
    const gait_moment moment = {tidy_frame(frame), request->clip->start + frame / request->fps, false};
    return add_moment(allocator, request, moment, moments);
}

bool gait_add_key_moments(const gait_allocator *allocator, const gait_clip_request *request, const gait_curve *curve,
                          gait_moments *moments) {
    bool ok = true;
    for (uint32_t i = 0; ok && curve->key_count > 1 && i < curve->key_count; i++) {
        const double time = curve->keys[i].time, frame = tidy_frame((time - request->clip->start) * request->fps);
        const bool jumps = i > 0 && (curve->steps || time == curve->keys[i - 1].time);
        ok = add_moment(allocator, request, (gait_moment){frame, time, true}, moments) &&
             (!jumps || add_frame(allocator, request, frame - STEP_LENGTH, moments));
    }
    return ok;
}

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

/* Of those at one frame, the latest key comes first. */
static int compare_moments(const void *first, const void *second) {
    const gait_moment *a = first, *b = second;
    if (a->frame != b->frame) {
        return compare_numbers(a->frame, b->frame);
    }
    return a->is_key != b->is_key ? b->is_key - a->is_key : compare_numbers(b->time, a->time);
}

bool gait_finish_moments(const gait_allocator *allocator, const gait_clip_request *request, gait_moments *moments) {
    bool ok =
        add_frame(allocator, request, request->first, moments) && add_frame(allocator, request, request->last, moments);
    for (int32_t whole = 1; ok && request->first + whole < request->last; whole++) {
        ok = add_frame(allocator, request, request->first + whole, moments);
    }
    if (!ok) {
        return false;
    }
    qsort(moments->items, moments->count, sizeof *moments->items, compare_moments);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < moments->count; i++) {
        if (kept == 0 || moments->items[i].frame > moments->items[kept - 1].frame) {
            moments->items[kept++] = moments->items[i];
        }
    }
    moments->count = kept;
    return true;
}
