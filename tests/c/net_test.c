/* The coding of moves, the simulated link, and bad input to both ends. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "arena.h"
#include "gait/math.h"
#include "logic/playback.h"
#include "logic/tags.h"
#include "logic/tree.h"
#include "movement/modifiers.h"
#include "net/client.h"
#include "net/link.h"
#include "net/server.h"

enum { HONEST, OTHER, SEATS, ROOM = 70000 };

/* Two clients joined to a server with no delay. Tests speak for OTHER, or to it. */
typedef struct fixture {
    size_t allocations;
    gait_allocator allocator;
    uint64_t random;
    gait_level *level;
    gait_library *library;
    gait_world *server, *worlds[SEATS];
    gait_character *twins[SEATS], *heroes[SEATS];
    gait_peer *peers[SEATS];
    gait_client *clients[SEATS];
    gait_error error;
    uint8_t buffer[ROOM];
} fixture;

static void *counting_resize(void *context, void *block, size_t size) {
    if (size == 0) {
        free(block);
        return NULL;
    }
    ++*(size_t *)context;
    return realloc(block, size);
}

static uint32_t below(uint64_t *random, uint32_t limit) {
    return (uint32_t)(gait_random(random) * limit);
}

static void define_montage_and_tree(gait_library *library) {
    static const gait_section SECTION = {0, 600, -1};
    static const gait_tree_state ROOT = {.label = "root", .memory_end = sizeof(gait_state_memory)};
    const gait_montage montage = {
        "idle", .fps = 30, .length = 600, .rate = 1, .sections = &SECTION, .section_count = 1};
    const gait_tree tree = {"idle", &ROOT, 1, .memory_size = ROOT.memory_end};
    assert_true(GAIT_PUSH(&library->allocator, library->montages.all, montage));
    assert_true(GAIT_PUSH(&library->allocator, library->montages.names, "idle"));
    assert_true(GAIT_PUSH(&library->allocator, library->logic.trees, tree));
    assert_true(GAIT_PUSH(&library->allocator, library->logic.tree_names, "idle"));
}

static gait_character *spawn_for(fixture *f, gait_world *world, int seat) {
    gait_character *character =
        gait_world_spawn(world, &(gait_spawn_def){.position = v3(0, 50000.0 * seat, 0)}, &f->error);
    assert_non_null(character);
    character->state->random = 1; /* it follows the id, which differs between the worlds */
    return character;
}

static int set_up(void **state) {
    fixture *f = *state = calloc(1, sizeof *f);
    if (!f) {
        return -1;
    }
    f->allocator = (gait_allocator){counting_resize, &f->allocations};
    f->level = begin_level();
    add_block(f->level, v3(-90000, -90000, -100), v3(90000, 90000, 0), NULL);
    assert_true(gait_level_finish(f->level, &f->error));
    f->library = gait_library_create(&f->allocator, &f->error);
    define_montage_and_tree(f->library);
    assert_true(gait_library_finish(f->library, &f->error));
    const gait_world_def def = {.allocator = &f->allocator, .level = f->level, .library = f->library, .tick_rate = 60};
    f->server = gait_world_create(&def, &f->error);
    for (int seat = 0; seat < SEATS; seat++) {
        f->worlds[seat] = gait_world_create(&def, &f->error);
        f->heroes[seat] = spawn_for(f, f->worlds[seat], seat);
        f->twins[seat] = spawn_for(f, f->server, seat);
        f->clients[seat] = gait_client_create(&(gait_client_def){.character = f->heroes[seat]}, &f->error);
        f->peers[seat] = gait_peer_create(&(gait_peer_def){.character = f->twins[seat]}, &f->error);
    }
    return 0;
}

static int tear_down(void **state) {
    fixture *f = *state;
    for (int seat = 0; seat < SEATS; seat++) {
        gait_client_destroy(f->clients[seat]);
        gait_peer_destroy(f->peers[seat]);
        gait_world_destroy(f->worlds[seat]);
    }
    gait_world_destroy(f->server);
    gait_library_destroy(f->library);
    gait_level_destroy(f->level);
    free(f);
    return 0;
}

