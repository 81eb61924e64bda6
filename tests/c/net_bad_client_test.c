/* A client that lies, floods or sends rubbish harms only itself. On every tick the rig checks the limits of rewinding.
 */
#include "gait/math.h"
#include "net_rig.h"

enum {
    JOINING_CORRECTION = 1,
    LEAD_TICKS = NET_TICK_RATE / 2 + 2, /* of moves that the server keeps */
    PACKETS_A_TICK = 16,
    LONGEST_BURST = 256,
};

static const gait_input AHEAD = {.forward = GAIT_AXIS_STEPS};

static int64_t now_of(const net_rig *self) {
    return self->end.world->tick;
}

static gait_character *twin_of(const net_rig *self) {
    return self->seats[OTHER].twin;
}

/* The first for which the server still takes a move. */
static int64_t first_open_tick(const net_rig *self) {
    return gait_strand_of(&self->server->timeline, twin_of(self))->confirmed_tick + 1;
}

static void tell_server(net_rig *self, gait_bytes packet) {
    gait_net_server_receive(self->server, gait_character_id_of(twin_of(self)), packet);
}

static gait_moves steady_moves(int64_t first_tick, uint32_t count, gait_input input) {
    gait_moves moves = {.correction = JOINING_CORRECTION, .foresight = 1, .first_tick = first_tick, .count = count};
    for (uint32_t i = 0; i < count; i++) {
        moves.inputs[i] = input;
    }
    return moves;
}

static gait_bytes steady_packet(net_rig *self, int64_t first_tick, uint32_t count, gait_input input) {
    const gait_moves moves = steady_moves(first_tick, count, input);
    return gait_write_moves(&moves, self->buffer);
}

/* No guess is right about it. It jumps, so events pile up for a client that never agrees. */
static gait_input restless_input(int64_t tick) {
    return gait_quantize_input(1, 0, (double)(tick % 60 * 6), 0, tick % 2 ? GAIT_BUTTON_JUMP : 0);
}

static void wait_ticks(net_rig *self, int ticks) {
    while (ticks-- > 0) {
        serve(self);
    }
}

static void assert_honest_is_undisturbed(const net_rig *self) {
    const net_seat *honest = &self->seats[HONEST];
    const gait_peer_counts counts = counts_of_peer(self, HONEST);
    assert_int_equal(counts.corrections + counts.forced + counts.flooded + counts.malformed + counts.clamped, 0);
    const gait_client_counts own = gait_net_client_counts(honest->client);
    assert_int_equal(own.corrections + own.malformed, 0);
    assert_in_range(honest->hero->state->tick - now_of(self), 0, 8); /* the link takes 3 ticks */
    assert_memory_equal(&gait_predicted_state(&honest->client->prediction, now_of(self))->position,
                        &honest->twin->state->position, sizeof(gait_vec3));
}

/* `misbehave` is called before each tick. The first third of them lets the server's buffers reach their sizes. */
static void assert_harms_only_itself(net_rig *self, void (*misbehave)(net_rig *self), int ticks) {
    size_t allocations = 0;
    for (int tick = 0; tick < ticks; tick++) {
        allocations = tick == ticks / 3 ? self->end.allocations : allocations;
        misbehave(self);
        serve(self);
    }
    assert_int_equal(self->end.allocations, allocations);
    assert_honest_is_undisturbed(self);
}

/* Damage ------------------------------------------------------------------------------------------------------------*/

