/* What the library asks of its allocator: nothing in a steady tick, and nothing lost when the answer is no. */
#include "host_checks.h"
#include "lua/blocks.h"

enum { CROWD = 12 };

static void add_crowd(host *game, gait_character_id ids[CROWD]) {
    for (int i = 0; i < CROWD; i++) {
        ids[i] = add_at(game, -1400 + 330 * i, -700 + 150 * i, 20);
    }
}

/* Caches grow when a character first meets a crowded place, so the second run over the same ground is the steady one.
 */
static void a_steady_tick_of_native_modes_allocates_nothing(void **state) {
    (void)state;
    counting_heap heap = {0};
    const gait_allocator allocator = counting_allocator(&heap);
    host game;
    gait_character_id ids[CROWD];
    assert_works(game, open_host(&game, (host_def){.allocator = &allocator}));
    add_crowd(&game, ids);
    void *start = saved_state(&game);
    const long before = heap.calls;
    wander(&game, ids, CROWD, 1200);
    assert_true(before > 0 && heap.calls - before <= 8 * CROWD);
    assert_works(game, gait_world_restore(game.world, start, &game.error));
    const long warm = heap.calls;
    wander(&game, ids, CROWD, 1200);
    assert_int_equal(heap.calls, warm);
    test_free(start);
    close_host(&game);
    assert_int_equal(heap.blocks, 0);
}

static void a_steady_tick_in_lua_allocates_nothing(void **state) {
    (void)state;
    if (GAIT_LARGEST_SMALL_BLOCK == 0) {
        skip(); /* a sanitizer is shown every block */
    }
    static const char SCRIPT[] = "use 'ledge_hang' use 'surf' use 'surfaces' use 'air_strafe' use 'planets'\n"
                                 "behavior 'litter' { tick = function(self, c)\n"
                                 "  local places = {}\n"
                                 "  for i = 1, 1 + c.tick % 40 do places[i] = c.position + c.forward * i end\n"
                                 "  c:emit('seen', { floor = c.floor ~= nil, text = ('x'):rep(c.tick % 200) })\n"
                                 "end }";
    counting_heap heap = {0};
    const gait_allocator allocator = counting_allocator(&heap);
    host game;
    gait_character_id ids[CROWD];
    assert_works(game, open_host(&game, (host_def){.allocator = &allocator, .script = SCRIPT}));
    add_crowd(&game, ids);
    void *start = saved_state(&game);
    long calls[3];
    for (int run = 0; run < 3; run++) {
        assert_works(game, gait_world_restore(game.world, start, &game.error));
        wander(&game, ids, CROWD, 1200);
        calls[run] = heap.calls;
    }
    assert_int_equal(calls[2], calls[1]);
    test_free(start);
    close_host(&game);
    assert_int_equal(heap.blocks, 0);
}

static void lua_memory_stays_flat_over_a_million_ticks(void **state) {
    (void)state;
    static const char SCRIPT[] = "mode 'orbit' { state = { ticks = 0 }, tick = function(self, c, dt)\n"
                                 "  self.ticks = self.ticks + 1\n"
                                 "  c.velocity = vec3(self.ticks, 1, 0):normalized()\n"
                                 "  if self.ticks % 16 == 0 then c:emit('lap ' .. self.ticks, { c.position }) end\n"
                                 "end }";
    enum { TICKS = 1000000, PARTS = 10 };
    counting_heap heap = {0};
    const gait_allocator allocator = counting_allocator(&heap);
    host game;
    assert_works(game, open_host(&game, (host_def){.allocator = &allocator, .script = SCRIPT}));
    const gait_character_id id =
        gait_world_add_character(game.world, &(gait_character_def){.mode = "orbit"}, &game.error);
    long peaks[PARTS] = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        run_ticks(&game, 1);
        gait_world_take_events(game.world, NULL, NULL);
        long *peak = &peaks[tick / (TICKS / PARTS)];
        *peak = heap.bytes > *peak ? heap.bytes : *peak;
    }
    assert_near(gait_character_value(gait_world_character(game.world, id), "orbit.ticks").number, TICKS, 0);
    assert_in_range(peaks[PARTS - 1], 1, peaks[0] + TICKS / 10); /* a leak of one byte in ten ticks would show */
    close_host(&game);
    assert_int_equal(heap.blocks, 0);
}

