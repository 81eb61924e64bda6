/* Finding the movers near a box. One that follows a motion is posed only when something comes within its reach, so
 * distant ones cost next to nothing. */
#pragma once

#include "scene/scene.h"

bool gait_movers_init(gait_scene *scene);
void gait_movers_free(gait_scene *scene);
/* Call before the scene takes this tick as its own. */
void gait_movers_seek(gait_scene *scene, int64_t tick);

/* Posed for the scene's tick. Any thread may ask. */
const gait_mover *gait_mover_at(const gait_scene *scene, uint32_t index);

enum { GAIT_MOST_LISTED_MOVERS = 64 };

/* Gives movers in the order of their indices, whatever the shape of the tree. */
typedef struct gait_mover_search {
    const gait_scene *scene;
    gait_box box;
    uint32_t next, end;                       /* the indices that are left */
    uint32_t listed_count;                    /* past the most, there is no list and every index is tried */
    uint32_t listed[GAIT_MOST_LISTED_MOVERS]; /* falling */
} gait_mover_search;

/* Among those from `first` up to `end`; the ones that block come first, up to the count of the level's movers. */
void gait_search_movers(gait_mover_search *search, const gait_scene *scene, gait_box box, uint32_t first, uint32_t end);
/* The next whose bounds overlap the box, or NULL. */
const gait_mover *gait_next_mover(gait_mover_search *search);

static inline void gait_search_blocking_movers(gait_mover_search *search, const gait_scene *scene, gait_box box) {
    gait_search_movers(search, scene, box, 0, scene->level->movers.count);
}

/* Whether any mover can reach a box around a capsule, for as long as the tree stays as it is. It is only a cache, and
 * all zeros is an empty one. */
typedef struct gait_mover_watch {
    gait_box box;
    uint64_t version;
    bool is_in_reach;
} gait_mover_watch;

void gait_renew_mover_watch(gait_mover_watch *watch, const gait_scene *scene, const gait_box *box);

/* If not, no blocking mover comes within a centimeter of the box in this tick. */
static inline bool gait_may_meet_movers(gait_mover_watch *watch, const gait_scene *scene, gait_box box) {
    if (watch->version != scene->mover_tree.version || !box_contains(watch->box, box)) {
        gait_renew_mover_watch(watch, scene, &box);
    }
    return watch->is_in_reach;
}
