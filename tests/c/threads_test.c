/* However a step is shared out, it gives the same bits, events and errors. */
#include "host_checks.h"

enum { CROWD = 150, TICKS = 120 };

static const char *const SHIPPED[] = {"glide", "dash", "slide", "sprint", "climbing", "character", NULL};

/* It reads its neighbours' state, writes to them, and spells tags that are new to the library. */
static const char GOSSIP[] = "behavior 'gossip' { state = { rumor = 0 }, tick = function(self, c)\n"
                             "  for _, other in ipairs(c:nearby(120)) do\n"
                             "    self.rumor = (self.rumor + other.state.gossip.rumor + other.velocity.x) % 1000\n"
                             "    if c:random() < 0.02 then other:send 'Noise.Heard' end\n"
                             "  end\n"
                             "  if c.tick % 40 == c.id % 40 then c:add_tag('Heard.N' .. c.id, 0.1) end\n"
                             "  self.rumor = self.rumor + #c.tags\n"
                             "end }";

static void run_backward(void *context, gait_job *job, void *job_context, uint32_t count) {
    (void)context;
    while (count > 0) {
        job(job_context, --count);
    }
}

static void mix_event(void *context, gait_character_id id, const gait_event *event) {
    uint64_t *hash = context;
    *hash = (*hash * 31 + id.number) * 31 + (uint64_t)event->tick;
    for (const char *letter = event->name; *letter; letter++) {
        *hash = *hash * 31 + (uint8_t)*letter;
    }
}

static void add_crowd(host *game, gait_character_id ids[CROWD]) {
    for (int i = 0; i < CROWD; i++) {
        const int row = i / 15;
        ids[i] = add_at(game, -1500 + 75 * (i % 15), -900 + 75 * row, 20);
    }
}

static uint64_t hash_of_run(host_def def) {
    host game;
    gait_character_id ids[CROWD];
    assert_works(game, open_host(&game, def));
    add_crowd(&game, ids);
    uint64_t events = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = 0; i < CROWD; i++) {
            gait_character_control(gait_world_character(game.world, ids[i]), erratic_controls(i, tick));
        }
        run_ticks(&game, 1);
        gait_world_take_events(game.world, mix_event, &events);
    }
    assert_int_not_equal(events, 0);
    const uint64_t hash = gait_world_hash(game.world) ^ events;
    close_host(&game);
    return hash;
}

static void assert_threads_agree(host_def def) {
    def.world.threads = 1;
    const uint64_t alone = hash_of_run(def);
    def.world.threads = 2;
    assert_int_equal(hash_of_run(def), alone);
    def.world.threads = 5;
    assert_int_equal(hash_of_run(def), alone);
    def.world.run_jobs = run_backward;
    assert_int_equal(hash_of_run(def), alone);
}

static void a_native_crowd_is_the_same_on_any_threads(void **state) {
    (void)state;
    assert_threads_agree((host_def){0});
}

static void a_scripted_crowd_is_the_same_on_any_threads(void **state) {
    (void)state;
    assert_threads_agree((host_def){.shipped = SHIPPED, .script = GOSSIP});
}

static void the_error_is_that_of_the_lowest_id(void **state) {
    (void)state;
    const host_def def = {.script = "behavior 'b' { tick = function(self, c)\n"
                                    "  if c.id >= 40 then error('id ' .. c.id .. '!') end end }",
                          .world.threads = 4};
    host game;
    gait_character_id ids[CROWD];
    assert_works(game, open_host(&game, def));
    add_crowd(&game, ids);
    for (int tick = 0; tick < 20; tick++) {
        assert_refused(game, gait_world_step(game.world, &game.error), "own.lua:2: id 40!");
    }
    const gait_world_def wider = {.level = game.level, .library = game.library, .tick_rate = 60, .threads = 5};
    assert_refused(game, gait_world_create(&wider, &game.error), "loaded for only 4");
    close_host(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_native_crowd_is_the_same_on_any_threads),
        cmocka_unit_test(a_scripted_crowd_is_the_same_on_any_threads),
        cmocka_unit_test(the_error_is_that_of_the_lowest_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
