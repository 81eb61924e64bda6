#include "world/shared_params.h"

#include <string.h>

typedef struct gait_shared_params {
    gait_params values; /* first, so that the two have one address */
    uint32_t user_count;
} gait_shared_params;

const gait_params *gait_share_params(gait_world *world, const void *block) {
    gait_shared_params *shared = world->last_params;
    if (!shared || memcmp((const void *)shared, block, sizeof shared->values) != 0) {
        shared = gait_allocate(&world->allocator, 1, sizeof *shared);
        if (!shared) {
            return NULL;
        }
        world->last_params = memcpy(shared, block, sizeof shared->values);
    }
    shared->user_count++;
    return &shared->values;
}

void gait_release_params(gait_world *world, const gait_params *params) {
    gait_shared_params *shared = (gait_shared_params *)params;
    if (shared && --shared->user_count == 0) {
        world->last_params = world->last_params == shared ? NULL : world->last_params;
        gait_free(&world->allocator, shared);
    }
}
