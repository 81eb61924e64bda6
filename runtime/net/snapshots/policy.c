#include "net/snapshots/policy.h"

gait_snapshot_settings gait_default_snapshot_settings(void) {
    return (gait_snapshot_settings){.tiers = {{GAIT_SYNC_ACCUMULATED_DELTA, 30, 0.85, 2, 0.08, true},
                                              {GAIT_SYNC_ACCUMULATED_DELTA, 15, 0.85, 4, 0.12, true},
                                              {GAIT_SYNC_ACCUMULATED_DELTA, 5, 0.85, 8, 0.20, true}}};
}

gait_policy gait_resolve_policy(const gait_snapshot_settings *settings, gait_tier tier) {
    gait_policy policy = settings->tiers[tier];
    policy.rate_hz = gait_clamp(policy.rate_hz, 1, 60);
    policy.cost_ratio = gait_clamp(policy.cost_ratio, 0, 1);
    policy.safety_interval = gait_max(policy.safety_interval, 0);
    policy.smoothing_time = gait_clamp(policy.smoothing_time, 0, 1);
    return policy;
}

double gait_playback_delay(const gait_snapshot_settings *settings, gait_tier tier) {
    const gait_policy policy = gait_resolve_policy(settings, tier);
    return policy.smoothing_time > 0 ? gait_max(policy.smoothing_time, 1 / policy.rate_hz) : 0;
}