static void truncated_oversized_and_random_packets_are_dropped(void **state) {
    net_rig *self = *state;
    const gait_input input = gait_quantize_input(1, 0, 30, 0, 0);
    const int64_t first = first_open_tick(self);
    const uint32_t whole = steady_packet(self, first, 9, input).size;
    for (uint32_t size = 0; size < whole; size++) {
        tell_server(self, (gait_bytes){steady_packet(self, first, 9, input).data, size});
        tell_server(self, sealed(self, size % (whole - 4)));
        steady_packet(self, first, 9, input);
        tell_server(self, sealed(self, GAIT_LARGEST_MOVES_PACKET + size * 1000));
        tell_server(self, noise(self, 1 + random_below(&self->random, 2000)));
        assert_int_equal(serve(self), 0);
    }
    assert_int_equal(counts_of_peer(self, OTHER).malformed, 4 * whole);
    assert_false(gait_knows_input(&gait_strand_of(&self->server->timeline, twin_of(self))->inputs, first + 8));
    assert_honest_is_undisturbed(self);
}

static void send_forgeries(net_rig *self) {
    const int64_t next = now_of(self) + 1;
    gait_input input = restless_input(next);
    input.forward = 30000;
    for (int i = 0; i < 7; i++) {
        tell_server(self, mutated(self, steady_packet(self, next, 1 + i, input)));
        const uint32_t size = noise(self, 1 + random_below(&self->random, 300)).size;
        self->buffer[0] = (uint8_t)((self->buffer[0] & 0xF0) | GAIT_PACKET_MOVES);
        tell_server(self, sealed(self, size));
    }
}

static void forged_packets_do_not_grow_the_server(void **state) {
    net_rig *self = *state;
    assert_harms_only_itself(self, send_forgeries, 9000);
    assert_true(counts_of_peer(self, OTHER).malformed > 9000 && counts_of_peer(self, OTHER).clamped > 0);
}

static void a_move_that_is_known_is_never_replaced(void **state) {
    net_rig *self = *state;
    const int64_t first = first_open_tick(self);
    for (int i = 0; i < 10; i++) {
        tell_server(self, steady_packet(self, first, 20, gait_quantize_input(i == 0, i > 0, 0, 0, 0)));
        assert_true(serve(self) == 0 || i == 0);
        assert_true(now_of(self) < first ||
                    (twin_of(self)->state->input_forward == 1 && twin_of(self)->state->input_right == 0));
    }
    assert_int_equal(counts_of_peer(self, OTHER).stale, 9);
    assert_int_equal(first_open_tick(self), first + 20);
}

static void oversized_input_is_clamped(void **state) {
    net_rig *self = *state;
    const gait_input input = {INT16_MAX, INT16_MIN, INT16_MAX, INT16_MIN, UINT32_MAX << 4};
    const gait_state *twin = twin_of(self)->state;
    for (int tick = 0; tick < 120; tick++) {
        tell_server(self, steady_packet(self, first_open_tick(self), 1, input));
        serve(self);
    }
    assert_int_equal(counts_of_peer(self, OTHER).clamped, 120);
    assert_float_equal(v3_length(twin->velocity), 600, 1e-3);
    assert_true(twin->buttons == 0 && twin->look_pitch == -90 && fabs(twin->look_yaw) == 180);
}

/* Floods ------------------------------------------------------------------------------------------------------------*/

static void flood(net_rig *self) {
    const double x = twin_of(self)->state->position.x;
    for (int i = 0; i < 100; i++) {
        tell_server(self, steady_packet(self, now_of(self) + 1 + i, GAIT_MOST_MOVES, AHEAD));
    }
    assert_true(twin_of(self)->state->position.x == x);
    assert_int_equal(first_open_tick(self), now_of(self) + LEAD_TICKS + 1);
}

static void a_flood_of_moves_gains_no_time(void **state) {
    net_rig *self = *state;
    enum { TICKS = 900 };
    tell_server(self, steady_packet(self, first_open_tick(self), 9, AHEAD));
    serve(self);
    const gait_vec3 start = twin_of(self)->state->position;
    assert_harms_only_itself(self, flood, TICKS);
    assert_true(v3_length(v3_flat(v3_sub(twin_of(self)->state->position, start))) <=
                600.0 * TICKS / NET_TICK_RATE + 1e-6);
    const uint64_t heard = LONGEST_BURST + (TICKS - 1) * PACKETS_A_TICK;
    assert_int_equal(counts_of_peer(self, OTHER).flooded, UINT64_C(100) * TICKS - heard);
    assert_int_equal(counts_of_peer(self, OTHER).held_back, heard);
}

