/* What arrives of a snapshot: its precision, its size at worst, and what loss, disorder and damage do to it. */
#include <string.h>

#include "arena.h"
#include "gait/math.h"
#include "logic/playback.h"
#include "net/connection.h"
#include "net/server.h"
#include "snapshot_rig.h"

static gait_error error;

static uint32_t below(uint64_t *random, uint32_t limit) {
    return (uint32_t)(gait_random(random) * limit);
}

static gait_transform any_transform(uint64_t *random, double farthest) {
    const gait_vec3 axis = random_point(random, box_grown((gait_box){0}, 1));
    const gait_quat rotation = quat_normalized((gait_quat){axis.x, axis.y, axis.z, random_between(random, -1, 1)});
    const gait_vec3 position = random_point(random, box_grown((gait_box){0}, farthest));
    return (gait_transform){position, rotation};
}

static gait_character *character_of(const rig *self, int32_t id) {
    return gait_character_at(self->world, id - 1);
}

static void steer(rig *self, int32_t id, double forward, double yaw, uint32_t buttons) {
    character_of(self, id)->next_input = gait_quantize_input(forward, 0, yaw, 0, buttons);
}

static gait_character_replica seen(const rig *self, int32_t id) {
    gait_character_replica replica;
    int64_t tick;
    assert_true(gait_remote_character(self->receiver, id, false, &replica, &tick));
    return replica;
}

static uint64_t undecodable(const rig *self) {
    return gait_receiver_counts_of(self->receiver).undecodable;
}

static void poses_are_kept_to_a_millimeter_and_a_quarter_degree(void **state) {
    (void)state;
    uint64_t random = 1;
    const double least_dot = gait_heading(0.25 / 2).x;
    for (int i = 0; i < 100000; i++) {
        const gait_transform pose = any_transform(&random, GAIT_MAX_COORDINATE);
        gait_body_replica body = gait_replica_of_body((gait_rigid_state){.transform = pose});
        int32_t values[GAIT_CHARACTER_VALUES];
        gait_quantize(&gait_body_layout, &body, values);
        gait_dequantize(&gait_body_layout, values, &body);
        assert_true(v3_length(v3_sub(body.position, pose.position)) < 0.1);
        assert_true(quat_dot(quat_normalized(body.rotation), pose.rotation) > least_dot);
        const double yaw = random_between(&random, -180, 180);
        gait_character_replica character = {.position = pose.position, .yaw = yaw};
        gait_quantize(&gait_character_layout, &character, values);
        gait_dequantize(&gait_character_layout, values, &character);
        assert_true(v3_length(v3_sub(character.position, pose.position)) < 0.1 && fabs(character.yaw - yaw) <= 0.125);
    }
}

static void a_character_comes_with_its_mode_montage_and_tags(void **state) {
    (void)state;
    for (gait_sync_mode mode = GAIT_SYNC_FULL_ONLY; mode <= GAIT_SYNC_ACKED_DELTA; mode++) {
        rig *self = rig_open((rig_def){rig_settings(mode, 60), .characters = 1});
        gait_actor *actor = &character_of(self, 1)->actor;
        rig_run(self, 10);
        assert_int_equal(seen(self, 1).mode, GAIT_WALKING);
        gait_tag tag;
        gait_world_open(self->world);
        assert_true(gait_parse_tag("Status.Burning", &tag, &error) && gait_add_tag(actor, &tag, 20, &error));
        gait_play_montage(actor, 0, &GAIT_DEFAULT_PLAY);
        assert_true(gait_world_close(self->world, character_of(self, 1), &error));
        steer(self, 1, 0, 0, GAIT_BUTTON_JUMP);
        rig_run(self, 10);
        const gait_character_replica replica = seen(self, 1);
        assert_int_equal(replica.mode, GAIT_FALLING);
        assert_int_equal(replica.montage, 1);
        assert_true(replica.frame == 5);
        assert_true(replica.tags[0] == tag.path[0] && replica.tags[1] == tag.path[1] && replica.tags[2] == 0);
        rig_run(self, 20);
        assert_int_equal(seen(self, 1).tags[0], 0);
        rig_close(self);
    }
}

static void a_vacated_character_is_gone(void **state) {
    (void)state;
    rig *self = rig_open((rig_def){rig_settings(GAIT_SYNC_ACKED_DELTA, 60), .characters = 1});
    rig_run(self, 2);
    assert_true(seen(self, 1).flags & GAIT_REPLICA_PRESENT);
    gait_world_vacate(character_of(self, 1));
    assert_false(gait_replica_of_character(character_of(self, 1)).flags & GAIT_REPLICA_PRESENT);
    rig_close(self);
}

