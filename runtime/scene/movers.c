#include "scene/movers.h"

/* Either way from the tick that opens it. Characters of a networked world are at ticks of their own within it. */
enum { WINDOW_TICKS = 64 };

#define WATCHED_MARGIN 300.0 /* cm; half a second of running */

#define NOT_POSED INT64_MIN
#define BEING_POSED (INT64_MIN + 1)

static gait_pose pose_at(const gait_scene *scene, const gait_solid *solid, int64_t tick) {
    const gait_pose_record *record = &scene->body_poses;
    if (!solid->body || !record->transforms) {
        return gait_pose_at(&solid->motion, (double)tick / scene->tick_rate);
    }
    const int64_t kept = tick < record->oldest ? record->oldest : tick > record->newest ? record->newest : tick;
    return gait_pose_of_body(
        &scene->level->bodies.items[solid->body - 1],
        record->transforms[kept % record->capacity * scene->level->bodies.count + solid->body - 1]);
}

static void pose_mover(const gait_scene *scene, gait_mover *mover, int64_t tick, bool is_next_tick) {
    const gait_solid *solid = gait_solid_of(scene->level, mover->owner);
    const double started = tick > 0 ? (double)(tick - 1) / scene->tick_rate : 0;
    mover->before = is_next_tick ? mover->now : pose_at(scene, solid, tick - 1);
    mover->now = pose_at(scene, solid, tick);
    if (gait_path_jumps(&solid->motion, started, (double)tick / scene->tick_rate)) {
        mover->before = mover->now; /* it must not fling its riders, or sweep the level on its way */
    }
    mover->bounds =
        box_union(gait_pose_apply_box(&mover->before, solid->bounds), gait_pose_apply_box(&mover->now, solid->bounds));
}

/* The first thread to ask poses it, and any other waits for that. A pose depends only on the tick. */
const gait_mover *gait_mover_at(const gait_scene *scene, uint32_t index) {
    _Atomic int64_t *posed_tick = &scene->posed_ticks[index];
    for (int64_t seen; (seen = atomic_load_explicit(posed_tick, memory_order_acquire)) != scene->tick;) {
        if (seen != BEING_POSED && atomic_compare_exchange_strong(posed_tick, &seen, BEING_POSED)) {
            pose_mover(scene, &scene->movers[index], scene->tick, seen == scene->tick - 1);
            atomic_store_explicit(posed_tick, scene->tick, memory_order_release);
        }
    }
    return &scene->movers[index];
}

/* Holds the solid at any place on its path and at any yaw that it may take, between these times. */
static gait_box reach_of(const gait_solid *solid, double from, double to) {
    const gait_motion *motion = &solid->motion;
    gait_box offsets = motion->key_count ? GAIT_EMPTY_BOX : (gait_box){0}, reach = solid->bounds;
    bool turns = motion->spin != 0;
    for (uint32_t i = 0; i < motion->key_count; i++) {
        offsets = box_including(offsets, motion->keys[i].offset);
        turns |= motion->keys[i].yaw != 0;
    }
    if (turns) {
        /* The box around a box that is turned reaches out by up to the sum of its two half sides. */
        const gait_vec3 half = v3_scale(v3_sub(reach.max, reach.min), 0.5), pivot = motion->pivot;
        const double radius = v3_length(v3_flat(v3_sub(box_center(reach), pivot))) + half.x + half.y;
        reach = (gait_box){{pivot.x - radius, pivot.y - radius, reach.min.z},
                           {pivot.x + radius, pivot.y + radius, reach.max.z}};
    }
    const gait_vec3 start = v3_scale(motion->velocity, from), end = v3_scale(motion->velocity, to);
    reach.min = v3_add(v3_add(reach.min, offsets.min), v3_min(start, end));
    reach.max = v3_add(v3_add(reach.max, offsets.max), v3_max(start, end));
    return box_grown(reach, 1);
}

/* A rigid body can go anywhere, so it is posed for every tick, and its box is that of the tick. */
static void update_items(gait_scene *scene, int64_t tick, bool is_new_window) {
    gait_mover_tree *tree = &scene->mover_tree;
    for (gait_bvh_item *item = tree->items; item < tree->items + scene->mover_count; item++) {
        gait_mover *mover = &scene->movers[item->index];
        const gait_solid *solid = gait_solid_of(scene->level, mover->owner);
        if (solid->body) {
            pose_mover(scene, mover, tick, tick == scene->tick + 1);
            atomic_store_explicit(&scene->posed_ticks[item->index], tick, memory_order_relaxed);
            item->box = gait_round_outward(mover->bounds);
        } else if (is_new_window) {
            const bool is_empty = solid->bounds.min.x > solid->bounds.max.x;
            item->box = gait_round_outward(is_empty ? (gait_box){0}
                                                    : reach_of(solid, (double)(tree->first_tick - 1) / scene->tick_rate,
                                                               (double)tree->last_tick / scene->tick_rate));
        }
    }
}