/* One tick of a client that runs in circles and jumps. */
static gait_bytes predict(fixture *f, int seat) {
    gait_character *hero = f->heroes[seat];
    const int64_t tick = hero->state->tick;
    hero->next_input = gait_quantize_input(1, 0, (double)tick, 0, tick % 60 == 5 ? GAIT_BUTTON_JUMP : 0);
    gait_keep_first_events(&hero->actor.events, 0);
    gait_client_prepare(f->clients[seat]);
    assert_true(gait_world_step(f->worlds[seat], &f->error));
    gait_client_record(f->clients[seat]);
    return gait_client_send(f->clients[seat]);
}

/* One tick of the server and its honest client. Returns what the server says to the other. */
static gait_bytes serve(fixture *f) {
    const gait_bytes moves = predict(f, HONEST);
    if (moves.size > 0) {
        gait_peer_receive(f->peers[HONEST], moves);
    }
    assert_true(gait_serve_tick(f->server, f->peers, SEATS, &f->error));
    for (int seat = 0; seat < SEATS; seat++) {
        gait_keep_first_events(&f->twins[seat]->actor.events, 0);
    }
    const gait_bytes answer = gait_peer_send(f->peers[HONEST]);
    assert_true(answer.size == 0 || gait_client_receive(f->clients[HONEST], answer, &f->error));
    return gait_peer_send(f->peers[OTHER]);
}

static void assert_honest_is_undisturbed(fixture *f) {
    const gait_peer_counts counts = gait_peer_counts_of(f->peers[HONEST]);
    assert_int_equal(counts.corrections + counts.forced + counts.flooded + counts.malformed + counts.clamped, 0);
    assert_in_range(f->heroes[HONEST]->state->tick - f->twins[HONEST]->state->tick, 0, 2);
}

static gait_peer_counts other_counts(const fixture *f) {
    return gait_peer_counts_of(f->peers[OTHER]);
}

static gait_bytes steady_moves(fixture *f, int64_t first_tick, uint32_t count, gait_input input) {
    gait_moves moves = {.first_tick = first_tick, .count = count};
    for (uint32_t i = 0; i < count; i++) {
        moves.inputs[i] = input;
    }
    return gait_write_moves(&moves, f->buffer);
}

static gait_bytes noise(fixture *f, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        f->buffer[i] = (uint8_t)below(&f->random, 256);
    }
    return (gait_bytes){f->buffer, size};
}

/* Gives the first bytes of the buffer a valid checksum. */
static gait_bytes sealed(fixture *f, size_t size) {
    return gait_end_packet(&(gait_bits){.data = f->buffer, .capacity = ROOM, .position = 8 * size});
}

/* A copy with a few bits flipped, and a valid checksum. */
static gait_bytes mutated(fixture *f, gait_bytes packet) {
    const uint32_t size = packet.size - 4;
    memmove(f->buffer, packet.data, size);
    for (uint32_t flips = 1 + below(&f->random, 3); flips > 0; flips--) {
        f->buffer[below(&f->random, size)] ^= (uint8_t)(1U << below(&f->random, 8));
    }
    return sealed(f, size);
}

static int16_t any_axis(uint64_t *random, int16_t last) {
    const int16_t choices[] = {last, (int16_t)(last + 3), INT16_MIN, INT16_MAX, (int16_t)below(random, 65536)};
    return choices[below(random, GAIT_COUNT_OF(choices))];
}

