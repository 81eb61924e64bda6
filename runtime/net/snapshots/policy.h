/* How often, and in what form, each tier is sent. */
#pragma once

#include "scene/assembly.h"

typedef enum gait_remote_mode { GAIT_REMOTE_DYNAMIC, GAIT_SNAPSHOT_PLAYBACK } gait_remote_mode;

typedef struct gait_snapshot_settings {
    gait_policy tiers[GAIT_TIERS];
    gait_remote_mode remote_mode;
    double bandwidth;        /* bytes a second to one client; 0 for no cap */
    uint16_t first_sequence; /* of packets; for tests of the wrap */
} gait_snapshot_settings;

gait_snapshot_settings gait_default_snapshot_settings(void);
/* Moves the rate into 1 to 60, the ratio into 0 to 1 and the smoothing time into 0 to 1. */
gait_policy gait_resolve_policy(const gait_snapshot_settings *settings, gait_tier tier);
/* Seconds by which playback runs behind the newest snapshot. */
double gait_playback_delay(const gait_snapshot_settings *settings, gait_tier tier);