/* The rig checks each packet's size. */
static void the_worst_values_fit_in_packets_and_come_back(void **state) {
    (void)state;
    for (gait_sync_mode mode = GAIT_SYNC_FULL_ONLY; mode <= GAIT_SYNC_ACKED_DELTA; mode++) {
        rig *self = rig_open((rig_def){rig_settings(mode, 60), .bodies = {3 * GAIT_CHUNK_BODIES, 5}});
        uint64_t random = 2;
        uint32_t largest = 0;
        for (int tick = 0; tick < 40; tick++) {
            for (uint32_t body = 0; body < self->level->bodies.count; body++) {
                gait_transform pose = any_transform(&random, 3e8); /* beyond what 32 bits hold */
                pose.rotation = (gait_quat){1e9 * pose.rotation.x, 1e9 * pose.rotation.y, 1e9 * pose.rotation.z, 1};
                rig_place(self, body, pose);
            }
            rig_run(self, 1);
            largest = self->sent[0].size > largest ? self->sent[0].size : largest;
        }
        assert_int_equal(self->applied_count, 40 * 4);
        assert_true(largest > 900);
        rig_close(self);
    }
}

static void losing_one_part_of_a_snapshot_spoils_no_other(void **state) {
    (void)state;
    enum { PARTS = 5 };
    for (gait_sync_mode mode = GAIT_SYNC_FULL_ONLY; mode <= GAIT_SYNC_ACKED_DELTA; mode++) {
        rig *self = rig_open((rig_def){rig_settings(mode, 60), .bodies = {PARTS * GAIT_CHUNK_BODIES}});
        uint64_t random = 3;
        for (uint32_t tick = 0; tick < 20; tick++) {
            for (uint32_t body = 0; body < self->level->bodies.count; body++) {
                rig_place(self, body, any_transform(&random, 1e6));
            }
            rig_serve(self);
            assert_int_equal(self->sent_count, PARTS);
            for (uint32_t part = 0; part < PARTS; part++) {
                if (part != tick % PARTS) {
                    rig_deliver(self, &self->sent[part]);
                }
                assert_int_equal(rig_is_current(self, part), part != tick % PARTS);
            }
            rig_acknowledge(self, true);
        }
        rig_close(self);
    }
}

/* At 600 cm/s, 2 radians a second is a radius of 300. */
static void circle(rig *self, int ticks, double loss) {
    self->conditions.loss = loss;
    for (int tick = 0; tick < ticks; tick++) {
        steer(self, 1, 1, gait_wrap_degrees((double)self->world->tick * 2 * 180 / GAIT_PI / 60), 0);
        rig_run(self, 1);
    }
}

static void a_lost_baseline_is_recovered_from(void **state) {
    (void)state;
    for (gait_sync_mode mode = GAIT_SYNC_ACCUMULATED_DELTA; mode <= GAIT_SYNC_ACKED_DELTA; mode++) {
        rig *self = rig_open((rig_def){rig_settings(mode, 60), .characters = 1});
        const int losses[] = {1, 90};
        for (size_t i = 0; i < GAIT_COUNT_OF(losses); i++) {
            circle(self, losses[i], 1);
            assert_false(rig_is_current(self, 0));
            for (int tick = 0; tick < 60; tick++) {
                circle(self, 1, 0);
                assert_true(rig_is_current(self, 0));
            }
        }
        assert_int_equal(undecodable(self), 0);
        assert_true(gait_sender_counts(self->sender, 0).deltas > 60);
        rig_close(self);
    }
}

static void a_late_snapshot_that_is_acknowledged_still_serves_as_a_baseline(void **state) {
    (void)state;
    for (gait_sync_mode mode = GAIT_SYNC_ACCUMULATED_DELTA; mode <= GAIT_SYNC_ACKED_DELTA; mode++) {
        rig *self = rig_open((rig_def){rig_settings(mode, 15), .characters = 2});
        for (int tick = 0; tick < 3; tick++) { /* puts the snapshots on multiples of 4 */
            assert_true(gait_world_step(self->world, &error));
        }
        steer(self, 1, 1, 0, 0);
        rig_run(self, 200);
        steer(self, 2, 0, 0, GAIT_BUTTON_CROUCH);
        rig_serve(self);
        assert_true(self->world->tick == 204 && self->sent_count == 1);
        const rig_packet late = self->sent[0];
        while (self->world->tick < 208) {
            rig_acknowledge(self, true);
            rig_serve(self);
        }
        rig_deliver(self, &self->sent[0]);
        rig_deliver(self, &late);
        rig_acknowledge(self, false);
        assert_int_equal(self->applied_ticks[0], 208);
        rig_run(self, 120);
        assert_int_equal(undecodable(self), 0);
        assert_true(rig_is_current(self, 0) && rig_is_current(self, 1));
        assert_true(seen(self, 2).flags & GAIT_REPLICA_CROUCHED);
        rig_close(self);
    }
}

