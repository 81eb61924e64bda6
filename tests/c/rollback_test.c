/* Saving, restoring and the rollback check, through the runtime alone. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "logic/tags.h"
#include "movement/layered_moves.h"
#include "movement/modifiers.h"
#include "scene/level.h"
#include "world/world.h"

enum { CHARACTERS = 4, LAP_TICKS = 240 };

typedef struct fixture {
    size_t allocations;
    gait_allocator allocator;
    gait_level *level;
    gait_library *library;
    gait_world *world;
    int32_t counting_mode, emitting_mode;
    gait_error error;
} fixture;

static void *counting_resize(void *context, void *block, size_t size) {
    if (size == 0) {
        free(block);
        return NULL;
    }
    ++*(size_t *)context;
    return realloc(block, size);
}

/* The mistake that the check exists for: state that no saved block holds. */
static int hidden_calls;

static void tick_with_hidden_yaw(void *user, gait_actor *actor, gait_call *call) {
    (void)user, (void)call;
    gait_character *character = gait_character_of(actor);
    if (character->state->tick >= 3) {
        character->state->yaw = ++hidden_calls;
    }
}

static void tick_with_hidden_event(void *user, gait_actor *actor, gait_call *call) {
    (void)user, (void)call;
    if (hidden_calls++ == 0) {
        gait_emit_bytes(actor, "only_once", (gait_bytes){0});
    }
}

static int32_t add_mode(fixture *f, const char *name, gait_callback *tick) {
    int32_t mode = gait_library_add_mode(f->library, (gait_mode){.name = name},
                                         (gait_handler){.callbacks[GAIT_TICK] = tick}, &f->error);
    assert_true(mode >= 0);
    return mode;
}

static void add_box(fixture *f, gait_solid_def def, gait_vec3 min, gait_vec3 max) {
    static const uint32_t TRIANGLES[] = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
    gait_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = v3(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z);
    }
    assert_true(gait_level_add_solid(f->level, &def, &f->error));
    assert_true(gait_level_add_hull(f->level, corners, 8, TRIANGLES, 12, &f->error));
}

/* A floor with a wall, a spinning step and deep water. */
static int set_up(void **state) {
    fixture *f = *state = calloc(1, sizeof *f);
    if (!f) {
        return -1;
    }
    hidden_calls = 0;
    f->allocator = (gait_allocator){counting_resize, &f->allocations};
    f->level = gait_level_create(&f->allocator, &f->error);
    add_box(f, (gait_solid_def){0}, v3(-9000, -9000, -100), v3(9000, 9000, 0));
    add_box(f, (gait_solid_def){0}, v3(-9000, -150, 0), v3(9000, -50, 2000));
    add_box(f, (gait_solid_def){.motion = &(gait_motion){.spin = 30}}, v3(-200, 300, 0), v3(200, 700, 20));
    add_box(f, (gait_solid_def){.kind = GAIT_SOLID_WATER}, v3(-9000, 1300, 0), v3(9000, 9000, 500));
    assert_true(gait_level_finish(f->level, &f->error));

    f->library = gait_library_create(&f->allocator, &f->error);
    f->counting_mode = add_mode(f, "counting", tick_with_hidden_yaw);
    f->emitting_mode = add_mode(f, "emitting", tick_with_hidden_event);
    assert_true(gait_library_finish(f->library, &f->error));

    gait_world_def def = {.allocator = &f->allocator, .level = f->level, .library = f->library, .tick_rate = 60};
    f->world = gait_world_create(&def, &f->error);
    return f->world ? 0 : -1;
}

static int tear_down(void **state) {
    fixture *f = *state;
    gait_world_destroy(f->world);
    gait_library_destroy(f->library);
    gait_level_destroy(f->level);
    free(f);
    return 0;
}

static void spawn(fixture *f, double y, int32_t mode) {
    gait_spawn_def def = {.position = v3(0, y, 30), .mode = mode, .name = "hero"};
    assert_non_null(gait_world_spawn(f->world, &def, &f->error));
}

/* Beside the wall, on the step, in the air and in the water. */
static void spawn_one_for_each_mode(fixture *f) {
    for (int i = 0; i < CHARACTERS; i++) {
        spawn(f, 500.0 * i, i == 2 ? GAIT_FLYING : GAIT_WALKING);
    }
}

/* Runs out and back with jumps, taking the events as a host does. Returns a bit for each mode seen. */
static unsigned play(fixture *f, int ticks, bool (*step)(gait_world *, gait_error *)) {
    unsigned modes = 0;
    for (int left = ticks; left > 0; left--) {
        const int64_t phase = f->world->tick % LAP_TICKS;
        const uint32_t buttons = phase % 120 == 40 ? GAIT_BUTTON_JUMP : phase % 120 < 60 ? GAIT_BUTTON_WALL_RUN : 0;
        for (uint32_t i = 0; i < f->world->characters.count; i++) {
            gait_character *character = gait_character_at(f->world, i);
            character->next_input = gait_quantize_input(phase < LAP_TICKS / 2 ? 1 : -1, 0, 0, 0, buttons);
            gait_keep_first_events(&character->actor.events, 0);
            modes |= 1U << character->state->mode;
        }
        if (!step(f->world, &f->error)) {
            fail_msg("%s", f->error.message);
        }
    }
    return modes;
}

static const unsigned BASIC_MODES =
    1U << GAIT_WALKING | 1U << GAIT_FALLING | 1U << GAIT_SWIMMING | 1U << GAIT_FLYING | 1U << GAIT_WALL_RUN;

