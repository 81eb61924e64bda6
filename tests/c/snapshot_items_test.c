/* The coding of one chunk's items, bit for bit, and the history that a sender codes against. */
#include <stdlib.h>
#include <string.h>

#include "gait/math.h"
#include "net/snapshots/decoder.h"
#include "net/snapshots/field_tables.h"
#include "snapshot_rig.h"

enum { SPAN = 6, BASE_TICK = 100, ROW = GAIT_BODY_VALUES + 4, ASLEEP = 3, PREFIX_BITS = 5 };

static const gait_item_chunk ONE_BODY = {&gait_body_layout, .item_count = 1};
static const gait_item_chunk ONE_CHARACTER = {&gait_character_layout, .item_count = 1};

static gait_chunk_encoder *best_encoder;

static int choose_encoder(void **state) {
    (void)state;
    rig *self = rig_open((rig_def){.characters = 0});
    best_encoder = gait_best_chunk_encoder(self->level);
    rig_close(self);
    return 0;
}

/* Returns the bits that the items took. What the buffer held before must not matter, nor which encoder writes. */
static size_t write_and_read(const gait_items *items, const gait_record *baseline) {
    uint8_t buffer[2 * GAIT_ROOM_FOR_CHUNK], other[sizeof buffer];
    memset(buffer, 0xFF, sizeof buffer);
    memset(other, 0xFF, sizeof other);
    gait_bits out = {buffer, sizeof buffer, PREFIX_BITS, false};
    gait_put_chunk(&out, &GAIT_FRESH_CONTEXT, items);
    best_encoder(&(gait_bits){other, sizeof other, PREFIX_BITS, false}, &GAIT_FRESH_CONTEXT, items);
    assert_true(!out.has_overrun && memcmp(buffer, other, sizeof buffer) == 0);
    assert_int_equal(buffer[0] % (1 << PREFIX_BITS), (1 << PREFIX_BITS) - 1);
    gait_bits in = {buffer, (out.position + 7) / 8, PREFIX_BITS, false};
    gait_chunk_heading heading = GAIT_FRESH_CONTEXT.heading;
    assert_true(gait_get_heading(&in, &heading));
    assert_true(heading.index == items->heading.index && heading.age == items->heading.age);
    const size_t bits = out.position - in.position;
    assert_int_equal(gait_measure_items(&GAIT_FRESH_CONTEXT, items), bits);
    int32_t values[GAIT_MOST_CHUNK_VALUES] = {0};
    assert_int_equal(
        gait_get_items(&in, &GAIT_FRESH_CONTEXT, *items->chunk, values, baseline, BASE_TICK + (int64_t)heading.age),
        items->included);
    assert_true(in.position == out.position && !in.has_overrun);
    assert_memory_equal(values, items->values, gait_chunk_values(*items->chunk) * sizeof *values);
    return bits;
}

static size_t run_bits(size_t count, size_t width) {
    return (width < 15 ? 4 : 9) + count * width;
}

/* A body that has moved by `trend` on every axis in a span, and then misses its prediction on one. */
static size_t bits_of_delta(int16_t trend, int64_t age, int32_t expected, int axis, int32_t miss) {
    int32_t row[ROW] = {7, INT32_MAX, INT32_MIN, 0, -512, 0, 5, 512}, values[GAIT_BODY_VALUES];
    gait_trend trends = (gait_trend){0} + trend;
    memcpy(row + GAIT_BODY_VALUES, &trends, sizeof trends);
    for (int i = 0; i < GAIT_BODY_VALUES; i++) {
        values[i] =
            i == ASLEEP ? 1 : (int32_t)((uint32_t)row[i] + (uint32_t)expected - (uint32_t)(i == axis ? miss : 0));
    }
    const gait_baseline sent = {BASE_TICK, SPAN, .resting_rows = row};
    const gait_record received = {BASE_TICK, SPAN, row, .trends = &trends};
    return write_and_read(&(gait_items){&ONE_BODY, values, 1, &sent, .heading.age = (uint64_t)age}, &received);
}

static void a_miss_of_any_width_comes_back_and_takes_that_width(void **state) {
    (void)state;
    const int16_t trends[] = {0, 40, -4096, 4095};
    for (size_t width = 1; width <= 32; width++) {
        const int64_t half = INT64_C(1) << (width - 1);
        const int32_t misses[] = {(int32_t)-half, (int32_t)(width > 1 ? half - 1 : -1), (int32_t)(-half / 2 - 1)};
        for (int axis = 0; axis < GAIT_BODY_VALUES; axis += 1 + (axis + 1 == ASLEEP)) {
            const size_t bits = 2 + run_bits(3, axis < ASLEEP ? width : 0) + run_bits(4, axis < ASLEEP ? 0 : width);
            for (size_t i = 0; i < GAIT_COUNT_OF(misses) * GAIT_COUNT_OF(trends); i++) {
                const int16_t trend = trends[i / GAIT_COUNT_OF(misses)];
                const int32_t miss = misses[i % GAIT_COUNT_OF(misses)];
                assert_int_equal(bits_of_delta(trend, 3 * (int64_t)SPAN, 3 * trend, axis, miss), bits);
            }
        }
    }
}

