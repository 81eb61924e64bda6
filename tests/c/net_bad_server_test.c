/* A client refuses what no sound server sends, and stays as it was. */
#include "logic/playback.h"
#include "logic/tags.h"
#include "logic/tree.h"
#include "movement/modifiers.h"
#include "net_rig.h"
#include "world/sound_state.h"

enum { OWN_NUMBER = OTHER + 1, FIRST_NEIGHBOR = 10, NEIGHBOR_SPACING = 200 /* cm */ };

static gait_net_client *client_of(const net_rig *self) {
    return self->seats[OTHER].client;
}

static int64_t now_of(const net_rig *self) {
    return self->seats[OTHER].hero->state->tick;
}

/* Forging -----------------------------------------------------------------------------------------------------------*/

typedef struct relay {
    uint64_t identity;
    int64_t lead; /* of its last input over the server's tick */
    uint32_t count;
    gait_input input;
    gait_state *state;  /* these two go only into a correction */
    const void *params; /* or NULL */
} relay;

typedef struct forgery {
    uint64_t number;
    int64_t server_tick;
    const gait_state *state;
    uint32_t count;
    relay neighbors[GAIT_MOST_NEIGHBORS + 1];
} forgery;

static gait_bits begin_forgery(net_rig *self, const forgery *made, gait_packet_kind kind) {
    gait_bits bits = gait_begin_packet(self->buffer, NET_ROOM, kind);
    gait_put_report(&bits, &(gait_report){made->server_tick, made->server_tick, .newest_tick = -1});
    return bits;
}

static void put_relayed(gait_bits *bits, const relay *neighbor) {
    gait_input inputs[GAIT_MOST_MOVES + 1];
    for (uint32_t i = 0; i < neighbor->count; i++) {
        inputs[i] = neighbor->input;
    }
    gait_put_signed(bits, neighbor->lead);
    gait_put_inputs(bits, inputs, neighbor->count);
}

static gait_bytes as_report(net_rig *self, const forgery *made) {
    gait_bits bits = begin_forgery(self, made, GAIT_PACKET_ACKNOWLEDGEMENT);
    for (const relay *neighbor = made->neighbors; neighbor < made->neighbors + made->count; neighbor++) {
        gait_put_count(&bits, neighbor->identity);
        put_relayed(&bits, neighbor);
    }
    gait_put_count(&bits, 0);
    return gait_end_packet(&bits);
}

static gait_bytes as_correction(net_rig *self, const forgery *made) {
    const gait_table *table = &self->library->state, *params = &self->library->params;
    gait_bits bits = begin_forgery(self, made, GAIT_PACKET_CORRECTION);
    gait_put_count(&bits, made->number);
    gait_put_count(&bits, OWN_NUMBER);
    gait_put_bits(&bits, 0, GAIT_CAUSE_BITS);
    gait_put_state(&bits, table, table->defaults.items, made->state);
    gait_put_count(&bits, 0); /* states of evidence */
    gait_put_count(&bits, (uint64_t)made->server_tick);
    gait_put_events(&bits, &(gait_event_log){0});
    for (const relay *neighbor = made->neighbors; neighbor < made->neighbors + made->count; neighbor++) {
        gait_put_count(&bits, neighbor->identity);
        gait_put_name(&bits, "neighbor");
        gait_put_bits(&bits, neighbor->params != NULL, 1);
        if (neighbor->params) {
            gait_put_state(&bits, params, params->defaults.items, neighbor->params);
        }
        gait_put_state(&bits, table, table->defaults.items, neighbor->state);
        put_relayed(&bits, neighbor);
    }
    gait_put_count(&bits, 0);
    return gait_end_packet(&bits);
}

/* The next that the client expects, without neighbors. */
static gait_bytes correction_to(net_rig *self, const gait_state *block) {
    return as_correction(self, &(forgery){client_of(self)->correction + 1, now_of(self), .state = block});
}

static void set_field(const net_rig *self, gait_state *block, const char *name, int32_t value) {
    const gait_field *field = gait_table_find(&self->library->state, name);
    assert_non_null(field);
    memcpy((uint8_t *)block + field->offset, &value, sizeof value);
}

