/* A server and one observer at 60 Hz, for the tests of snapshots. After every packet, the rig asserts that the
 * observer's ticks have only risen, and that what it applied is the server's quantized state at that tick. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "net/link.h"
#include "net/snapshots/remote.h"
#include "net/snapshots/sender.h"

enum { RIG_MOST_PACKETS = 32, RIG_MOST_CHUNKS = 32, RIG_MOST_ASSEMBLIES = 6 };

typedef struct rig_packet {
    uint8_t data[GAIT_LARGEST_SNAPSHOT_PACKET + 1];
    uint32_t size;
} rig_packet;

typedef struct rig_def {
    gait_snapshot_settings settings;
    uint32_t bodies[RIG_MOST_ASSEMBLIES]; /* in each assembly; 0 ends them */
    int characters;
} rig_def;

typedef struct rig {
    gait_level *level;
    gait_library *library; /* has one montage */
    gait_world *world;
    gait_source source;
    gait_sender *sender;
    gait_receiver *receiver;
    gait_link_conditions conditions;
    gait_link up, down;
    rig_packet sent[RIG_MOST_PACKETS]; /* in the last tick */
    uint32_t sent_count;
    uint64_t sent_bytes, applied_count;
    int64_t applied_ticks[RIG_MOST_CHUNKS];
    int32_t *history[RIG_MOST_CHUNKS]; /* each chunk's values by tick, in a ring */
} rig;

/* The default settings, with this mode and rate in every tier. */
gait_snapshot_settings rig_settings(gait_sync_mode mode, double rate_hz);
rig *rig_open(rig_def def);
void rig_close(rig *self);
gait_receiver *rig_new_receiver(const rig *self);

/* Steps the world, and leaves its packets in `sent`. */
void rig_serve(rig *self);
void rig_deliver(rig *self, const rig_packet *packet);
/* Ends the observer's tick. Its acknowledgement arrives at once, or never. */
void rig_acknowledge(rig *self, bool arrives);
/* Whole ticks, over the links. */
void rig_run(rig *self, int ticks);

/* A body sleeps exactly while its speed is 0. */
void rig_set_speed(rig *self, uint32_t body, double speed);
void rig_place(rig *self, uint32_t body, gait_transform transform);
/* Whether the observer has the chunk as the server has it now. */
bool rig_is_current(const rig *self, uint32_t chunk);