static void a_trend_is_followed_for_four_spans_and_no_longer(void **state) {
    (void)state;
    const size_t least = 2 + run_bits(3, 0) + run_bits(4, 0);
    assert_int_equal(bits_of_delta(101, SPAN / 2, 50, 0, 0), least);
    assert_int_equal(bits_of_delta(-101, SPAN / 2, -51, 0, 0), least);
    assert_int_equal(bits_of_delta(-100, 4 * (int64_t)SPAN, -400, 0, 0), least);
    assert_int_equal(bits_of_delta(100, 4 * (int64_t)SPAN + 1, 0, 0, 0), least);
    assert_true(bits_of_delta(INT16_MAX, SPAN, 1000000, 0, 0) > least); /* a clamped trend still comes back */
}

/* A whole chunk of bodies, as both ends have its baseline. */
typedef struct heap {
    int32_t base[GAIT_CHUNK_BODIES][GAIT_BODY_VALUES], now[GAIT_CHUNK_BODIES][GAIT_BODY_VALUES];
    gait_trend trends[GAIT_CHUNK_BODIES];
    uint64_t moving;
} heap;

static size_t bits_of_heap(heap *bodies, uint64_t included) {
    const gait_item_chunk chunk = {&gait_body_layout, .item_count = GAIT_CHUNK_BODIES};
    int32_t rows[GAIT_CHUNK_BODIES][ROW], values[GAIT_CHUNK_BODIES][GAIT_BODY_VALUES] = {0};
    for (int i = 0; i < GAIT_CHUNK_BODIES; i++) {
        memcpy(rows[i], bodies->base[i], sizeof bodies->base[i]);
        memcpy(rows[i] + GAIT_BODY_VALUES, &bodies->trends[i], sizeof bodies->trends[i]);
        memcpy(values[i], bodies->now[i], included >> i & 1 ? sizeof values[i] : 0);
    }
    const gait_baseline sent = {BASE_TICK, SPAN, bodies->moving, (int32_t *)rows, (int32_t *)rows};
    const gait_record received = {BASE_TICK, SPAN, (int32_t *)bodies->base, bodies->trends, bodies->moving};
    return write_and_read(&(gait_items){&chunk, (int32_t *)values, included, &sent, .heading.age = SPAN}, &received);
}

/* Each was expected to slide by 100 along X, and has gone further by `miss`. Their rotations are 3-4-5 triangles. */
static heap sliding_heap(int32_t miss) {
    heap bodies = {.moving = (UINT64_C(1) << GAIT_CHUNK_BODIES) - 1};
    for (int i = 0; i < GAIT_CHUNK_BODIES; i++) {
        bodies.base[i][4 + i % 4] = bodies.now[i][4 + i % 4] = i % 3 ? 410 : -410;
        bodies.base[i][4 + (i + 1) % 4] = bodies.now[i][4 + (i + 1) % 4] = 307;
        bodies.trends[i][0] = 100;
        bodies.now[i][0] = 100 + miss;
    }
    return bodies;
}

/* Six bits say that the same bodies move as in the baseline. The first is plain, and the rest have a form and a code.
 */
static void bodies_that_miss_alike_pay_only_for_the_axis_that_they_miss_on(void **state) {
    (void)state;
    for (size_t width = 2; width <= 13; width++) {
        heap bodies = sliding_heap(1 << (width - 1)); /* its code is `width` ones */
        const size_t first = 1 + run_bits(3, width) + run_bits(4, 0), code = 2 + width - 1;
        assert_int_equal(bits_of_heap(&bodies, bodies.moving), 6 + first + (GAIT_CHUNK_BODIES - 1) * (1 + code));
    }
}

static void a_body_that_only_falls_asleep_takes_two_bits(void **state) {
    (void)state;
    heap bodies = sliding_heap(-100);
    memset(bodies.trends, 0, sizeof bodies.trends);
    for (int i = 0; i < GAIT_CHUNK_BODIES; i++) {
        bodies.now[i][ASLEEP] = 1;
    }
    const size_t first = 1 + run_bits(3, 0) + run_bits(4, 0);
    assert_int_equal(bits_of_heap(&bodies, bodies.moving), 6 + first + (size_t)(GAIT_CHUNK_BODIES - 1) * 2);
}

