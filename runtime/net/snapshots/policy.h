/* How often, and in what form, each tier is sent. */
#pragma once

#include "gait/net.h"
#include "scene/assembly.h"

typedef struct gait_snapshot_settings {
    gait_policy tiers[GAIT_TIERS];
    double bandwidth;        /* bytes a second to one client; 0 for no cap */
    uint32_t most_replicas;  /* characters that one client is sent */
    uint16_t first_sequence; /* of packets; for tests of the wrap */
} gait_snapshot_settings;

gait_snapshot_settings gait_default_snapshot_settings(void);
bool gait_read_snapshot_settings(const gait_net_def *def, gait_snapshot_settings *settings, gait_error *error);
/* The same, for a definition that must have a `send`. */
bool gait_read_net_def(const gait_net_def *def, gait_snapshot_settings *settings, gait_error *error);
/* Moves the rate into 1 to 60, the ratio into 0 to 1 and the smoothing time into 0 to 1. */
gait_policy gait_resolve_policy(const gait_snapshot_settings *settings, gait_tier tier);
/* Seconds by which playback runs behind the newest snapshot. */
double gait_playback_delay(const gait_snapshot_settings *settings, gait_tier tier);
