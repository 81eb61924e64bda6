/* Connections through the public API: to a simulated server, and to a real one on the loopback address. */
#include <pthread.h>

#include "host_checks.h"

typedef struct game {
    counting_heap heap;
    gait_allocator allocator;
    host here, there;
    gait_connection *connection;
    gait_smoother *smoother;
    gait_udp_server *server;
    atomic_int joins, departures;
} game;

static int open_game(void **state) {
    game *running = *state = calloc(1, sizeof *running);
    running->allocator = counting_allocator(&running->heap);
    assert_true(open_host(&running->here, (host_def){.allocator = &running->allocator}));
    assert_true(open_host(&running->there, (host_def){.allocator = &running->allocator}));
    running->smoother = gait_smoother_create(running->here.world, NULL);
    return 0;
}

static int close_game(void **state) {
    game *running = *state;
    gait_connection_destroy(running->connection);
    gait_udp_server_destroy(running->server);
    gait_smoother_destroy(running->smoother);
    close_host(&running->here);
    close_host(&running->there);
    assert_int_equal(running->heap.blocks, 0);
    free(running);
    return 0;
}

static void walk(game *running, gait_character_id id, int ticks) {
    host *here = &running->here;
    gait_character_control(gait_world_character(here->world, id), (gait_controls){.forward = 1});
    while (ticks-- > 0) {
        assert_works(*here, gait_smoother_before_step(running->smoother, &here->error));
        assert_works(*here, gait_connection_step(running->connection, false, &here->error));
        gait_smoother_after_step(running->smoother, running->connection);
    }
}

static void simulate(game *running) {
    const gait_net_def def = gait_default_net_def();
    running->connection = gait_connection_simulate(running->here.world, running->there.world, &def, NULL);
    gait_link_conditions conditions = gait_default_link_conditions();
    conditions.rtt_ms = 200;
    assert_true(gait_connection_set_conditions(running->connection, &conditions, NULL));
}

static gait_character_id join_at(game *running, double y) {
    host *here = &running->here;
    const gait_character_id id = add_at(here, 0, y, 0), twin = add_at(&running->there, 0, y, 0);
    assert_works(*here, gait_connection_join(running->connection, id, twin, &here->error));
    return id;
}

static void a_simulated_client_predicts_itself_and_sees_the_rest_late(void **state) {
    game *running = *state;
    simulate(running);
    const gait_connection *connection = running->connection;
    const gait_character_id walker = join_at(running, 0), watcher = join_at(running, 300);
    walk(running, walker, 90);
    const double x = status_of(&running->here, walker).position.x;
    assert_int_equal(gait_connection_client_counts(connection).corrections, 0);
    assert_true(gait_net_server_counts(gait_connection_server(connection)).packets > 0);
    assert_near(gait_connection_server_seconds(connection), 1.4, 0.02); /* the clients lead it by the way there */
    assert_near(gait_smoother_position(running->smoother, walker, 0.5).x, x - 5, 0.01);

    gait_character_snapshot other;
    assert_true(gait_connection_remote_character(connection, watcher, walker.number, GAIT_REMOTE_SHOWN, &other));
    assert_string_equal(other.replica.mode, "walking");
    assert_in_range(x - other.replica.position.x, 100, 300);
    gait_vec3 seen;
    assert_true(gait_world_position_seen(running->here.world, watcher.number, walker.number, &seen));
    assert_near(seen.x, other.replica.position.x, 0);
    gait_body_snapshot raft;
    assert_true(gait_connection_remote_body(connection, walker, 0, GAIT_REMOTE_NEWEST, &raft));
    assert_near(raft.pose.position.y, RAFT_Y, 0.1);
    assert_true(gait_connection_sent_counts(connection, walker, 0).fulls > 0);
}

static void a_removed_client_leaves_and_another_takes_its_number(void **state) {
    game *running = *state;
    simulate(running);
    const gait_character_id first = join_at(running, 0), second = join_at(running, 300);
    walk(running, first, 30);
    gait_world_remove_character(running->here.world, first);
    walk(running, second, 1);
    assert_false(gait_connection_has_client(running->connection, first));
    assert_int_equal(gait_world_character_id(running->there.world, first.number).number, first.number);
    walk(running, second, 6); /* the server is half a round trip behind */
    assert_int_equal(gait_world_character_id(running->there.world, first.number).number, 0);
    const gait_character_id third = join_at(running, 600);
    assert_int_equal(third.number, first.number);
    walk(running, third, 60);
    assert_true(status_of(&running->there, gait_world_character_id(running->there.world, 1)).position.x > 100);
}