static void moves_are_coded_without_loss(void **state) {
    fixture *f = *state;
    for (int round = 0; round < 3000; round++) {
        gait_moves sent = {.correction = below(&f->random, 1000),
                           .first_tick = (int64_t)below(&f->random, 1U << 30) << round % 18,
                           .count = 1 + below(&f->random, 45)};
        gait_moves read;
        sent.check = (gait_check){{below(&f->random, 1U << 24), 0, (1U << 24) - 1}, 63, UINT32_MAX - round, 40000};
        gait_input input = {0};
        for (uint32_t i = 0; i < sent.count; i++) {
            if (below(&f->random, 3) > 0) {
                input = (gait_input){any_axis(&f->random, input.forward), any_axis(&f->random, input.right),
                                     any_axis(&f->random, input.yaw), any_axis(&f->random, input.pitch),
                                     input.buttons ^ UINT64_C(1) << below(&f->random, GAIT_MAX_BUTTONS)};
            }
            sent.inputs[i] = input;
        }
        assert_true(gait_read_moves(gait_write_moves(&sent, f->buffer), &read));
        assert_true(read.correction == sent.correction && read.first_tick == sent.first_tick);
        assert_int_equal(read.count, sent.count);
        assert_memory_equal(&read.check, &sent.check, offsetof(gait_check, whole) + sizeof sent.check.whole);
        assert_memory_equal(read.inputs, sent.inputs, sent.count * sizeof input);
    }
}

static void equal_moves_are_combined(void **state) {
    const gait_input input = gait_quantize_input(1, 0.5, 77, -10, GAIT_BUTTON_CROUCH);
    const uint32_t one = steady_moves(*state, 1, 1, input).size;
    assert_in_range(steady_moves(*state, 1, GAIT_MOST_MOVES, input).size, one, one + 4);
}

typedef struct link_figures {
    int arrived, gaps, repeats, overtaken;
    double least_ms, most_ms;
} link_figures;

enum { PACKETS = 50000 };

/* Sends a numbered packet every millisecond. */
static link_figures measure_link(gait_link_conditions conditions) {
    gait_link link = {.random = 7};
    link_figures found = {.least_ms = HUGE_VAL};
    for (int now = 0, last = -1; now < PACKETS + 1000; now++) {
        assert_true(gait_link_send(&link, &conditions, now / 1000.0,
                                   (gait_bytes){(const uint8_t *)&now, now < PACKETS ? sizeof now : 0}));
        for (gait_bytes packet; (packet = gait_link_receive(&link, now / 1000.0)).size > 0; found.arrived++) {
            int sent;
            memcpy(&sent, packet.data, sizeof sent);
            found.gaps += sent > last + 1;
            found.repeats += sent == last;
            found.overtaken += sent < last;
            found.least_ms = gait_min(found.least_ms, now - sent);
            found.most_ms = gait_max(found.most_ms, now - sent);
            last = sent > last ? sent : last;
        }
    }
    gait_link_free(&link);
    return found;
}

static void the_link_has_the_conditions_asked_for(void **state) {
    (void)state;
    link_figures found = measure_link((gait_link_conditions){.rtt_ms = 200});
    assert_true(found.arrived == PACKETS && found.overtaken == 0 && found.least_ms == 100 && found.most_ms == 100);
    found = measure_link((gait_link_conditions){.rtt_ms = 200, .jitter_ms = 30});
    assert_true(found.arrived == PACKETS && found.overtaken > 0 && found.least_ms == 71 && found.most_ms == 130);
    found = measure_link((gait_link_conditions){.loss = 0.1});
    assert_float_equal(1 - (double)found.arrived / PACKETS, 0.1, 0.005);
    assert_float_equal((double)(PACKETS - found.arrived) / found.gaps, 1 / 0.9, 0.02);
    found = measure_link((gait_link_conditions){.loss = 0.1, .burst = 5});
    assert_float_equal(1 - (double)found.arrived / PACKETS, 0.1, 0.015);
    assert_float_equal((double)(PACKETS - found.arrived) / found.gaps, 5, 0.5);
    assert_float_equal((double)measure_link((gait_link_conditions){.duplicate = 0.2}).repeats / PACKETS, 0.2, 0.01);
    assert_float_equal((double)measure_link((gait_link_conditions){.reorder = 0.2}).overtaken / PACKETS, 0.2, 0.01);
    assert_int_equal(measure_link((gait_link_conditions){.loss = 1}).arrived, 0);
}