void gait_movers_seek(gait_scene *scene, int64_t tick) {
    gait_mover_tree *tree = &scene->mover_tree;
    const bool is_new_window = tick < tree->first_tick || tick > tree->last_tick;
    if (is_new_window) {
        tree->first_tick = tick - WINDOW_TICKS;
        tree->last_tick = tick + WINDOW_TICKS;
    }
    if (is_new_window || scene->level->bodies.count > 0) {
        update_items(scene, tick, is_new_window);
        gait_bvh_refit(&tree->nodes, tree->items);
        tree->version++;
    }
}

bool gait_movers_init(gait_scene *scene) {
    const gait_level *level = scene->level;
    gait_mover_tree *tree = &scene->mover_tree;
    const uint32_t blocking = level->movers.count, count = blocking + level->moving_volumes.count;
    scene->movers = gait_allocate(scene->allocator, count, sizeof *scene->movers);
    scene->posed_ticks = gait_allocate(scene->allocator, count, sizeof *scene->posed_ticks);
    tree->items = gait_allocate(scene->allocator, count, sizeof *tree->items);
    if (!scene->movers || !scene->posed_ticks || !tree->items) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        scene->movers[i].owner = i < blocking ? level->movers.items[i] : level->moving_volumes.items[i - blocking];
        atomic_init(&scene->posed_ticks[i], NOT_POSED);
        tree->items[i].index = i;
    }
    scene->mover_count = count;
    tree->first_tick = -WINDOW_TICKS;
    tree->last_tick = WINDOW_TICKS;
    tree->version = 1;
    update_items(scene, 0, true);
    return gait_bvh_build(scene->allocator, &tree->nodes, tree->items, count);
}

void gait_movers_free(gait_scene *scene) {
    gait_free(scene->allocator, scene->movers);
    gait_free(scene->allocator, (void *)scene->posed_ticks);
    gait_free(scene->allocator, scene->mover_tree.items);
    gait_free(scene->allocator, scene->mover_tree.nodes.items);
}

static bool may_overlap(const gait_float_box *a, const gait_box *b) {
    return a->min[0] <= b->max.x && a->max[0] >= b->min.x && a->min[1] <= b->max.y && a->max[1] >= b->min.y &&
           a->min[2] <= b->max.z && a->max[2] >= b->min.z;
}

static void list_leaf(void *context, uint32_t first, uint32_t count) {
    gait_mover_search *search = context;
    const gait_bvh_item *items = search->scene->mover_tree.items + first;
    for (const gait_bvh_item *item = items; item < items + count; item++) {
        if (item->index < search->next || item->index >= search->end || !may_overlap(&item->box, &search->box) ||
            search->listed_count++ >= GAIT_MOST_LISTED_MOVERS) {
            continue;
        }
        uint32_t place = search->listed_count - 1;
        for (; place > 0 && search->listed[place - 1] < item->index; place--) {
            search->listed[place] = search->listed[place - 1];
        }
        search->listed[place] = item->index;
    }
}

void gait_search_movers(gait_mover_search *search, const gait_scene *scene, gait_box box, uint32_t first,
                        uint32_t end) {
    search->scene = scene;
    search->box = box;
    search->next = first;
    search->end = end;
    search->listed_count = 0;
    if (first < end) {
        scene->level->kernels->visit_box(&scene->mover_tree.nodes, gait_round_outward(box), list_leaf, search);
    }
}

const gait_mover *gait_next_mover(gait_mover_search *search) {
    const bool has_list = search->listed_count <= GAIT_MOST_LISTED_MOVERS;
    while (has_list ? search->listed_count > 0 : search->next < search->end) {
        const uint32_t index = has_list ? search->listed[--search->listed_count] : search->next;
        const gait_mover *mover = gait_mover_at(search->scene, index);
        search->next = index + 1;
        if (box_overlaps(mover->bounds, search->box)) {
            return mover;
        }
    }
    return NULL;
}

void gait_renew_mover_watch(gait_mover_watch *watch, const gait_scene *scene, const gait_box *box) {
    const gait_box watched = box_grown(*box, WATCHED_MARGIN);
    gait_mover_search search;
    gait_search_blocking_movers(&search, scene, box_grown(watched, 1));
    *watch = (gait_mover_watch){watched, scene->mover_tree.version, search.listed_count > 0};
}
