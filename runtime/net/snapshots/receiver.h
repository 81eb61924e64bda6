/* A client's snapshots. A packet is applied wholly or not at all, and a delta never without its baseline. */
#pragma once

#include "net/bits.h"
#include "net/snapshots/policy.h"
#include "net/snapshots/records.h"

typedef struct gait_receiver_counts {
    uint64_t packets, bytes;
    uint64_t malformed;
    uint64_t undecodable; /* sound, but a baseline was missing */
} gait_receiver_counts;

typedef struct gait_receiver gait_receiver;

typedef struct gait_receiver_def {
    const gait_allocator *allocator;
    const gait_level *level;
    const gait_library *library;
    gait_snapshot_settings settings; /* for the smoothing times and rates */
    int32_t tick_rate;
    const gait_world *world; /* whose movers carry the replicas; NULL if none rides */
} gait_receiver_def;

gait_receiver *gait_receiver_create(const gait_receiver_def *def, gait_error *error);
void gait_receiver_destroy(gait_receiver *receiver);
gait_receiver_counts gait_receiver_counts_of(const gait_receiver *receiver);
const gait_receiver_def *gait_receiver_def_of(const gait_receiver *receiver);

/* Returns whether the packet was a snapshot at all; one that was not is for someone else. */
bool gait_receiver_receive(gait_receiver *receiver, gait_bytes packet);
/* Call once a tick, after receiving: moves the playback clock on, and gives an acknowledgement or an empty packet. */
gait_bytes gait_receiver_tick(gait_receiver *receiver, int64_t own_tick);

/* Two of a chunk's applied snapshots, and how far a moment is from the one to the other. */
typedef struct gait_snapshot_pair {
    const int32_t *earlier, *later; /* NULL before the first has come */
    int64_t earlier_tick, later_tick;
    double share;
    gait_tier tier;
} gait_snapshot_pair;

/* The last two, with a share of 1. */
gait_snapshot_pair gait_newest_snapshots(const gait_receiver *receiver, uint32_t chunk);
/* The two around the moment that playback shows. */
gait_snapshot_pair gait_playback_snapshots(const gait_receiver *receiver, uint32_t chunk);
/* The chunk that has the newest word of this character, or UINT32_MAX. */
uint32_t gait_chunk_of_character(const gait_receiver *receiver, uint32_t number);