/* A sound state at the client's tick with a montage, a tree, a modifier and a layered move. Free it. */
static gait_state *busy_state(const net_rig *self) {
    const size_t size = self->library->state.defaults.count;
    gait_state *block = test_malloc(size);
    memcpy(block, self->seats[OTHER].twin->state, size);
    block->tick = self->seats[OTHER].hero->state->tick;
    block->modifier_count = block->move_count = 1;
    const gait_table *params = &self->library->params;
    set_field(self, block, "modifiers[1].param",
              (int32_t)(gait_table_find(params, "air_control") - params->fields.items));
    set_field(self, block, "moves[1].ticks", 30);
    set_field(self, block, "montage.playing", 1);
    set_field(self, block, "tree.tree", 1);
    set_field(self, block, "tree.active_depth", 1);
    return block;
}

/* A sound one of two ticks ago, whose neighbors stand in a row. Free it. */
static forgery with_neighbors(const net_rig *self, uint32_t count) {
    gait_state *own = busy_state(self);
    own->tick -= 2;
    forgery made = {client_of(self)->correction + 1, own->tick + 1, own, .count = count};
    for (uint32_t i = 0; i < count; i++) {
        made.neighbors[i] =
            (relay){FIRST_NEIGHBOR + i, .count = 2, .input.forward = GAIT_AXIS_STEPS, .state = busy_state(self)};
        made.neighbors[i].state->tick = own->tick;
        made.neighbors[i].state->position.x += NEIGHBOR_SPACING * (i + 1.0);
    }
    return made;
}

static void free_forgery(const forgery *made) {
    test_free((void *)made->state);
    for (uint32_t i = 0; i < made->count; i++) {
        test_free(made->neighbors[i].state);
    }
}

/* Telling -----------------------------------------------------------------------------------------------------------*/

/* Of its world, and of what it knows of its neighbors' input. */
static uint64_t hash_of_client(const net_rig *self) {
    const gait_neighbors *neighbors = &client_of(self)->prediction.neighbors;
    uint64_t hash = gait_world_hash(neighbors->world);
    for (uint32_t i = 0; i < neighbors->count; i++) {
        const gait_inputs *inputs = &neighbors->all[i].inputs;
        for (const gait_input_entry *entry = inputs->entries; entry < inputs->entries + inputs->capacity; entry++) {
            hash = hash * 31 + (uint64_t)entry->tick + (uint64_t)entry->guess_age + (uint64_t)entry->input.forward;
        }
    }
    return hash;
}

/* Returns whether the client took the packet as sound. If not, nothing but its counts may have changed. */
static bool tell_client(net_rig *self, gait_bytes packet) {
    gait_net_client *client = client_of(self), before;
    memcpy(&before, client, sizeof before);
    const uint64_t hash = hash_of_client(self);
    assert_true(gait_net_client_receive(client, packet, &self->error));
    const gait_client_counts counts = gait_net_client_counts(client);
    if (counts.malformed == before.prediction.counts.malformed) {
        return true;
    }
    before.prediction.counts.malformed++;
    before.prediction.counts.bytes_down = counts.bytes_down;
    before.prediction.events.truth = client->prediction.events.truth; /* room for decoding */
    assert_memory_equal(&before, client, sizeof before);
    assert_true(hash_of_client(self) == hash);
    return false;
}

static uint32_t neighbor_count(const net_rig *self) {
    return client_of(self)->prediction.neighbors.count;
}

static void take_neighbors(net_rig *self, uint32_t count) {
    const forgery made = with_neighbors(self, count);
    assert_true(tell_client(self, as_correction(self, &made)));
    assert_int_equal(neighbor_count(self), count);
    free_forgery(&made);
}

/* Its own state -----------------------------------------------------------------------------------------------------*/

