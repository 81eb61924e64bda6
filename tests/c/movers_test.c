/* The search for movers against brute force. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "arena.h"
#include "scene/instances.h"

enum { MOVERS = 300, SEEKS = 60, QUERIES = 40, TICK_RATE = 60 };

static const gait_box YARD = {{-5000, -5000, 0}, {5000, 5000, 2000}};

static gait_vec3 within(uint64_t *random, double reach) {
    return random_point(random, box_grown((gait_box){0}, reach));
}

/* Every mix of a velocity, a spin, a pivot off to one side and a path, whose loop is closed. */
static void add_any_mover(gait_level *level, uint64_t *random, uint32_t kind) {
    const gait_vec3 corner = random_point(random, YARD);
    const gait_path_key keys[] = {{0}, {1, within(random, 900), kind & 16 ? 200 : 0}, {.time = 2.5}};
    const gait_motion motion = {.velocity = kind & 1 ? within(random, 400) : GAIT_ZERO,
                                .spin = kind & 2 ? random_between(random, -300, 300) : 0,
                                .keys = keys,
                                .key_count = kind & 4 ? GAIT_COUNT_OF(keys) : 0,
                                .path_end = kind % 3,
                                .pivot = v3_add(corner, within(random, 800)),
                                .has_pivot = kind & 8};
    add_block(level, corner, v3_add(corner, random_point(random, (gait_box){{9, 9, 9}, {900, 300, 90}})), &motion);
}

static gait_box bounds_at(const gait_solid *solid, int64_t tick) {
    const gait_pose pose = gait_pose_at(solid->motion, (double)tick / TICK_RATE);
    return gait_pose_apply_box(&pose, solid->bounds);
}

static uint32_t check_query(const gait_scene *scene, gait_box box, uint32_t first) {
    gait_instance_search search;
    gait_search_instances(&search, scene, box, GAIT_BLOCKERS, (gait_owner)first);
    uint32_t found = 0;
    for (uint32_t i = first; i < MOVERS; i++) {
        const gait_solid *solid = &scene->level->solids.items[i];
        if (box_overlaps(box_union(bounds_at(solid, scene->tick - 1), bounds_at(solid, scene->tick)), box)) {
            const gait_instance *mover = gait_next_instance(&search);
            assert_non_null(mover);
            assert_int_equal(mover->owner, i + 1);
            found++;
        }
    }
    assert_null(gait_next_instance(&search));
    return found;
}

static gait_level *level_of_movers(uint64_t *random) {
    gait_level *level = begin_level();
    for (uint32_t kind = 0; kind < MOVERS; kind++) {
        add_any_mover(level, random, kind);
    }
    assert_true(gait_level_finish(level, &(gait_error){""}));
    return level;
}

static void each_mover_in_a_box_is_given_once_and_in_order(void **state) {
    (void)state;
    uint64_t random = 1;
    gait_level *level = level_of_movers(&random);
    gait_scene scene;
    assert_true(gait_scene_init(&scene, NULL, level, TICK_RATE));
    uint32_t found = 0, most = 0;
    for (int seek = 0; seek < SEEKS; seek++) {
        gait_scene_seek(&scene, seek % 3 ? scene.tick + 1 : (int64_t)random_between(&random, 1, 600));
        for (uint32_t query = 0; query < QUERIES; query++) {
            /* At a corner of a mover, where a reach that is too short would show. */
            const gait_box near = bounds_at(&level->solids.items[(seek * QUERIES + query) % MOVERS], scene.tick);
            const gait_vec3 corner = query % 2 ? near.min : near.max;
            const uint32_t count = check_query(&scene, box_grown((gait_box){corner, corner}, query ? 1 : 6000), query);
            found += query ? count : 0;
            most = count > most ? count : most;
        }
    }
    assert_true(found > SEEKS * QUERIES / 2 && most > GAIT_MOST_LISTED_INSTANCES);
    gait_scene_free(&scene);
    gait_level_destroy(level);
}

static void a_mover_that_nothing_comes_near_is_never_posed(void **state) {
    (void)state;
    uint64_t random = 2;
    gait_level *level = level_of_movers(&random);
    gait_scene scene;
    assert_true(gait_scene_init(&scene, NULL, level, TICK_RATE));
    for (int64_t tick = 1; tick <= 200; tick++) {
        gait_scene_seek(&scene, tick);
        assert_int_equal(check_query(&scene, (gait_box){{20000, 0, 0}, {20100, 100, 200}}, 0), 0);
    }
    for (uint32_t i = 0; i < MOVERS; i++) {
        assert_true(scene.instances[i].posed_tick < 0);
    }
    gait_scene_free(&scene);
    gait_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mover_in_a_box_is_given_once_and_in_order),
        cmocka_unit_test(a_mover_that_nothing_comes_near_is_never_posed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