/* The packets that its link has held up for a second all come at once. */
static void a_burst_after_a_stall_is_no_flood(void **state) {
    net_rig *self = *state;
    const int64_t first = first_open_tick(self);
    wait_ticks(self, 60);
    for (uint32_t count = 1; count <= 60; count++) {
        tell_server(self, steady_packet(self, first, count, AHEAD));
    }
    assert_int_equal(serve(self), REWIND_TICKS);
    const gait_peer_counts counts = counts_of_peer(self, OTHER);
    assert_int_equal(counts.packets, 60);
    assert_int_equal(counts.flooded + counts.malformed, 0);
    assert_int_equal(first_open_tick(self), first + 60);
    assert_honest_is_undisturbed(self);
}

/* Lies about time ---------------------------------------------------------------------------------------------------*/

static void send_the_distant_past(net_rig *self) {
    const int64_t last = now_of(self) - REWIND_TICKS;
    tell_server(self, steady_packet(self, 0, 20, restless_input(last)));
    tell_server(self, steady_packet(self, last - 19, 20, restless_input(last)));
}

static void moves_that_are_too_late_rewind_nothing(void **state) {
    net_rig *self = *state;
    const uint64_t rewinds = gait_net_server_counts(self->server).rewinds;
    assert_harms_only_itself(self, send_the_distant_past, 600);
    assert_int_equal(gait_net_server_counts(self->server).rewinds, rewinds);
    assert_int_equal(counts_of_peer(self, OTHER).stale, 2 * 600);
    assert_in_range(counts_of_peer(self, OTHER).forced, 600 - REWIND_TICKS - 8, 600 - REWIND_TICKS);
    assert_true(v3_is_zero(twin_of(self)->state->velocity));
}

static void send_the_distant_future(net_rig *self) {
    const int64_t ticks[] = {now_of(self) + LEAD_TICKS + 1, now_of(self) + INT32_MAX, GAIT_LAST_TICK,
                             GAIT_LAST_TICK + 1};
    for (size_t i = 0; i < GAIT_COUNT_OF(ticks); i++) {
        tell_server(self, steady_packet(self, ticks[i], GAIT_MOST_MOVES, AHEAD));
    }
}

static void moves_that_are_too_early_are_not_kept(void **state) {
    net_rig *self = *state;
    const uint64_t rewinds = gait_net_server_counts(self->server).rewinds;
    assert_harms_only_itself(self, send_the_distant_future, 600);
    assert_int_equal(gait_net_server_counts(self->server).rewinds, rewinds);
    assert_int_equal(counts_of_peer(self, OTHER).held_back, 3 * 600);
    assert_int_equal(counts_of_peer(self, OTHER).malformed, 600);
    assert_true(v3_is_zero(twin_of(self)->state->velocity));
}

static void send_as_late_as_allowed(net_rig *self) {
    const int64_t tick = now_of(self) - REWIND_TICKS + 1;
    tell_server(self, steady_packet(self, tick, 1, restless_input(tick)));
}

static void the_latest_moves_cost_one_rewind_a_tick(void **state) {
    net_rig *self = *state;
    enum { TICKS = 3000 };
    wait_ticks(self, 2 * REWIND_TICKS);
    const gait_peer_counts before = gait_net_server_counts(self->server);
    assert_harms_only_itself(self, send_as_late_as_allowed, TICKS);
    const gait_peer_counts after = gait_net_server_counts(self->server);
    assert_int_equal(after.rewinds - before.rewinds, TICKS);
    assert_int_equal(after.replayed - before.replayed, TICKS * REWIND_TICKS);
}

