/* cmocka, and assertions for the tests of the public API. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "host_rig.h"

#include <cmocka.h>

#define assert_near(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        if (!(fabs((actual) - (expected)) <= (tolerance))) {                                                           \
            fail_msg("%s is %.6f, not %.6f", #actual, (double)(actual), (double)(expected));                           \
        }                                                                                                              \
    } while (0)

#define assert_works(owner, call)                                                                                      \
    do {                                                                                                               \
        if (!(call)) {                                                                                                 \
            fail_msg("%s: %s", #call, (owner).error.message);                                                          \
        }                                                                                                              \
    } while (0)

#define assert_refused(owner, call, words)                                                                             \
    do {                                                                                                               \
        assert_false(call);                                                                                            \
        if (!strstr((owner).error.message, words)) {                                                                   \
            fail_msg("'%s' lacks '%s'", (owner).error.message, words);                                                 \
        }                                                                                                              \
    } while (0)

static inline void run_ticks(host *owner, int count) {
    for (int i = 0; i < count; i++) {
        assert_works(*owner, gait_world_step(owner->world, &owner->error));
    }
}

/* What lies past the bytes in use is spoiled, since a restore must not read it. */
static inline void *saved_state(const host *owner) {
    const size_t size = gait_world_saved_size(owner->world);
    uint8_t *memory = test_malloc(size);
    const size_t used = gait_world_save(owner->world, memory);
    assert_in_range(used, 1, size);
    memset(memory + used, 0xA5, size - used);
    return memory;
}

/* Gives each character erratic controls, steps, and drops the events. */
static inline void wander(host *owner, const gait_character_id *ids, uint32_t count, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        for (uint32_t i = 0; i < count; i++) {
            gait_character_control(gait_world_character(owner->world, ids[i]),
                                   erratic_controls(i, gait_world_tick(owner->world)));
        }
        run_ticks(owner, 1);
        gait_world_take_events(owner->world, NULL, NULL);
    }
}