static void truncated_random_and_replayed_packets_are_dropped(void **state) {
    net_rig *self = *state;
    const forgery made = with_neighbors(self, 2);
    const uint32_t whole = as_correction(self, &made).size;
    const size_t allocations = self->seats[OTHER].end.allocations;
    const int64_t start = now_of(self);
    for (uint32_t size = 0; size < whole; size++) {
        assert_false(tell_client(self, (gait_bytes){as_correction(self, &made).data, size}));
        assert_false(tell_client(self, sealed(self, size % (whole - 4))));
        assert_false(tell_client(self, noise(self, 1 + random_below(&self->random, NET_ROOM - 1))));
    }
    assert_int_equal(self->seats[OTHER].end.allocations, allocations);
    assert_int_equal(self->seats[OTHER].hero->state->move_count, 0);
    for (int i = 0; i < 40; i++) {
        assert_true(tell_client(self, as_correction(self, &made)));
        predict(self, OTHER);
    }
    assert_int_equal(gait_net_client_counts(client_of(self)).corrections, 1);
    assert_int_equal(now_of(self), start + 40);
    free_forgery(&made);
}

/* As the client's own state, and as that of the last of its neighbors. Returns how many of the two it took. */
static int times_taken(net_rig *self, gait_state *block) {
    const forgery sound = with_neighbors(self, 2);
    forgery made = sound;
    block->tick = sound.state->tick;
    made.neighbors[1].state = block;
    const int taken = tell_client(self, as_correction(self, &made));
    free_forgery(&sound);
    return taken + tell_client(self, correction_to(self, block));
}

static void counts_and_indices_out_of_range_are_refused(void **state) {
    net_rig *self = *state;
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
        gait_state *block = busy_state(self);
        set_field(self, block, CASES[i / 2].field, i % 2 ? CASES[i / 2].too_large : INT32_MIN);
        const bool was_taken = times_taken(self, block) > 0;
        test_free(block);
        if (was_taken) {
            fail_msg("the client took a bad %s", CASES[i / 2].field);
        }
    }
    gait_state *block = busy_state(self);
    gait_warp_target *target = (void *)((uint8_t *)block + self->library->montages.targets_offset);
    target->anchor = (gait_anchor){.owner = 2, .is_set = 1};
    assert_int_equal(times_taken(self, block), 0);
    target->anchor.owner = 1;
    assert_int_equal(times_taken(self, block), 2);
    test_free(block);
}

/* Copies trust every count and pass over unused slots, also those of a part that is not running. */
static void a_bad_count_or_a_stray_byte_in_any_slot_array_is_refused(void **state) {
    net_rig *self = *state;
    const gait_table *table = &self->library->state;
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
            memcpy(block, self->seats[OTHER].twin->state, table->defaults.count);
            memcpy(block + changes[j].offset, &changes[j].value, sizeof(int32_t));
            assert_int_equal(times_taken(self, (void *)block), 0);
        }
    }
    memcpy(block, self->seats[OTHER].twin->state, table->defaults.count);
    assert_null(gait_tree_in(&self->library->logic, self->seats[OTHER].twin->state));
    assert_int_equal(times_taken(self, (void *)block), 2);
    test_free(block);
}

static void a_state_from_after_the_servers_tick_is_refused(void **state) {
    net_rig *self = *state;
    gait_state *block = busy_state(self);
    block->tick++;
    assert_false(tell_client(self, correction_to(self, block)));
    block->tick = -1;
    assert_false(tell_client(self, correction_to(self, block)));
    test_free(block);
}

static void forged_corrections_are_survived(void **state) {
    net_rig *self = *state;
    int taken = 0;
    for (uint32_t round = 0; round < 5000; round++) {
        predict(self, OTHER);
        const forgery made = with_neighbors(self, round % 3);
        taken += tell_client(self, mutated(self, as_correction(self, &made)));
        free_forgery(&made);
    }
    assert_in_range(taken, 200, 4800);
}

/* Its neighbors -----------------------------------------------------------------------------------------------------*/

typedef gait_bytes packet_form(net_rig *self, const forgery *made);

/* The fault is in the last neighbor, so a client that took them one by one would be seen to change. */
static bool takes_last(net_rig *self, packet_form *form, forgery made, relay last) {
    made.neighbors[made.count - 1] = last;
    return tell_client(self, form(self, &made));
}