/* Each packet goes further back than the one before. */
static void many_late_packets_share_a_rewind(void **state) {
    net_rig *self = *state;
    wait_ticks(self, 2 * REWIND_TICKS);
    for (int64_t tick = now_of(self); tick > now_of(self) - 2 * (int64_t)REWIND_TICKS; tick--) {
        tell_server(self, steady_packet(self, tick, 1, restless_input(tick)));
    }
    assert_int_equal(serve(self), REWIND_TICKS);
    assert_int_equal(serve(self), 0);
    assert_int_equal(counts_of_peer(self, OTHER).stale, REWIND_TICKS);
    assert_honest_is_undisturbed(self);
}

static void claim_endless_foresight(net_rig *self) {
    gait_moves moves = steady_moves(first_open_tick(self), 1, (gait_input){0});
    moves.foresight = UINT64_C(1) << 60;
    tell_server(self, gait_write_moves(&moves, self->buffer));
}

static gait_character *add_bystander(net_rig *self, double distance) {
    const gait_spawn_def def = {.position = v3_add(v3_flat(twin_of(self)->state->position), v3(distance, 0, 0))};
    gait_character *character = gait_world_spawn(self->end.world, &def, &self->error);
    assert_non_null(character);
    return character;
}

/* Its company is those whose exact states it is sent. */
static void a_false_foresight_counts_as_a_second(void **state) {
    net_rig *self = *state;
    for (int tick = 0; tick < 120; tick++) { /* it comes to rest */
        tell_server(self, steady_packet(self, first_open_tick(self), 1, (gait_input){0}));
        serve(self);
    }
    const gait_character *near = add_bystander(self, 400), *far = add_bystander(self, 800);
    const gait_company *company = gait_peer_company(self->server->peers.items[OTHER]);
    wait_ticks(self, 6);
    assert_int_equal(company->count, 0);
    assert_harms_only_itself(self, claim_endless_foresight, 900);
    assert_true(gait_is_in_company(company, near));
    assert_false(gait_is_in_company(company, far));
}

static void claim_unsent_corrections(net_rig *self) {
    /* Its silence earns it the correction after that of joining, and no more until it has taken that. */
    static const uint64_t NUMBERS[] = {JOINING_CORRECTION + 2, 1000, UINT64_C(1) << 60};
    for (size_t i = 0; i < GAIT_COUNT_OF(NUMBERS); i++) {
        gait_moves moves = steady_moves(first_open_tick(self), 9, AHEAD);
        moves.correction = NUMBERS[i];
        tell_server(self, gait_write_moves(&moves, self->buffer));
    }
}

static void moves_that_answer_a_correction_never_sent_are_dropped(void **state) {
    net_rig *self = *state;
    gait_moves moves = steady_moves(first_open_tick(self), 9, AHEAD);
    moves.correction = JOINING_CORRECTION + 1;
    tell_server(self, gait_write_moves(&moves, self->buffer));
    assert_harms_only_itself(self, claim_unsent_corrections, 600);
    assert_int_equal(counts_of_peer(self, OTHER).malformed, 1 + 3 * 600);
    assert_true(v3_is_zero(twin_of(self)->state->velocity));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NET_TEST(truncated_oversized_and_random_packets_are_dropped),
        NET_TEST(forged_packets_do_not_grow_the_server),
        NET_TEST(a_move_that_is_known_is_never_replaced),
        NET_TEST(oversized_input_is_clamped),
        NET_TEST(a_flood_of_moves_gains_no_time),
        NET_TEST(a_burst_after_a_stall_is_no_flood),
        NET_TEST(moves_that_are_too_late_rewind_nothing),
        NET_TEST(moves_that_are_too_early_are_not_kept),
        NET_TEST(the_latest_moves_cost_one_rewind_a_tick),
        NET_TEST(many_late_packets_share_a_rewind),
        NET_TEST(a_false_foresight_counts_as_a_second),
        NET_TEST(moves_that_answer_a_correction_never_sent_are_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