static void sequences_wrap_and_survive_a_long_rest(void **state) {
    (void)state;
    for (gait_sync_mode mode = GAIT_SYNC_FULL_ONLY; mode <= GAIT_SYNC_ACKED_DELTA; mode++) {
        rig_def def = {rig_settings(mode, 60), .characters = 1};
        def.settings.first_sequence = 65500;
        rig *self = rig_open(def);
        steer(self, 1, 1, 0, 0);
        for (int pair = 0; pair < 60; pair++) {
            rig_serve(self);
            const rig_packet first = self->sent[0];
            rig_acknowledge(self, true);
            rig_serve(self);
            rig_deliver(self, &self->sent[0]);
            rig_deliver(self, &first);
            rig_acknowledge(self, true);
            assert_true(rig_is_current(self, 0));
        }
        assert_int_equal(self->applied_count, 60);
        assert_true(mode != GAIT_SYNC_ACKED_DELTA || gait_sender_counts(self->sender, 0).fulls == 2);
        steer(self, 1, 0, 0, 0);
        rig_run(self, 40000);
        const double rest_x = seen(self, 1).position.x;
        steer(self, 1, 1, 0, 0);
        rig_run(self, 6);
        assert_true(rig_is_current(self, 0) && seen(self, 1).position.x > rest_x);
        assert_int_equal(undecodable(self), 0);
        rig_close(self);
    }
}

static void a_predicted_client_is_not_corrected_across_the_wrap(void **state) {
    (void)state;
    const rig_def def = {rig_settings(GAIT_SYNC_ACKED_DELTA, 60), .characters = 2};
    rig *server = rig_open(def), *clients = rig_open(def);
    gait_net_def net = {.bandwidth = def.settings.bandwidth};
    memcpy(net.tiers, def.settings.tiers, sizeof net.tiers);
    gait_connection *connection = gait_connection_simulate(clients->world, server->world, &net, &error);
    const gait_link_conditions conditions = {.rtt_ms = 100, .reorder = 0.5, .clock_rate = 1};
    assert_true(gait_connection_set_conditions(connection, &conditions, &error));
    gait_source *source = &gait_connection_server(connection)->source;
    source->settings.first_sequence = 65500;
    for (uint32_t number = 1; number <= 2; number++) {
        assert_true(gait_connection_join(connection, gait_world_character_id(clients->world, number),
                                         gait_world_character_id(server->world, number), &error));
    }
    for (int tick = 0; tick < 240; tick++) {
        steer(clients, 1, tick < 120, 0, 0);
        assert_true(gait_connection_step(connection, false, &error));
    }
    const gait_seat *walker = connection->seats.items[0], *observer = connection->seats.items[1];
    assert_int_equal(gait_net_client_counts(walker->client).corrections, 0);
    assert_true(gait_receiver_counts_of(observer->client->receiver).packets > 36);
    assert_memory_equal(gait_newest_snapshots(observer->client->receiver, 0).later, source->chunks.items[0].values,
                        GAIT_CHARACTER_VALUES * sizeof(int32_t));
    gait_connection_destroy(connection);
    rig_close(server);
    rig_close(clients);
}

static rig *open_at_random(uint64_t *random) {
    rig_def def = {gait_default_snapshot_settings(), .bodies = {1 + below(random, 110), 1 + below(random, 8)},
                   .characters = 3};
    const uint32_t first_mode = below(random, 3);
    for (uint32_t tier = 0; tier < GAIT_TIERS; tier++) {
        gait_policy *policy = &def.settings.tiers[tier];
        policy->sync_mode = (gait_sync_mode)((first_mode + tier) % 3);
        policy->rate_hz = random_between(random, 5, 80);
        policy->cost_ratio = random_between(random, -0.4, 1);
        policy->safety_interval = random_between(random, -1, 3);
        policy->suppresses_sleep = below(random, 4) > 0;
    }
    def.settings.first_sequence = (uint16_t)(65535 - below(random, 300));
    def.settings.bandwidth = below(random, 3) ? 0 : 8000;
    rig *self = rig_open(def);
    self->conditions = (gait_link_conditions){.rtt_ms = 600 * gait_random(random), .duplicate = 0.2, .reorder = 0.2};
    self->conditions.jitter_ms = 150 * gait_random(random);
    self->conditions.loss = 0.5 * gait_random(random);
    self->conditions.burst = below(random, 8);
    self->down.random = *random + 1;
    self->up.random = *random + 2;
    return self;
}