static void a_peer_drops_truncated_oversized_and_random_packets(void **state) {
    fixture *f = *state;
    const gait_input input = gait_quantize_input(1, 0, 30, 0, 0);
    const uint32_t whole = steady_moves(f, 1, 9, input).size;
    for (uint32_t size = 0; size < whole; size++) {
        gait_peer_receive(f->peers[OTHER], (gait_bytes){steady_moves(f, 1, 9, input).data, size});
        gait_peer_receive(f->peers[OTHER], sealed(f, size % (whole - 4)));
        steady_moves(f, 1, 9, input);
        gait_peer_receive(f->peers[OTHER], sealed(f, GAIT_LARGEST_MOVES_PACKET + size * 1000));
        gait_peer_receive(f->peers[OTHER], noise(f, 1 + below(&f->random, 2000)));
        serve(f);
    }
    assert_int_equal(other_counts(f).malformed, 4 * whole);
    assert_int_equal(f->twins[OTHER]->state->tick, 0);
    assert_honest_is_undisturbed(f);
}

static void a_replayed_packet_moves_nothing(void **state) {
    fixture *f = *state;
    for (int i = 0; i < 10; i++) {
        gait_peer_receive(f->peers[OTHER], steady_moves(f, 1, 3, gait_quantize_input(i == 0, i > 0, 0, 0, 0)));
        serve(f);
    }
    assert_int_equal(other_counts(f).stale, 9);
    assert_int_equal(f->twins[OTHER]->state->tick, 3);
    assert_true(f->twins[OTHER]->state->velocity.x > 0 && f->twins[OTHER]->state->velocity.y == 0);
}

static void oversized_input_is_clamped(void **state) {
    fixture *f = *state;
    const gait_input input = {INT16_MAX, INT16_MIN, INT16_MAX, INT16_MIN, UINT32_MAX << 4};
    const gait_state *twin = f->twins[OTHER]->state;
    for (int tick = 1; tick <= 120; tick++) {
        gait_peer_receive(f->peers[OTHER], steady_moves(f, tick, 1, input));
        serve(f);
    }
    assert_int_equal(other_counts(f).clamped, 120);
    assert_float_equal(v3_length(twin->velocity), 600, 1e-3);
    assert_true(twin->buttons == 0 && twin->look_pitch == -90 && fabs(twin->look_yaw) == 180);
}

static void a_flood_of_moves_gains_a_quarter_second_at_most(void **state) {
    fixture *f = *state;
    for (int tick = 1; tick <= 300; tick++) {
        for (int i = 0; i < 100; i++) {
            const int64_t first = f->twins[OTHER]->state->tick + 1 + i;
            gait_peer_receive(f->peers[OTHER],
                              steady_moves(f, first, GAIT_MOST_MOVES, (gait_input){.forward = GAIT_AXIS_STEPS}));
        }
        serve(f);
        assert_int_equal(f->twins[OTHER]->state->tick, tick + 15);
    }
    assert_int_equal(other_counts(f).flooded, 300 * (100 - 16));
    assert_int_equal(other_counts(f).held_back, 300);
    assert_honest_is_undisturbed(f);
}

/* Its moves jump, so events pile up for a client that never agrees. */
static void feed_forgeries(fixture *f, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        const int64_t next = f->twins[OTHER]->state->tick + 1;
        const gait_input input = {30000, 0, (int16_t)(next % 360 * 100 - 18000), 0, next % 2 ? GAIT_BUTTON_JUMP : 0};
        for (int i = 0; i < 7; i++) {
            gait_peer_receive(f->peers[OTHER], mutated(f, steady_moves(f, next, 1 + i, input)));
            const uint32_t size = noise(f, 1 + below(&f->random, 300)).size;
            f->buffer[0] = (uint8_t)((f->buffer[0] & 0xF0) | GAIT_PACKET_MOVES);
            gait_peer_receive(f->peers[OTHER], sealed(f, size));
        }
        serve(f);
        assert_true(f->twins[OTHER]->state->tick <= f->server->tick + 15);
    }
}

static void forged_packets_do_not_grow_the_server(void **state) {
    fixture *f = *state;
    feed_forgeries(f, 3000);
    const size_t allocations = f->allocations;
    feed_forgeries(f, 6000);
    assert_int_equal(f->allocations, allocations);
    assert_true(other_counts(f).malformed > 9000 && other_counts(f).clamped > 0);
    assert_honest_is_undisturbed(f);
}

