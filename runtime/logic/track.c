#include "logic/montage.h"

/* The index of the first key after the frame, or the count. */
static uint32_t key_after(gait_track track, double frame) {
    uint32_t low = 0, high = track.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (track.keys[middle].frame > frame) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

gait_key gait_sample_track(gait_track track, double frame) {
    uint32_t next = key_after(track, frame);
    if (next == 0 || next == track.count) {
        return track.count ? track.keys[next ? next - 1 : 0] : (gait_key){0};
    }
    gait_key from = track.keys[next - 1], to = track.keys[next];
    double share = (frame - from.frame) / (to.frame - from.frame);
    return (gait_key){frame, v3_lerp(from.at, to.at, share), from.yaw + (to.yaw - from.yaw) * share};
}

gait_travel gait_track_travel(gait_track track, double from, double to) {
    gait_travel travel = {0};
    gait_key previous = gait_sample_track(track, from);
    for (uint32_t i = key_after(track, from);; i++) {
        bool is_last = i == track.count || track.keys[i].frame >= to;
        gait_key key = is_last ? gait_sample_track(track, to) : track.keys[i];
        travel.across += v3_length(v3_flat(v3_sub(key.at, previous.at)));
        travel.up += fabs(key.at.z - previous.at.z);
        travel.turn += fabs(key.yaw - previous.yaw);
        if (is_last) {
            return travel;
        }
        previous = key;
    }
}