static uint32_t any_bits(uint64_t *random, uint32_t width) {
    return (uint32_t)(gait_random(random) * (double)(UINT64_C(1) << width));
}

/* Of any width up to that, and often 0. */
static uint32_t any_change(uint64_t *random, uint32_t widest) {
    const uint32_t width = any_bits(random, 1) ? 0 : (uint32_t)(gait_random(random) * (widest + 1));
    return any_bits(random, width) - (uint32_t)((UINT64_C(1) << width) / 2);
}

static void any_bodies_come_back_from_a_delta(void **state) {
    (void)state;
    uint64_t random = 1;
    for (uint32_t round = 0; round < 660; round++) {
        const uint32_t widest = round % 33;
        heap bodies = sliding_heap(0);
        for (int i = 0; i < GAIT_CHUNK_BODIES * GAIT_BODY_VALUES; i++) {
            const int body = i / GAIT_BODY_VALUES, lane = i % GAIT_BODY_VALUES;
            const uint32_t base = (uint32_t)bodies.base[body][lane] + any_change(&random, round % 2 ? 32 : 2);
            bodies.base[body][lane] = (int32_t)(lane == ASLEEP ? any_bits(&random, 1) : base);
            bodies.now[body][lane] =
                (int32_t)(lane == ASLEEP ? any_bits(&random, 1) : base + any_change(&random, widest));
            bodies.trends[body][lane] = (int16_t)(body % 3 ? any_change(&random, widest) : 0);
        }
        bodies.moving = (uint64_t)any_bits(&random, 24) << 24 | any_bits(&random, 24);
        bits_of_heap(&bodies, (uint64_t)any_bits(&random, 24) << 24 | any_bits(&random, 24));
    }
}

/* Wide misses cost most after a run of none. The packet's own bytes and a heading take under 40. */
static void misses_that_nothing_foretold_still_fit_in_a_packet(void **state) {
    (void)state;
    for (int period = 1; period <= 16; period++) {
        heap bodies = sliding_heap(0);
        for (int i = period - 1; i < GAIT_CHUNK_BODIES; i += period) {
            memcpy(bodies.now[i], (int32_t[]){4000, 4000, 4000, 1, -512, -512, -512, -512}, sizeof bodies.now[i]);
        }
        assert_true(bits_of_heap(&bodies, bodies.moving) / 8 + 40 <= GAIT_LARGEST_SNAPSHOT_PACKET);
    }
}

static void each_of_a_characters_values_comes_back(void **state) {
    (void)state;
    const int32_t samples[] = {1, -1, 4095, 4096, -40000, INT32_MIN, INT32_MAX};
    for (int place = 0; place < GAIT_CHARACTER_VALUES; place++) {
        for (size_t i = 0; i < (place == ASLEEP ? 1 : GAIT_COUNT_OF(samples)); i++) {
            int32_t values[GAIT_CHARACTER_VALUES] = {0};
            values[GAIT_FLAGS_VALUE] = place >= GAIT_FIRST_POSTURE_VALUE ? GAIT_REPLICA_POSED : 0;
            values[place] = samples[i];
            write_and_read(&(gait_items){&ONE_CHARACTER, values, 1, .heading.index = 25 * place - 2}, NULL);
        }
    }
}

/* Whether it is included; whether it sleeps; two widths; whether anything else changed, and each of six fields; and a
 * width and a code for the flags. */
static void an_upright_character_spends_no_bit_on_its_posture(void **state) {
    (void)state;
    int32_t values[GAIT_CHARACTER_VALUES];
    gait_quantize(&gait_character_layout, &(gait_character_replica){.flags = GAIT_REPLICA_PRESENT}, values);
    assert_int_equal(values[GAIT_FLAGS_VALUE], GAIT_REPLICA_PRESENT);
    assert_int_equal(write_and_read(&(gait_items){&ONE_CHARACTER, values, .included = 1}, NULL),
                     1 + 1 + 2 * 4 + 1 + 6 + 4 + 1);
}

static void only_sets_with_an_item_take_room_and_none_lies_outside_the_chunk(void **state) {
    (void)state;
    static const int32_t ZEROS[GAIT_MOST_CHUNK_VALUES];
    gait_item_chunk chunk = {&gait_body_layout, .item_count = GAIT_CHUNK_BODIES};
    for (int first = 0; first < GAIT_CHUNK_BODIES; first++) {
        for (int second = first + 1; second < GAIT_CHUNK_BODIES; second++) {
            const gait_items items = {&chunk, ZEROS, .included = UINT64_C(1) << first | UINT64_C(1) << second};
            assert_int_equal(write_and_read(&items, NULL), 6 + (first / 8 == second / 8 ? 8 : 16) + 2 * 9);
        }
    }
    uint8_t buffer[GAIT_ROOM_FOR_CHUNK];
    gait_bits bits = {.data = buffer, .capacity = sizeof buffer};
    gait_put_chunk(&bits, &GAIT_FRESH_CONTEXT, &(gait_items){&chunk, ZEROS, .included = 1 << 20});
    for (chunk.item_count = 20; chunk.item_count <= 21; chunk.item_count++) {
        int32_t values[GAIT_MOST_CHUNK_VALUES];
        gait_bits in = {.data = buffer, .capacity = (bits.position + 7) / 8};
        assert_true(gait_get_heading(&in, &GAIT_FRESH_CONTEXT.heading));
        gait_get_items(&in, &GAIT_FRESH_CONTEXT, chunk, values, NULL, 0);
        assert_int_equal(in.has_overrun, chunk.item_count == 20);
    }
}