static void more_than_32_neighbors_are_refused(void **state) {
    net_rig *self = *state;
    take_neighbors(self, GAIT_MOST_NEIGHBORS);
    const forgery made = with_neighbors(self, GAIT_MOST_NEIGHBORS + 1);
    assert_false(tell_client(self, as_correction(self, &made)));
    assert_false(tell_client(self, as_report(self, &made)));
    free_forgery(&made);
}

static void neighbors_with_bad_numbers_are_refused(void **state) {
    net_rig *self = *state;
    take_neighbors(self, 1);
    const forgery made = with_neighbors(self, 2);
    const uint64_t generation = 1U << GAIT_NUMBER_BITS;
    const uint64_t identities[] = {FIRST_NEIGHBOR - 1, FIRST_NEIGHBOR, FIRST_NEIGHBOR + generation, generation,
                                   FIRST_NEIGHBOR + 1 + (UINT64_C(1) << 32)};
    relay last = made.neighbors[1];
    for (size_t i = 0; i < GAIT_COUNT_OF(identities); i++) {
        last.identity = identities[i];
        assert_false(takes_last(self, as_correction, made, last));
    }
    assert_true(tell_client(self, as_correction(self, &made)));
    free_forgery(&made);
}

static void a_client_is_not_its_own_neighbor(void **state) {
    net_rig *self = *state;
    forgery made = with_neighbors(self, 2);
    made.neighbors[0].identity = OWN_NUMBER;
    assert_false(tell_client(self, as_correction(self, &made)));
    made.neighbors[0].identity = OWN_NUMBER - 1;
    assert_true(tell_client(self, as_correction(self, &made)));
    free_forgery(&made);
}

/* One that is born after the correction's tick has a later state. */
static void neighbors_of_another_tick_or_gone_are_refused(void **state) {
    net_rig *self = *state;
    take_neighbors(self, 1);
    const forgery made = with_neighbors(self, 2);
    gait_state *last = made.neighbors[1].state;
    const int64_t ticks[] = {-1, made.state->tick - 1, made.server_tick + 1, GAIT_LAST_TICK};
    for (size_t i = 0; i < GAIT_COUNT_OF(ticks); i++) {
        last->tick = ticks[i];
        assert_false(tell_client(self, as_correction(self, &made)));
    }
    last->tick = made.server_tick;
    last->is_gone = true;
    assert_false(tell_client(self, as_correction(self, &made)));
    last->is_gone = false;
    assert_true(tell_client(self, as_correction(self, &made)));
    assert_int_equal(neighbor_count(self), 2);
    free_forgery(&made);
}

static void neighbors_with_bad_parameters_are_refused(void **state) {
    net_rig *self = *state;
    static const struct {
        size_t offset;
        double value;
    } CASES[] = {{offsetof(gait_params, capsule_radius), 0},         {offsetof(gait_params, capsule_radius), NAN},
                 {offsetof(gait_params, capsule_half_height), 20}, /* less than the radius */
                 {offsetof(gait_params, crouched_half_height), 200}, {offsetof(gait_params, max_walk_speed), -1},
                 {offsetof(gait_params, max_walk_speed), 1e300}};
    take_neighbors(self, 1);
    const gait_table *table = &self->library->params;
    forgery made = with_neighbors(self, 2);
    uint8_t *params = test_malloc(table->defaults.count);
    made.neighbors[1].params = params;
    for (size_t i = 0; i < GAIT_COUNT_OF(CASES); i++) {
        memcpy(params, table->defaults.items, table->defaults.count);
        memcpy(params + CASES[i].offset, &CASES[i].value, sizeof(double));
        assert_false(tell_client(self, as_correction(self, &made)));
    }
    memcpy(params + offsetof(gait_params, max_walk_speed), &(double){250}, sizeof(double));
    assert_true(tell_client(self, as_correction(self, &made)));
    const gait_neighbors *neighbors = &client_of(self)->prediction.neighbors;
    assert_true(gait_world_character(neighbors->world, neighbors->all[1].id)->params->max_walk_speed == 250);
    test_free(params);
    free_forgery(&made);
}