static void bad_arguments_are_refused(void **state) {
    game *running = *state;
    host *here = &running->here;
    gait_error *error = &here->error;
    const gait_net_def def = gait_default_net_def();
    const gait_character_id nobody = {0};
    gait_udp_def udp = gait_default_udp_def();
    udp.secret = (gait_bytes){(const uint8_t *)"short", 5};
    assert_refused(*here, gait_udp_connect(here->world, &udp, error), "at least 16");
    assert_refused(*here, gait_udp_connect(here->world, NULL, error), "NULL");
    assert_refused(*here, gait_udp_server_create(here->world, NULL, error), "definition");
    assert_refused(*here, gait_connection_simulate(NULL, here->world, &def, error), "NULL");
    assert_refused(*here, gait_connection_simulate(here->world, here->world, &def, error), "of its own");
    assert_refused(*here, gait_connection_step(NULL, false, error), "NULL");
    assert_refused(*here, gait_net_server_create(here->world, NULL, error), "NULL");
    assert_refused(*here, gait_net_server_step(NULL, error), "NULL");
    assert_refused(*here, gait_net_client_step(NULL, error), "NULL");
    simulate(running);
    gait_connection *connection = running->connection;
    assert_refused(*here, gait_connection_simulate(here->world, running->there.world, &def, error), "already");
    assert_refused(*here, gait_world_step(here->world, error), "gait_connection_step");
    assert_refused(*here, gait_connection_set_conditions(connection, &(gait_link_conditions){.loss = 2}, error),
                   "loss");
    assert_refused(*here, gait_connection_set_tier(connection, 1, GAIT_TIER_LOW, error), "group below 1");
    assert_refused(*here, gait_connection_join(connection, nobody, nobody, error), "stale");
    assert_refused(*here, gait_connection_join(connection, add_at(here, 0, 0, 0), nobody, error), "twin");
    assert_refused(*here, gait_udp_join(connection, nobody, 0, error), "gait_udp_connect");
    assert_false(gait_connection_remote_body(connection, nobody, 0, GAIT_REMOTE_SHOWN, NULL));
}

static void count_event(void *context, const gait_udp_event *event) {
    game *running = context;
    running->joins += event->kind == GAIT_CLIENT_JOINED && event->id.number == 1;
    running->departures += event->kind == GAIT_CLIENT_LEFT;
}

static void *serve_until_one_leaves(void *context) {
    game *running = context;
    for (int tick = 0; tick < 1200 && running->departures == 0; tick++) {
        gait_udp_server_step(running->server);
    }
    return NULL;
}

static void a_client_joins_walks_and_leaves_over_udp(void **state) {
    game *running = *state;
    host *here = &running->here, *there = &running->there;
    gait_udp_server_def def = gait_default_udp_server_def();
    def.tell = count_event;
    def.context = running;
    assert_works(*there, running->server = gait_udp_server_create(there->world, &def, &there->error));
    def.udp.port = gait_udp_server_port(running->server);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, serve_until_one_leaves, running), 0);
    assert_works(*here, running->connection = gait_udp_connect(here->world, &def.udp, &here->error));
    const gait_character_id id = add_at(here, 0, 500, 0);
    assert_works(*here, gait_udp_join(running->connection, id, 0, &here->error));
    walk(running, id, 30);
    gait_connection_leave(running->connection, id);
    pthread_join(thread, NULL);
    assert_near(status_of(here, id).position.y, 0, 0.01); /* the server placed it */
    assert_true(status_of(here, id).position.x > 0);
    const gait_udp_counts counts = gait_udp_server_counts(running->server);
    assert_true(running->joins == 1 && counts.joined == 1 && counts.left == 1 && counts.peers.packets > 0);
}

#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_simulated_client_predicts_itself_and_sees_the_rest_late),
        GAME_TEST(a_removed_client_leaves_and_another_takes_its_number),
        GAME_TEST(bad_arguments_are_refused),
        GAME_TEST(a_client_joins_walks_and_leaves_over_udp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
