#include "net/link.h"

#include <string.h>

#include "gait/math.h"
#include "gait/vectors.h"

#define HOLD_BACK 0.05 /* seconds */

gait_link_conditions gait_default_link_conditions(void) {
    return (gait_link_conditions){.clock_rate = 1};
}

static bool check_range(const char *name, double value, double least, double most, gait_error *error) {
    return (value >= least && value <= most) ||
           gait_fail(error, "%s must be from %g to %g, not %g", name, least, most, value);
}

bool gait_check_link_conditions(const gait_link_conditions *conditions, gait_error *error) {
    if (!conditions) {
        return gait_fail(error, "the conditions are NULL");
    }
    return check_range("rtt_ms", conditions->rtt_ms, 0, 10000, error) &&
           check_range("jitter_ms", conditions->jitter_ms, 0, 10000, error) &&
           check_range("loss", conditions->loss, 0, 1, error) &&
           check_range("burst", conditions->burst, 0, 10000, error) &&
           check_range("duplicate", conditions->duplicate, 0, 1, error) &&
           check_range("reorder", conditions->reorder, 0, 1, error) &&
           check_range("clock_rate", conditions->clock_rate, 0.1, 10, error);
}

/* A two-state chain whose long-run share of losses is `loss`, whatever the length of its bursts. */
static bool is_lost(gait_link *link, const gait_link_conditions *conditions) {
    double chance = conditions->loss;
    if (conditions->burst > 1 && chance > 0 && chance < 1) {
        const double recovery = gait_min(1 / conditions->burst, (1 - chance) / chance);
        chance = link->is_in_burst ? 1 - recovery : recovery * chance / (1 - chance);
    }
    link->is_in_burst = gait_random(&link->random) < chance;
    return link->is_in_burst;
}

static bool launch(gait_link *link, const gait_link_conditions *conditions, double now, gait_bytes packet) {
    const double jitter_ms = conditions->jitter_ms * (2 * gait_random(&link->random) - 1);
    const double held = gait_random(&link->random) < conditions->reorder ? HOLD_BACK : 0;
    gait_packet_in_flight copy = {now + gait_max(0, conditions->rtt_ms / 2 + jitter_ms) / 1000 + held,
                                  gait_resize(link->allocator, NULL, packet.size), packet.size};
    if (!copy.data || !GAIT_PUSH(link->allocator, link->flying, copy)) {
        gait_free(link->allocator, copy.data);
        return false;
    }
    memcpy(copy.data, packet.data, packet.size);
    for (uint32_t at = link->flying.count - 1; at > 0 && link->flying.items[at - 1].due <= copy.due; at--) {
        link->flying.items[at] = link->flying.items[at - 1];
        link->flying.items[at - 1] = copy;
    }
    return true;
}

bool gait_link_send(gait_link *link, const gait_link_conditions *conditions, double now, gait_bytes packet) {
    if (packet.size == 0 || is_lost(link, conditions)) {
        return true;
    }
    const bool is_doubled = gait_random(&link->random) < conditions->duplicate;
    return launch(link, conditions, now, packet) && (!is_doubled || launch(link, conditions, now, packet));
}

gait_bytes gait_link_receive(gait_link *link, double now) {
    gait_free(link->allocator, link->delivered);
    link->delivered = NULL;
    if (link->flying.count == 0 || link->flying.items[link->flying.count - 1].due > now + 1e-9) {
        return (gait_bytes){0};
    }
    gait_packet_in_flight arrived = link->flying.items[--link->flying.count];
    link->delivered = arrived.data;
    return (gait_bytes){arrived.data, arrived.size};
}

void gait_link_free(gait_link *link) {
    while (gait_link_receive(link, HUGE_VAL).size > 0) {
    }
    gait_free(link->allocator, link->flying.items);
}