static gait_bytes correction_to(fixture *f, uint64_t number, const gait_state *block) {
    const gait_table *table = &f->library->state;
    gait_bits bits = gait_begin_packet(f->buffer, ROOM, GAIT_PACKET_CORRECTION);
    gait_put_count(&bits, (uint64_t)block->tick);
    gait_put_signed(&bits, 0);
    gait_put_signed(&bits, 0);
    gait_put_count(&bits, number);
    gait_put_state(&bits, table, table->defaults.items, block);
    gait_put_count(&bits, 0);
    gait_put_count(&bits, (uint64_t)block->tick);
    gait_put_events(&bits, &(gait_event_log){0});
    return gait_end_packet(&bits);
}

/* Returns whether the client took the packet as sound. */
static bool tell_client(fixture *f, gait_bytes packet) {
    const uint64_t before = gait_client_counts_of(f->clients[OTHER]).malformed;
    assert_true(gait_client_receive(f->clients[OTHER], packet, &f->error));
    return gait_client_counts_of(f->clients[OTHER]).malformed == before;
}

static uint64_t next_correction(fixture *f) {
    gait_bytes packet = {0};
    while (packet.size == 0) {
        packet = predict(f, OTHER);
    }
    gait_moves moves;
    assert_true(gait_read_moves(packet, &moves));
    return moves.correction + 1;
}

static void set_field(const fixture *f, gait_state *block, const char *name, int32_t value) {
    const gait_field *field = gait_table_find(&f->library->state, name);
    assert_non_null(field);
    memcpy((uint8_t *)block + field->offset, &value, sizeof value);
}

/* A sound state at the client's tick with a montage, a tree, a modifier and a layered move. Free it. */
static gait_state *busy_state(const fixture *f) {
    const size_t size = f->library->state.defaults.count;
    gait_state *block = test_malloc(size);
    memcpy(block, f->twins[OTHER]->state, size);
    block->tick = f->heroes[OTHER]->state->tick;
    block->modifier_count = block->move_count = 1;
    const gait_table *params = &f->library->params;
    set_field(f, block, "modifiers[1].param", (int32_t)(gait_table_find(params, "air_control") - params->fields.items));
    set_field(f, block, "moves[1].ticks", 30);
    set_field(f, block, "montage.playing", 1);
    set_field(f, block, "tree.tree", 1);
    set_field(f, block, "tree.active_depth", 1);
    return block;
}

static void a_client_drops_truncated_random_and_replayed_packets(void **state) {
    fixture *f = *state;
    gait_state *block = busy_state(f);
    const uint32_t whole = correction_to(f, 1, block).size;
    const size_t allocations = f->allocations;
    for (uint32_t size = 0; size < whole; size++) {
        assert_false(tell_client(f, (gait_bytes){correction_to(f, 1, block).data, size}));
        assert_false(tell_client(f, sealed(f, size % (whole - 4))));
        assert_false(tell_client(f, noise(f, 1 + below(&f->random, ROOM - 1))));
    }
    assert_int_equal(f->allocations, allocations);
    assert_int_equal(f->heroes[OTHER]->state->move_count, 0);
    for (int i = 0; i < 40; i++) {
        assert_true(tell_client(f, correction_to(f, 1, block)));
        predict(f, OTHER);
    }
    assert_int_equal(gait_client_counts_of(f->clients[OTHER]).corrections, 1);
    assert_int_equal(f->heroes[OTHER]->state->tick, 40);
    test_free(block);
}

