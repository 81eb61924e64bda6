#include "net/snapshots/policy.h"

gait_snapshot_settings gait_default_snapshot_settings(void) {
    return (gait_snapshot_settings){.tiers = {{GAIT_SYNC_ACCUMULATED_DELTA, 30, 0.85, 2, 0.08, true},
                                              {GAIT_SYNC_ACCUMULATED_DELTA, 15, 0.85, 4, 0.12, true},
                                              {GAIT_SYNC_ACCUMULATED_DELTA, 5, 0.85, 8, 0.20, true}},
                                    .most_replicas = GAIT_USUAL_REPLICAS};
}

bool gait_read_snapshot_settings(const gait_net_def *def, gait_snapshot_settings *settings, gait_error *error) {
    if (!def) {
        return gait_fail(error, "the definition is NULL");
    }
    if (def->most_replicas > GAIT_MOST_REPLICAS) {
        return gait_fail(error, "%u replicas are over the limit of %d", def->most_replicas, GAIT_MOST_REPLICAS);
    }
    *settings = (gait_snapshot_settings){
        .bandwidth = def->bandwidth, .most_replicas = def->most_replicas ? def->most_replicas : GAIT_USUAL_REPLICAS};
    for (int tier = 0; tier < GAIT_TIERS; tier++) {
        const gait_policy policy = settings->tiers[tier] = def->tiers[tier];
        if ((uint32_t)policy.sync_mode > GAIT_SYNC_ACKED_DELTA ||
            !isfinite(policy.rate_hz + policy.cost_ratio + policy.safety_interval + policy.smoothing_time)) {
            return gait_fail(error, "a policy needs finite numbers, and the sync mode GAIT_SYNC_FULL_ONLY, "
                                    "GAIT_SYNC_ACCUMULATED_DELTA or GAIT_SYNC_ACKED_DELTA");
        }
    }
    return def->bandwidth >= 0 || gait_fail(error, "a network needs a bandwidth of 0 or more");
}

bool gait_read_net_def(const gait_net_def *def, gait_snapshot_settings *settings, gait_error *error) {
    return gait_read_snapshot_settings(def, settings, error) &&
           (def->send || gait_fail(error, "a network needs `send`"));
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
