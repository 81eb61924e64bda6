/* A second kind of actor, which is only a field table and a few callbacks. The world does the rest for it. */
#include "actor/roster.h"
#include "actor/timers.h"
#include "host_checks.h"
#include "world/mail.h"
#include "world/world.h"

enum { RING_TICKS = 10 };

/* A counter counts its ticks, keeps a timer going, and counts the rings that it hears. */
#define COUNTER_FIELDS(X) GAIT_ACTOR_FIELDS(X) X(INTEGER, count) X(INTEGER, rings) X(NUMBER, luck) X(CHARACTER, keeper)

typedef struct counter_state {
    COUNTER_FIELDS(GAIT_DECLARE)
} counter_state;

#define GAIT_DESCRIBED counter_state
static const gait_field COUNTER[] = {COUNTER_FIELDS(GAIT_DESCRIBE)};

static counter_state *state_of(const gait_actor *actor) {
    return (void *)actor->block;
}

static void tick_counter(gait_actor *actor) {
    state_of(actor)->count++;
    state_of(actor)->luck = gait_random(actor->random);
    if (*actor->timer_count == 0) {
        assert_true(gait_set_timer(actor, "ring", RING_TICKS, NULL));
    }
}

static void hear_ring(void *user, gait_actor *actor, gait_call *call) {
    (void)user;
    state_of(actor)->rings += strcmp(call->event->name, "ring") == 0;
}

static void destroy_counter(gait_actor *actor) {
    gait_free(actor->allocator, actor);
}

typedef struct yard {
    host host;
    counting_heap heap;
    gait_allocator allocator;
    gait_arena arena;
    gait_table table;
    gait_handler listener;
    gait_handlers listeners;
    gait_roster counters;
} yard;

static int open_yard(void **state) {
    yard *own = *state = calloc(1, sizeof *own);
    own->allocator = counting_allocator(&own->heap);
    assert_true(open_host(&own->host, (host_def){.allocator = &own->allocator}));
    own->table.arena = &own->arena;
    gait_table_add_struct(&own->table, NULL, GAIT_STRUCT(counter_state, COUNTER), 0);
    own->listener.callbacks[GAIT_ON_EVENT] = hear_ring;
    own->listeners = (gait_handlers){&own->listener, 1, 1};
    const gait_actor_kind kind = {.table = &own->table,
                                  .listeners = &own->listeners,
                                  .timers_offset = gait_declare_timers(&own->table),
                                  .tick = tick_counter,
                                  .destroy = destroy_counter};
    gait_world_add_kind(own->host.world, &own->counters, &kind);
    return 0;
}

static int close_yard(void **state) {
    yard *own = *state;
    close_host(&own->host);
    gait_arena_free(&own->arena);
    assert_int_equal(own->heap.blocks, 0);
    free(own);
    return 0;
}

static gait_actor *add_counter(yard *own) {
    gait_actor *actor = gait_allocate(&own->allocator, 1, sizeof *actor + own->table.defaults.count);
    assert_works(own->host, gait_enroll(&own->counters, actor, actor + 1, "counter", 0,
                                        gait_world_tick(own->host.world), &own->host.error));
    return actor;
}

static void it_ticks_and_hears_its_timer(void **state) {
    yard *own = *state;
    gait_actor *counter = add_counter(own);
    assert_null(gait_actor_character(counter));
    for (int tick = 1; tick <= 3 * RING_TICKS; tick++) {
        run_ticks(&own->host, 1);
        assert_int_equal(state_of(counter)->count, tick);
        assert_int_equal(state_of(counter)->rings, tick / RING_TICKS);
    }
}

static void it_is_saved_restored_and_hashed_with_the_world(void **state) {
    enum { SAVED_TICK = RING_TICKS + 3, LAST_TICK = 3 * RING_TICKS };
    yard *own = *state;
    gait_world *world = own->host.world;
    add_at(&own->host, 0, 0, 100);
    const gait_actor *counter = add_counter(own);
    run_ticks(&own->host, SAVED_TICK);
    void *saved = saved_state(&own->host);
    const uint64_t saved_hash = gait_world_hash(world);
    run_ticks(&own->host, LAST_TICK - SAVED_TICK);
    const uint64_t last_hash = gait_world_hash(world);

    assert_works(own->host, gait_world_restore(world, saved, &own->host.error));
    assert_int_equal(state_of(counter)->count, SAVED_TICK);
    assert_int_equal(gait_world_hash(world), saved_hash);
    run_ticks(&own->host, LAST_TICK - SAVED_TICK);
    assert_int_equal(state_of(counter)->rings, LAST_TICK / RING_TICKS);
    assert_int_equal(gait_world_hash(world), last_hash);
    state_of(counter)->count++;
    assert_int_not_equal(gait_world_hash(world), last_hash);
    test_free(saved);
}

static void a_restore_undoes_adding_and_removing_it(void **state) {
    yard *own = *state;
    gait_actor *first = add_counter(own);
    const uint32_t first_generation = (uint32_t)first->serial;
    void *saved = saved_state(&own->host);
    const uint32_t second_generation = (uint32_t)add_counter(own)->serial;
    gait_vacate(first, 0);
    assert_null(gait_find_actor(&own->counters, 1, first_generation));
    assert_non_null(gait_find_actor(&own->counters, 2, second_generation));

    assert_works(own->host, gait_world_restore(own->host.world, saved, &own->host.error));
    assert_ptr_equal(gait_find_actor(&own->counters, 1, first_generation), first);
    assert_null(gait_find_actor(&own->counters, 2, second_generation));
    test_free(saved);
}

static void it_gets_mail_from_a_character_and_forgets_one_that_is_removed(void **state) {
    yard *own = *state;
    const gait_character_id keeper = add_at(&own->host, 0, 0, 0);
    const gait_actor *counter = add_counter(own);
    state_of(counter)->keeper = (int32_t)keeper.number;
    gait_world_post(gait_character_actor(gait_world_character(own->host.world, keeper)), counter, "ring",
                    (gait_bytes){0});
    run_ticks(&own->host, 1);
    assert_int_equal(state_of(counter)->rings, 1);
    gait_world_remove_character(own->host.world, keeper);
    assert_int_equal(state_of(counter)->keeper, 0);
}

static void its_events_do_not_pile_up_while_the_host_takes_events(void **state) {
    yard *own = *state;
    const gait_actor *counter = add_counter(own);
    run_ticks(&own->host, RING_TICKS);
    assert_int_equal(counter->events.records.count, 1);
    gait_world_take_events(own->host.world, NULL, NULL);
    assert_int_equal(counter->events.records.count, 0);
}

#define YARD_TEST(name) cmocka_unit_test_setup_teardown(name, open_yard, close_yard)

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(it_ticks_and_hears_its_timer),
        YARD_TEST(it_is_saved_restored_and_hashed_with_the_world),
        YARD_TEST(a_restore_undoes_adding_and_removing_it),
        YARD_TEST(it_gets_mail_from_a_character_and_forgets_one_that_is_removed),
        YARD_TEST(its_events_do_not_pile_up_while_the_host_takes_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
