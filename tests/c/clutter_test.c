/* Random play in random clutter, under the audit. GAIT_CLUTTER_LEVELS asks for a longer run. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "arena.h"
#include "movement/drive.h"
#include "movement/modes.h"
#include "movement/moving.h"

enum { LEVELS = 100, CHARACTERS = 8, TICKS = 300, TICKS_A_DECISION = 25, PATIENT_TICKS = 90 };

/* Anywhere in the room, with no regard for what is there. */
static void spawn_anywhere(arena *room, uint64_t *random, gait_vec3 middle) {
    gait_params params = default_params(room);
    if (random_between(random, 0, 1) < 0.4) {
        params.max_walk_speed = params.max_fly_speed = 3000;
        params.max_acceleration = 12000;
    }
    if (random_between(random, 0, 1) < 0.4) {
        params.capsule_radius = random_between(random, 8, 50);
        assert_true(gait_fit_capsule(&params, false, &(gait_error){""}));
    }
    const gait_box inside = {{-CLUTTER_HALF_SIDE, -CLUTTER_HALF_SIDE, -30},
                             {CLUTTER_HALF_SIDE, CLUTTER_HALF_SIDE, 300}};
    spawn_in(room, v3_add(middle, random_point(random, inside)), &params);
}

static void decide(gait_world *world, gait_character *character, uint64_t *random) {
    const gait_vec3 look = random_point(random, (gait_box){{-180, -90, -0.3}, {180, 90, 2}});
    const uint32_t some = (uint32_t)random_between(random, 0, 8), others = (uint32_t)random_between(random, 0, 8);
    character->next_input = gait_quantize_input(gait_max(look.z, 0), 0, look.x, look.y, some & others);
    const double choice = random_between(random, 0, 1);
    gait_world_open(world);
    if (choice < 0.2) {
        gait_launch(character, v3_scale(v3_normalized(random_point(random, box_grown((gait_box){0}, 1))), 3000));
    } else if (choice < 0.25) {
        gait_set_mode(character, GAIT_FLYING);
    }
    assert_true(gait_world_close(world, character, &(gait_error){{0}}));
}

/* Every fourth level is 19 km out. The last ticks have no decisions, so that being stuck shows. */
static gait_finding_kind play_level(uint64_t seed, uint32_t switched_off, gait_error *description) {
    uint64_t random = seed;
    const gait_vec3 middle = seed % 4 == 0 ? v3(1900000, -1900000, 1900000) : GAIT_ZERO;
    gait_level *level = begin_level();
    add_clutter(level, &random, middle);
    gait_level_set_kill_z(level, middle.z - 1000);
    arena room = open_arena(level, switched_off);
    for (int i = 0; i < CHARACTERS; i++) {
        spawn_anywhere(&room, &random, middle);
    }
    gait_finding finding = {0};
    for (int tick = 0; tick < TICKS + PATIENT_TICKS && !finding.kind; tick++) {
        for (int i = 0; i < CHARACTERS && tick < TICKS; i++) {
            if (random_between(&random, 0, TICKS_A_DECISION) < 1) {
                decide(room.world, gait_character_at(room.world, i), &random);
            }
        }
        finding = audited_step(&room);
    }
    if (finding.kind) {
        gait_describe_finding(&finding, room.world, description);
    }
    close_arena(&room);
    return finding.kind;
}

static void random_play_in_clutter_has_no_fault(void **state) {
    (void)state;
    const char *asked = getenv("GAIT_CLUTTER_LEVELS");
    const long levels = asked ? strtol(asked, NULL, 10) : LEVELS;
    int faults = 0;
    for (long seed = 1; seed <= levels; seed++) {
        gait_error description;
        if (play_level(seed, 0, &description)) {
            print_error("level %ld: %s\n", seed, description.message);
            faults++;
        }
    }
    assert_int_equal(faults, 0);
}

static bool same_levels_show(gait_finding_kind kind, uint32_t switched_off) {
    for (int seed = 1; seed <= LEVELS; seed++) {
        if (play_level(seed, switched_off, &(gait_error){{0}}) == kind) {
            return true;
        }
    }
    return false;
}

static void it_fails_without_depenetration(void **state) {
    (void)state;
    assert_true(same_levels_show(GAIT_FOUND_PENETRATION, GAIT_WITHOUT_DEPENETRATION));
}

static void it_fails_without_creases(void **state) {
    (void)state;
    assert_true(same_levels_show(GAIT_FOUND_HANGING, GAIT_WITHOUT_CREASES));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_play_in_clutter_has_no_fault),
        cmocka_unit_test(it_fails_without_depenetration),
        cmocka_unit_test(it_fails_without_creases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