static void a_client_refuses_counts_and_indices_out_of_range(void **state) {
    fixture *f = *state;
    static const struct {
        const char *field;
        int32_t too_large;
    } CASES[] = {{"mode", 6},
                 {"modifier_count", GAIT_MAX_MODIFIERS + 1},
                 {"modifiers[1].param", 1000},
                 {"move_count", 5},
                 {"moves[1].ticks_done", 30},
                 {"tags.node_count", GAIT_MAX_TAG_NODES + 1},
                 {"tags.timer_count", GAIT_MAX_TAG_TIMERS + 1},
                 {"floor_owner", 2},
                 {"base", 2},
                 {"crusher", 2},
                 {"montage.playing", 2},
                 {"montage.section", 1},
                 {"montage.links", 2},
                 {"montage.open_windows", 1},
                 {"tree.tree", 2},
                 {"tree.leaf", 1},
                 {"tree.active_depth", 2},
                 {"tree.status", 3},
                 {"tree.inbox_used", GAIT_INBOX_WORDS + 2}};
    for (size_t i = 0; i < 2 * GAIT_COUNT_OF(CASES); i++) {
        gait_state *block = busy_state(f);
        set_field(f, block, CASES[i / 2].field, i % 2 ? CASES[i / 2].too_large : INT32_MIN);
        const bool was_taken = tell_client(f, correction_to(f, 1, block));
        test_free(block);
        if (was_taken) {
            fail_msg("the client took a bad %s", CASES[i / 2].field);
        }
    }
    gait_state *block = busy_state(f);
    gait_warp_target *target = (void *)((uint8_t *)block + f->library->montages.targets_offset);
    target->anchor = (gait_anchor){.owner = 2, .is_set = 1};
    assert_false(tell_client(f, correction_to(f, 1, block)));
    target->anchor.owner = 1;
    assert_true(tell_client(f, correction_to(f, 1, block)));
    test_free(block);
}

/* Copies trust every count and pass over unused slots, also those of a part that is not running. */
static void a_client_refuses_a_bad_count_or_a_stray_byte_in_any_slot_array(void **state) {
    fixture *f = *state;
    const gait_table *table = &f->library->state;
    uint8_t *block = test_malloc(table->defaults.count);
    assert_int_equal(table->slot_arrays.count, 8);
    for (uint32_t i = 0; i < table->slot_arrays.count; i++) {
        const gait_slot_array array = table->slot_arrays.items[i];
        const struct {
            uint32_t offset;
            int32_t value;
        } changes[] = {{array.count_offset, -32},
                       {array.count_offset, (int32_t)array.capacity + 1} /* there is one montage, and one tree */,
                       {array.offset + (array.capacity - 1) * array.slot_size, 1}};
        for (size_t j = 0; j < GAIT_COUNT_OF(changes); j++) {
            memcpy(block, f->twins[OTHER]->state, table->defaults.count);
            memcpy(block + changes[j].offset, &changes[j].value, sizeof(int32_t));
            assert_false(tell_client(f, correction_to(f, 1, (void *)block)));
        }
    }
    test_free(block);
    assert_null(gait_tree_in(&f->library->logic, f->twins[OTHER]->state));
    assert_true(tell_client(f, correction_to(f, 1, f->twins[OTHER]->state)));
}

static void a_client_survives_forged_corrections(void **state) {
    fixture *f = *state;
    int taken = 0;
    for (int round = 0; round < 5000; round++) {
        const uint64_t number = next_correction(f);
        gait_state *block = busy_state(f);
        block->tick--;
        taken += tell_client(f, mutated(f, correction_to(f, number, block)));
        test_free(block);
    }
    assert_in_range(taken, 200, 4800);
}

int main(void) {
#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(moves_are_coded_without_loss),
        TEST(equal_moves_are_combined),
        TEST(the_link_has_the_conditions_asked_for),
        TEST(a_peer_drops_truncated_oversized_and_random_packets),
        TEST(a_replayed_packet_moves_nothing),
        TEST(oversized_input_is_clamped),
        TEST(a_flood_of_moves_gains_a_quarter_second_at_most),
        TEST(forged_packets_do_not_grow_the_server),
        TEST(a_client_drops_truncated_random_and_replayed_packets),
        TEST(a_client_refuses_counts_and_indices_out_of_range),
        TEST(a_client_refuses_a_bad_count_or_a_stray_byte_in_any_slot_array),
        TEST(a_client_survives_forged_corrections),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