static void disturb(rig *self, uint64_t *random) {
    const uint32_t choice = below(random, 16), body = below(random, self->level->bodies.count);
    if (choice == 0) {
        const uint32_t group = below(random, self->source.groups.count);
        gait_set_tier(&self->source, group, (gait_tier)below(random, GAIT_TIERS));
    } else if (choice == 1) {
        rig_place(self, body, any_transform(random, 1e5));
    } else if (choice == 2) { /* back to a pose that a baseline may hold */
        rig_place(self, body, self->level->bodies.items[body].rest);
    } else if (choice == 3) {
        const gait_vec3 wish = random_point(random, (gait_box){{0, -180, 0}, {2, 180, 4}});
        steer(self, 1 + (int32_t)below(random, 3), floor(wish.x), wish.y, (uint32_t)wish.z);
    } else {
        rig_set_speed(self, body, choice < 7 ? random_between(random, -500, 500) : 0);
    }
}

/* The rig compares each snapshot as it is applied. */
static void whatever_is_applied_is_exact_on_any_network(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        uint64_t random = seed;
        rig *self = open_at_random(&random);
        for (int tick = 0; tick < 600; tick++) {
            disturb(self, &random);
            rig_run(self, 1);
        }
        assert_true(self->applied_count > 100);
        for (uint32_t body = 0; body < self->level->bodies.count; body++) {
            rig_set_speed(self, body, 0);
        }
        for (int32_t id = 1; id <= 3; id++) {
            steer(self, id, 0, 0, 0);
        }
        rig_run(self, 90);
        self->conditions.loss = 0;
        rig_run(self, 120);
        for (uint32_t chunk = 0; chunk < self->source.chunks.count; chunk++) {
            assert_true(rig_is_current(self, chunk));
        }
        rig_close(self);
    }
}

static bool is_refused(gait_receiver *receiver, gait_bytes packet) {
    const gait_receiver_counts before = gait_receiver_counts_of(receiver);
    const bool is_snapshot = gait_receiver_receive(receiver, packet);
    const gait_receiver_counts after = gait_receiver_counts_of(receiver);
    return !is_snapshot || after.malformed + after.undecodable > before.malformed + before.undecodable;
}

static gait_bytes with_new_checksum(rig_packet *packet, size_t payload_size) {
    return gait_end_packet(&(gait_bits){packet->data, sizeof packet->data, 8 * payload_size, false});
}

/* A receiver that has only the first tick's snapshot. */
static gait_receiver *primed_receiver(const rig *self, const rig_packet *first) {
    gait_receiver *receiver = rig_new_receiver(self);
    assert_false(is_refused(receiver, (gait_bytes){first->data, first->size}));
    gait_receiver_tick(receiver, 0);
    gait_receiver_tick(receiver, 0);
    return receiver;
}

static void assert_untouched(const rig *self, gait_receiver *receiver) {
    for (uint32_t i = 0; i < self->source.chunks.count; i++) {
        const gait_snapshot_pair pair = gait_newest_snapshots(receiver, i);
        assert_int_equal(pair.later_tick, 1);
        assert_memory_equal(pair.later, gait_newest_snapshots(self->receiver, i).later,
                            gait_chunk_values(self->source.chunks.items[i].chunk) * sizeof(int32_t));
    }
    assert_int_equal(gait_receiver_tick(receiver, 0).size + gait_receiver_tick(receiver, 0).size, 0);
}

static void a_damaged_packet_that_is_refused_leaves_no_trace(void **state) {
    (void)state;
    for (gait_sync_mode mode = GAIT_SYNC_FULL_ONLY; mode <= GAIT_SYNC_ACKED_DELTA; mode++) {
        rig *self = rig_open((rig_def){rig_settings(mode, 30), .bodies = {6, 3}, .characters = 2});
        rig_set_speed(self, 1, 300);
        rig_set_speed(self, 7, 300);
        steer(self, 2, 1, 30, GAIT_BUTTON_JUMP);
        rig_run(self, 1);
        const rig_packet first = self->sent[0];
        rig_run(self, 1);
        rig_serve(self);
        const uint32_t payload_size = self->sent[0].size - 4;
        gait_receiver *receiver = primed_receiver(self, &first);
        uint32_t refused = 0;
        for (uint32_t bit = 0; bit < 8 * payload_size; bit++) {
            rig_packet damaged = self->sent[0];
            assert_true(is_refused(receiver, with_new_checksum(&damaged, bit / 8)));
            damaged = self->sent[0];
            damaged.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
            assert_false(gait_receiver_receive(receiver, (gait_bytes){damaged.data, damaged.size}));
            assert_untouched(self, receiver);
            if (is_refused(receiver, with_new_checksum(&damaged, payload_size))) {
                assert_untouched(self, receiver);
                refused++;
            } else { /* it has become another sound packet */
                gait_receiver_destroy(receiver);
                receiver = primed_receiver(self, &first);
            }
        }
        assert_true(refused > payload_size);
        assert_false(is_refused(receiver, (gait_bytes){self->sent[0].data, self->sent[0].size}));
        assert_false(gait_sender_receive(self->sender, (gait_bytes){first.data, first.size}));
        gait_receiver_destroy(receiver);
        rig_close(self);
    }
}