static void *save(const fixture *f) {
    void *saved = test_malloc(gait_world_saved_size(f->world));
    gait_world_save(f->world, saved);
    return saved;
}

static void hidden_state_is_named_by_tick_field_and_both_values(void **state) {
    fixture *f = *state;
    spawn(f, 0, f->counting_mode);
    assert_true(gait_world_step_checked(f->world, &f->error));
    assert_true(gait_world_step_checked(f->world, &f->error));
    assert_false(gait_world_step_checked(f->world, &f->error));
    assert_string_equal(f->error.message,
                        "rollback mismatch on tick 3: 'yaw' of hero in mode 'counting' was 1, but 2 on replay");
}

static void an_event_that_is_not_replayed_is_named(void **state) {
    fixture *f = *state;
    spawn(f, 0, f->emitting_mode);
    assert_false(gait_world_step_checked(f->world, &f->error));
    assert_string_equal(
        f->error.message,
        "rollback mismatch on tick 1: 'events' of hero in mode 'emitting' was only_once, but none on replay");
}

static void a_restored_world_repeats_itself(void **state) {
    fixture *f = *state;
    spawn_one_for_each_mode(f);
    play(f, 50, gait_world_step);
    void *early = save(f);
    const uint64_t early_hash = gait_world_hash(f->world);
    assert_int_equal(play(f, LAP_TICKS, gait_world_step), BASIC_MODES);
    const uint64_t late_hash = gait_world_hash(f->world);
    assert_int_not_equal(late_hash, early_hash);

    assert_true(gait_world_restore(f->world, early, &f->error));
    assert_int_equal(f->world->tick, 50);
    assert_int_equal(gait_world_hash(f->world), early_hash);
    play(f, LAP_TICKS, gait_world_step_checked);
    assert_int_equal(gait_world_hash(f->world), late_hash);
    test_free(early);
}

static void restoring_removes_and_brings_back_later_characters(void **state) {
    fixture *f = *state;
    spawn(f, 0, GAIT_WALKING);
    void *alone = save(f);
    spawn(f, 500, GAIT_WALKING);
    play(f, 10, gait_world_step);
    void *together = save(f);
    const uint64_t hash = gait_world_hash(f->world);

    assert_true(gait_world_restore(f->world, alone, &f->error));
    assert_int_equal(f->world->characters.count, 1);
    assert_true(gait_world_restore(f->world, together, &f->error));
    assert_int_equal(gait_world_hash(f->world), hash);

    assert_true(gait_world_restore(f->world, alone, &f->error));
    spawn(f, 1000, GAIT_WALKING);
    assert_false(gait_world_restore(f->world, together, &f->error));
    test_free(alone);
    test_free(together);
}

static void fill_slots(fixture *f, int first, int count) {
    gait_character *hero = gait_character_at(f->world, 0);
    const int32_t mass = (int32_t)(gait_table_find(&f->library->params, "mass") - f->library->params.fields.items);
    for (int i = first; i < first + count; i++) {
        const gait_name name = (gait_name)i + 1;
        assert_true(
            gait_add_modifier(hero, (gait_modifier){.name = name, .param = mass, .add = 1, .multiply = 1}, &f->error));
        assert_true(gait_add_layered_move(hero, (gait_layered_move){.name = name, .ticks = 9}, &f->error));
        assert_true(gait_add_tag(&hero->actor, &(gait_tag){{name}, 1}, 9, &f->error));
    }
}

/* A save passes over unused slots, so whatever the memory held there must not come back. */
static void slots_are_restored_from_fewer_and_from_more(void **state) {
    fixture *f = *state;
    spawn(f, 0, GAIT_WALKING);
    const size_t size = gait_world_saved_size(f->world);
    void *saves[3];
    uint64_t hashes[3];
    size_t used[3];
    for (int i = 0; i < 3; i++) {
        fill_slots(f, 2 * i, i);
        saves[i] = memset(test_malloc(size), 0xA5, size);
        used[i] = gait_world_save(f->world, saves[i]);
        hashes[i] = gait_world_hash(f->world);
    }
    assert_true(used[0] < size / 4 && used[0] < used[1] && used[2] - used[1] == 2 * (used[1] - used[0]));
    static const int ORDER[] = {1, 0, 2, 0, 1, 2}, SLOTS_USED[] = {0, 1, 3};
    for (size_t i = 0; i < GAIT_COUNT_OF(ORDER); i++) {
        assert_true(gait_world_restore(f->world, saves[ORDER[i]], &f->error));
        assert_int_equal(gait_world_hash(f->world), hashes[ORDER[i]]);
        assert_true(gait_character_at(f->world, 0)->params->mass == 100 + SLOTS_USED[ORDER[i]]);
    }
    for (int i = 0; i < 3; i++) {
        test_free(saves[i]);
    }
}

static void a_steady_tick_allocates_nothing(void **state) {
    fixture *f = *state;
    spawn_one_for_each_mode(f);
    play(f, LAP_TICKS, gait_world_step); /* the caches grow to their size */
    assert_true(f->allocations > 0);
    f->allocations = 0;
    assert_int_equal(play(f, 4 * LAP_TICKS, gait_world_step), BASIC_MODES);
    assert_int_equal(f->allocations, 0);
}

#define IN_A_WORLD(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(hidden_state_is_named_by_tick_field_and_both_values),
        IN_A_WORLD(an_event_that_is_not_replayed_is_named),
        IN_A_WORLD(a_restored_world_repeats_itself),
        IN_A_WORLD(restoring_removes_and_brings_back_later_characters),
        IN_A_WORLD(slots_are_restored_from_fewer_and_from_more),
        IN_A_WORLD(a_steady_tick_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