static void assert_refuses_bad_input(net_rig *self, packet_form *form) {
    take_neighbors(self, 2);
    predict(self, OTHER);
    forgery made = with_neighbors(self, 2);
    made.neighbors[0].input.forward = -GAIT_AXIS_STEPS;
    const relay faults[] = {
        {.lead = GAIT_MAX_TICK_RATE + 1, .count = 1},
        {.lead = -made.server_tick - 1, .count = 1},
        {.lead = -made.server_tick, .count = 2}, /* begins before tick 0 */
        {.lead = GAIT_MOST_MOVES, .count = GAIT_MOST_MOVES + 1},
    };
    for (size_t i = 0; i < GAIT_COUNT_OF(faults); i++) {
        relay last = faults[i];
        last.identity = made.neighbors[1].identity;
        last.state = made.neighbors[1].state;
        if (takes_last(self, form, made, last)) {
            fail_msg("the client took fault %zu", i);
        }
    }
    const uint32_t whole = form(self, &made).size;
    for (uint32_t size = 0; size < whole - 4; size++) {
        form(self, &made);
        assert_false(tell_client(self, sealed(self, size)));
    }
    const uint64_t hash = hash_of_client(self);
    assert_true(tell_client(self, form(self, &made)));
    assert_true(hash_of_client(self) != hash);
    free_forgery(&made);
}

static void bad_input_in_a_correction_is_refused(void **state) {
    assert_refuses_bad_input(*state, as_correction);
}

static void bad_input_in_a_report_is_refused(void **state) {
    assert_refuses_bad_input(*state, as_report);
}

/* A host may give its own characters any input, so this is not refused. */
static void oversized_input_of_a_neighbor_is_clamped(void **state) {
    net_rig *self = *state;
    take_neighbors(self, 1);
    forgery made = with_neighbors(self, 1);
    made.neighbors[0].input = (gait_input){INT16_MAX, INT16_MIN, INT16_MAX, INT16_MIN, UINT32_MAX << 4};
    assert_true(tell_client(self, as_report(self, &made)));
    predict(self, OTHER);
    const gait_neighbors *neighbors = &client_of(self)->prediction.neighbors;
    const gait_character *neighbor = gait_world_character(neighbors->world, neighbors->all[0].id);
    assert_true(neighbor->state->input_right == -1 && neighbor->state->look_pitch == -90 &&
                neighbor->state->buttons == 0);
    assert_true(gait_is_state_sound(neighbor, neighbor->state, &self->error));
    free_forgery(&made);
}

static void input_of_a_stranger_changes_nothing(void **state) {
    net_rig *self = *state;
    take_neighbors(self, 1);
    forgery made = with_neighbors(self, 2);
    made.neighbors[0].identity = OWN_NUMBER;
    made.neighbors[0].input.forward = made.neighbors[1].input.forward = -GAIT_AXIS_STEPS;
    const uint64_t hash = hash_of_client(self);
    assert_true(tell_client(self, as_report(self, &made)));
    assert_true(hash_of_client(self) == hash);
    assert_false(client_of(self)->must_replay);
    free_forgery(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NET_TEST(truncated_random_and_replayed_packets_are_dropped),
        NET_TEST(counts_and_indices_out_of_range_are_refused),
        NET_TEST(a_bad_count_or_a_stray_byte_in_any_slot_array_is_refused),
        NET_TEST(a_state_from_after_the_servers_tick_is_refused),
        NET_TEST(forged_corrections_are_survived),
        NET_TEST(more_than_32_neighbors_are_refused),
        NET_TEST(neighbors_with_bad_numbers_are_refused),
        NET_TEST(a_client_is_not_its_own_neighbor),
        NET_TEST(neighbors_of_another_tick_or_gone_are_refused),
        NET_TEST(neighbors_with_bad_parameters_are_refused),
        NET_TEST(bad_input_in_a_correction_is_refused),
        NET_TEST(bad_input_in_a_report_is_refused),
        NET_TEST(oversized_input_of_a_neighbor_is_clamped),
        NET_TEST(input_of_a_stranger_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