/* The rig compares each snapshot as it is applied. */
static void a_round_trip_near_the_count_of_baselines_loses_no_packet(void **state) {
    (void)state;
    uint64_t deltas[2] = {0};
    for (int ticks = GAIT_BASELINES - 6; ticks <= GAIT_BASELINES + 4; ticks++) {
        rig *self = rig_open((rig_def){rig_settings(GAIT_SYNC_ACKED_DELTA, 60), .bodies = {12}});
        self->conditions.rtt_ms = 1000.0 * ticks / 60;
        for (uint32_t turn = 0; turn < 24; turn++) {
            rig_set_speed(self, turn % 12, 0);
            rig_set_speed(self, (turn + 3) % 12, 100 + turn);
            rig_run(self, 7);
        }
        assert_int_equal(gait_receiver_counts_of(self->receiver).undecodable, 0);
        assert_true(self->applied_count > 140);
        deltas[ticks > GAIT_BASELINES] += gait_sender_counts(self->sender, 0).deltas;
        rig_close(self);
    }
    assert_true(deltas[0] > 0 && deltas[1] == 0);
}

static void *resize_within_budget(void *context, void *block, size_t size) {
    int *left = context;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return (*left)-- > 0 ? realloc(block, size) : NULL;
}

static bool receive_at_once(void *context, gait_bytes packet) {
    const rig *self = context;
    const gait_receiver_counts before = gait_receiver_counts_of(self->receiver);
    assert_true(gait_receiver_receive(self->receiver, packet));
    const gait_receiver_counts after = gait_receiver_counts_of(self->receiver);
    assert_int_equal(after.malformed + after.undecodable, before.malformed + before.undecodable);
    return true;
}

static void running_out_of_memory_in_mid_snapshot_spoils_nothing(void **state) {
    (void)state;
    rig *self = rig_open((rig_def){rig_settings(GAIT_SYNC_ACKED_DELTA, 60), .bodies = {2, 2, 2}});
    for (uint32_t body = 0; body < 6; body++) {
        rig_set_speed(self, body, 300);
    }
    gait_error error;
    int failures = 0;
    for (int tick = 0; tick < 40; tick++) {
        assert_true(gait_world_step(self->world, &error) && gait_source_capture(&self->source, &error));
        int budget = tick % 3;
        self->world->allocator = (gait_allocator){.resize = resize_within_budget, .context = &budget};
        const bool is_sent = gait_sender_send(self->sender, receive_at_once, self);
        self->world->allocator = (gait_allocator){0};
        failures += !is_sent;
        for (uint32_t chunk = 0; chunk < 3; chunk++) {
            const bool is_new = gait_newest_snapshots(self->receiver, chunk).later_tick == self->source.tick;
            assert_true(is_new == rig_is_current(self, chunk) && (is_new || !is_sent));
        }
        rig_acknowledge(self, tick > 20);
    }
    assert_in_range(failures, 10, 30);
    rig_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_miss_of_any_width_comes_back_and_takes_that_width),
        cmocka_unit_test(a_trend_is_followed_for_four_spans_and_no_longer),
        cmocka_unit_test(bodies_that_miss_alike_pay_only_for_the_axis_that_they_miss_on),
        cmocka_unit_test(a_body_that_only_falls_asleep_takes_two_bits),
        cmocka_unit_test(any_bodies_come_back_from_a_delta),
        cmocka_unit_test(misses_that_nothing_foretold_still_fit_in_a_packet),
        cmocka_unit_test(each_of_a_characters_values_comes_back),
        cmocka_unit_test(an_upright_character_spends_no_bit_on_its_posture),
        cmocka_unit_test(only_sets_with_an_item_take_room_and_none_lies_outside_the_chunk),
        cmocka_unit_test(a_round_trip_near_the_count_of_baselines_loses_no_packet),
        cmocka_unit_test(running_out_of_memory_in_mid_snapshot_spoils_nothing),
    };
    return cmocka_run_group_tests(tests, choose_encoder, NULL);
}