static void hand_to_client(void *context, gait_character_id id, gait_bytes packet) {
    (void)id;
    gait_net_client_receive(*(gait_net_client **)context, packet, &(gait_error){""});
}

static void drop(void *context, gait_character_id id, gait_bytes packet) {
    (void)context, (void)id, (void)packet;
}

static bool play_online(host *game, gait_character_id player) {
    gait_world_def def = gait_default_world_def();
    def.level = game->level;
    def.library = game->library;
    host remote = {.world = gait_world_create(&def, &game->error)};
    gait_net_client *client = NULL;
    gait_net_def net = gait_default_net_def();
    net.send = hand_to_client;
    net.context = (void *)&client;
    gait_net_server *server = gait_net_server_create(game->world, &net, &game->error);
    net.send = drop;
    client = gait_net_client_create(remote.world, add_at(&remote, 0, 0, 0), &net, &game->error);
    bool ok = server && client && gait_net_server_add_client(server, player, &game->error);
    for (int tick = 0; ok && tick < 10; tick++) {
        ok = gait_net_server_step(server, &game->error) && gait_net_client_step(client, &game->error);
    }
    gait_net_server_destroy(server);
    gait_net_client_destroy(client);
    gait_world_destroy(remote.world);
    return ok;
}

static bool live_a_whole_life(host *game, host_def def) {
    gait_character_id first = {0}, second = {0};
    bool ok = open_host(game, def) && (first = add_at(game, 0, 0, 0)).number &&
              (second = add_at(game, 50, 0, 0)).number &&
              gait_world_move_body(game->world, 0, (gait_transform){{0, RAFT_Y, 50}, {0, 0, 0, 1}}, &game->error);
    for (int tick = 0; ok && tick < 40; tick++) {
        gait_character_control(gait_world_character(game->world, first), erratic_controls(1, 30 * tick));
        ok = gait_world_step(game->world, &game->error);
    }
    ok = ok && play_online(game, second);
    close_host(game);
    return ok;
}

/* Fails each `stride`th allocation in turn, until a life needs no more. Returns how many lives ended in an error. */
static long fail_each_allocation(host_def def, long stride, bool keeps_failing) {
    for (long failing = 1, errors = 0;; failing += stride) {
        counting_heap heap = {.failing_call = failing, .keeps_failing = keeps_failing};
        const gait_allocator allocator = counting_allocator(&heap);
        def.allocator = &allocator;
        host game;
        const bool ok = live_a_whole_life(&game, def);
        if (heap.blocks != 0 || (!ok && !strstr(game.error.message, "memory"))) {
            fail_msg("failing allocation %ld left %ld blocks: %s", failing, (long)heap.blocks, game.error.message);
        }
        errors += !ok;
        if (heap.calls < failing) {
            assert_true(ok);
            return errors;
        }
    }
}

static void a_failed_allocation_is_an_error_that_leaks_nothing(void **state) {
    (void)state;
    assert_true(fail_each_allocation((host_def){.has_props = true, .world.threads = 1}, 1, false) > 100);
}

/* Lua collects and tries again, so only a lasting failure is an error. */
static void the_same_holds_with_scripts_and_threads(void **state) {
    (void)state;
    const host_def def = {.shipped = (const char *[]){"glide", "character", NULL},
                          .script = "behavior 'b' { tick = function(self, c) c:add_tag('A.B', 0.1) end }",
                          .world.threads = 2};
    assert_true(fail_each_allocation(def, 97, true) > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_tick_of_native_modes_allocates_nothing),
        cmocka_unit_test(a_steady_tick_in_lua_allocates_nothing),
        cmocka_unit_test(lua_memory_stays_flat_over_a_million_ticks),
        cmocka_unit_test(a_failed_allocation_is_an_error_that_leaks_nothing),
        cmocka_unit_test(the_same_holds_with_scripts_and_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
