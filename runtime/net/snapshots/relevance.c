#include "net/snapshots/relevance.h"

#define FAR 5000.0  /* cm */
#define LOYALTY 0.8 /* of its distance, for one who has a place or is near; so that none keeps coming and going */

static const double TIER_SCALES[GAIT_TIERS] = {1e-6, 1, 4};

typedef struct candidate {
    double remoteness;
    uint32_t index;
} candidate;

/* The capsules lie together in memory, and the characters do not. */
static double distance_between(const gait_source *source, int32_t own_id, uint32_t index) {
    const gait_body *bodies = source->world->scene.crowd.bodies.items;
    return v3_distance(bodies[own_id - 1].position, bodies[index].position);
}

/* In a heap whose first is the most remote, replaces that one. */
static void replace_worst(candidate *heap, uint32_t count, candidate better) {
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].remoteness > heap[child].remoteness;
        if (heap[child].remoteness <= better.remoteness) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = better;
}

bool gait_choose_replicas(const gait_source *source, int32_t own_id, uint32_t *groups, uint32_t count) {
    enum { HAS_PLACE = 1, IS_CHOSEN = 2 };
    const uint32_t first = source->world->def.level->assemblies.count, total = source->groups.count - first;
    uint8_t *marks = gait_allocate(&source->world->allocator, total, 1);
    if (!marks) {
        return false;
    }
    candidate best[GAIT_MOST_REPLICAS] = {{HUGE_VAL, 0}};
    for (uint32_t i = 0; i < count; i++) {
        marks[groups[i] - first] = HAS_PLACE;
        best[i] = (candidate){HUGE_VAL, 0};
    }
    for (uint32_t i = 0; i < total; i++) {
        const double remoteness = distance_between(source, own_id, i) *
                                  TIER_SCALES[source->groups.items[first + i].tier] * (marks[i] ? LOYALTY : 1);
        if (remoteness < best[0].remoteness && i + 1 != (uint32_t)own_id) {
            replace_worst(best, count, (candidate){remoteness, i});
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        marks[best[i].index] |= IS_CHOSEN;
    }
    for (uint32_t i = 0, next = 0; i < count; i++) {
        while (next < count && marks[best[next].index] != IS_CHOSEN) {
            next++;
        }
        if (!(marks[groups[i] - first] & IS_CHOSEN) && next < count) {
            groups[i] = first + best[next++].index;
        }
    }
    gait_free(&source->world->allocator, marks);
    return true;
}

bool gait_is_far(const gait_source *source, int32_t own_id, uint32_t group, bool was_far) {
    const double distance = distance_between(source, own_id, group - source->world->def.level->assemblies.count);
    return distance < -GAIT_NOWHERE_Z / 2 && distance * (was_far ? 1 : LOYALTY) > FAR * LOYALTY;
}