typedef struct second_chunk {
    gait_chunk_heading heading;
    gait_character_replica replica;
    bool lacks_item, has_tail;
} second_chunk;

/* Hands over a sound chunk and then this one. Returns how many of the two were applied. */
static int applied_with(const rig *self, second_chunk second) {
    const second_chunk chunks[] = {{.heading = {0, .is_kept = true}}, second};
    uint8_t buffer[2 * GAIT_ROOM_FOR_CHUNK];
    gait_bits bits = gait_begin_packet(buffer, sizeof buffer, GAIT_PACKET_SNAPSHOT);
    gait_put_bits(&bits, 0, 16);
    gait_put_count(&bits, 10);
    gait_packet_context context = GAIT_FRESH_CONTEXT;
    for (int i = 0; i < 2; i++) {
        int32_t values[GAIT_CHARACTER_VALUES];
        gait_quantize(&gait_character_layout, &chunks[i].replica, values);
        const gait_item_chunk chunk = gait_chunk_at(self->level, 0);
        gait_put_chunk(&bits, &context,
                       &(gait_items){&chunk, values, !chunks[i].lacks_item, .heading = chunks[i].heading});
    }
    gait_put_bits(&bits, 0, second.has_tail ? 9 : 1);
    gait_receiver *receiver = rig_new_receiver(self);
    const bool was_refused = is_refused(receiver, gait_end_packet(&bits));
    const int applied = !!gait_newest_snapshots(receiver, 0).later + !!gait_newest_snapshots(receiver, 1).later;
    assert_int_equal(was_refused, applied == 0);
    gait_receiver_destroy(receiver);
    return applied;
}

static void one_bad_chunk_stops_the_whole_packet(void **state) {
    (void)state;
    rig *self = rig_open((rig_def){rig_settings(GAIT_SYNC_ACKED_DELTA, 60), .characters = 2});
    const gait_chunk_heading sound = {1, .is_kept = true};
    const second_chunk bad[] = {
        {.heading = {0, .is_kept = true}}, /* the first again */
        {.heading = {-1, .is_kept = true}},
        {.heading = {GAIT_MOST_REPLICAS, .is_kept = true}},
        {.heading = {1, .tier = GAIT_TIERS, .is_kept = true}},
        {.heading = {1, .age = 4}}, /* a delta without its baseline */
        {.heading = {1, .age = 11}},
        {sound, .replica.mode = GAIT_MAX_MODES},
        {sound, .replica.montage = 2},
        {sound, .lacks_item = true},
        {sound, .has_tail = true},
    };
    assert_int_equal(applied_with(self, (second_chunk){.heading = sound}), 2);
    for (size_t i = 0; i < GAIT_COUNT_OF(bad); i++) {
        assert_int_equal(applied_with(self, bad[i]), 0);
    }
    rig_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_are_kept_to_a_millimeter_and_a_quarter_degree),
        cmocka_unit_test(a_character_comes_with_its_mode_montage_and_tags),
        cmocka_unit_test(a_vacated_character_is_gone),
        cmocka_unit_test(the_worst_values_fit_in_packets_and_come_back),
        cmocka_unit_test(losing_one_part_of_a_snapshot_spoils_no_other),
        cmocka_unit_test(a_lost_baseline_is_recovered_from),
        cmocka_unit_test(a_late_snapshot_that_is_acknowledged_still_serves_as_a_baseline),
        cmocka_unit_test(sequences_wrap_and_survive_a_long_rest),
        cmocka_unit_test(a_predicted_client_is_not_corrected_across_the_wrap),
        cmocka_unit_test(whatever_is_applied_is_exact_on_any_network),
        cmocka_unit_test(a_damaged_packet_that_is_refused_leaves_no_trace),
        cmocka_unit_test(one_bad_chunk_stops_the_whole_packet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
