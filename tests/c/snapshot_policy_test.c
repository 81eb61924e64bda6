/* Each rule of the snapshot policies, by counting what was sent. */
#include "snapshot_rig.h"

enum { BODIES = 20, TEN_SECONDS = 600 };

static gait_snapshot_counts counts_of(const rig *self, uint32_t group) {
    return gait_sender_counts(self->sender, group);
}

static uint64_t snapshots_of(const rig *self, uint32_t group) {
    return counts_of(self, group).fulls + counts_of(self, group).deltas;
}

static gait_policy normal_policy(gait_sync_mode mode) {
    return rig_settings(mode, 15).tiers[GAIT_TIER_NORMAL];
}

static rig *open_with(gait_policy policy) {
    rig_def def = {gait_default_snapshot_settings(), .bodies = {BODIES}};
    def.settings.tiers[GAIT_TIER_NORMAL] = policy;
    return rig_open(def);
}

static gait_snapshot_counts with_one_body_moving(gait_policy policy) {
    rig *self = open_with(policy);
    rig_set_speed(self, 3, 100);
    rig_run(self, TEN_SECONDS);
    const gait_snapshot_counts counts = counts_of(self, 0);
    assert_int_equal(self->applied_count, counts.fulls + counts.deltas);
    rig_close(self);
    return counts;
}

/* They all jump far, but to one place, so a delta costs several times a full snapshot. */
static gait_snapshot_counts with_all_bodies_jumping(gait_policy policy) {
    rig *self = open_with(policy);
    for (int tick = 0; tick < TEN_SECONDS; tick++) {
        for (uint32_t body = 0; body < BODIES; body++) {
            rig_place(self, body, (gait_transform){{1000.0 * tick, 0, 5000}, GAIT_NO_TURN});
        }
        rig_run(self, 1);
    }
    const gait_snapshot_counts counts = counts_of(self, 0);
    rig_close(self);
    return counts;
}

static void full_only_sends_everything_every_time(void **state) {
    (void)state;
    const gait_snapshot_counts counts = with_one_body_moving(normal_policy(GAIT_SYNC_FULL_ONLY));
    assert_int_equal(counts.fulls, 150);
    assert_int_equal(counts.reasons[GAIT_FULL_BY_MODE], 150);
    assert_int_equal(counts.deltas, 0);
    assert_int_equal(counts.items, 150 * BODIES);
}

static void accumulated_deltas_follow_a_baseline_until_the_safety_interval(void **state) {
    (void)state;
    const gait_snapshot_counts counts = with_one_body_moving(normal_policy(GAIT_SYNC_ACCUMULATED_DELTA));
    assert_int_equal(counts.reasons[GAIT_FULL_NO_BASELINE], 1);
    assert_int_equal(counts.reasons[GAIT_FULL_SAFETY], 2); /* at 4 s and 8 s */
    assert_int_equal(counts.fulls, 3);
    assert_int_equal(counts.deltas, 147);
    assert_int_equal(counts.items, 3 * BODIES + 147);
}

static void acked_deltas_need_one_full_snapshot_and_the_fewest_bits(void **state) {
    (void)state;
    const gait_snapshot_counts counts = with_one_body_moving(normal_policy(GAIT_SYNC_ACKED_DELTA));
    assert_int_equal(counts.fulls, 1);
    assert_int_equal(counts.deltas, 149);
    assert_int_equal(counts.items, BODIES + 149);
    assert_true(counts.bits < with_one_body_moving(normal_policy(GAIT_SYNC_ACCUMULATED_DELTA)).bits * 2 / 3);
}

static void any_one_accumulated_delta_suffices(void **state) {
    (void)state;
    rig *self = open_with(normal_policy(GAIT_SYNC_ACCUMULATED_DELTA));
    rig_run(self, 4);
    self->conditions.loss = 1;
    for (uint32_t body = 0; body < 3; body++) {
        rig_set_speed(self, body, 50);
        rig_run(self, 4);
        rig_set_speed(self, body, 0);
    }
    self->conditions.loss = 0;
    rig_run(self, 1);
    assert_int_equal(self->applied_count, 2);
    assert_int_equal(counts_of(self, 0).fulls, 1);
    assert_true(rig_is_current(self, 0));
    rig_close(self);
}

static void the_safety_interval_is_kept_and_zero_turns_it_off(void **state) {
    (void)state;
    gait_policy policy = normal_policy(GAIT_SYNC_ACCUMULATED_DELTA);
    policy.safety_interval = 1;
    assert_int_equal(with_one_body_moving(policy).reasons[GAIT_FULL_SAFETY], 9);
    policy.safety_interval = 0;
    assert_int_equal(with_one_body_moving(policy).fulls, 1);
}

static void a_dear_delta_gives_way_and_a_ratio_of_zero_turns_that_off(void **state) {
    (void)state;
    gait_policy policy = normal_policy(GAIT_SYNC_ACCUMULATED_DELTA);
    policy.safety_interval = 0;
    assert_int_equal(with_all_bodies_jumping(policy).reasons[GAIT_FULL_COST_RATIO], 149);
    assert_int_equal(with_one_body_moving(policy).reasons[GAIT_FULL_COST_RATIO], 0);
    policy.cost_ratio = 0.01;
    assert_int_equal(with_one_body_moving(policy).reasons[GAIT_FULL_COST_RATIO], 149);
    policy.cost_ratio = 0;
    assert_int_equal(with_all_bodies_jumping(policy).deltas, 149);
}

static void the_rate_ratio_and_smoothing_time_are_clamped(void **state) {
    (void)state;
    gait_policy policy = normal_policy(GAIT_SYNC_FULL_ONLY);
    const double rates[][2] = {{-3, 1}, {0, 1}, {0.2, 1}, {25, 25}, {60, 60}, {500, 60}};
    gait_snapshot_settings settings = {0};
    for (size_t i = 0; i < GAIT_COUNT_OF(rates); i++) {
        policy.rate_hz = settings.tiers[0].rate_hz = rates[i][0];
        assert_int_equal(with_one_body_moving(policy).fulls, (uint64_t)(10 * rates[i][1]));
        assert_true(gait_resolve_policy(&settings, GAIT_TIER_CRITICAL).rate_hz == rates[i][1]);
    }
    policy = normal_policy(GAIT_SYNC_ACCUMULATED_DELTA);
    policy.cost_ratio = 1000;
    assert_int_equal(with_all_bodies_jumping(policy).reasons[GAIT_FULL_COST_RATIO], 149);
    policy.cost_ratio = -1;
    assert_int_equal(with_all_bodies_jumping(policy).reasons[GAIT_FULL_COST_RATIO], 0);
    settings.tiers[GAIT_TIER_LOW].smoothing_time = 7;
    settings.tiers[GAIT_TIER_NORMAL].smoothing_time = -7;
    assert_true(gait_resolve_policy(&settings, GAIT_TIER_LOW).smoothing_time == 1);
    assert_true(gait_resolve_policy(&settings, GAIT_TIER_NORMAL).smoothing_time == 0);
}

static rig *open_one_for_each_tier(gait_snapshot_settings settings) {
    rig *self = rig_open((rig_def){settings, .bodies = {BODIES, BODIES, BODIES}});
    for (uint32_t group = 0; group < GAIT_TIERS; group++) {
        gait_set_tier(&self->source, group, (gait_tier)(GAIT_TIER_LOW - group)); /* the lowest comes first */
        rig_set_speed(self, group * BODIES, 100);
    }
    return self;
}

static void each_tier_has_its_rate_and_safety_interval(void **state) {
    (void)state;
    rig *self = open_one_for_each_tier(gait_default_snapshot_settings());
    rig_run(self, TEN_SECONDS);
    const uint64_t snapshots[] = {50, 150, 300}, safeties[] = {1, 2, 4};
    for (uint32_t group = 0; group < GAIT_TIERS; group++) {
        assert_int_equal(snapshots_of(self, group), snapshots[group]);
        assert_int_equal(counts_of(self, group).reasons[GAIT_FULL_SAFETY], safeties[group]);
    }
    rig_close(self);
}

static void a_change_of_tier_changes_the_rate_and_the_mode(void **state) {
    (void)state;
    rig_def def = {gait_default_snapshot_settings(), .characters = 1};
    def.settings.tiers[GAIT_TIER_CRITICAL].sync_mode = GAIT_SYNC_FULL_ONLY;
    def.settings.tiers[GAIT_TIER_LOW].sync_mode = GAIT_SYNC_ACKED_DELTA;
    rig *self = rig_open(def);
    gait_character_at(self->world, 0)->next_input = gait_quantize_input(1, 0, 0, 0, 0);
    rig_run(self, 120);
    assert_int_equal(gait_tier_of(&self->source, 0), GAIT_TIER_NORMAL);
    assert_int_equal(snapshots_of(self, 0), 30);
    gait_set_tier(&self->source, 0, GAIT_TIER_CRITICAL);
    rig_run(self, 120);
    assert_int_equal(counts_of(self, 0).reasons[GAIT_FULL_BY_MODE], 60);
    const gait_snapshot_counts before = counts_of(self, 0);
    gait_set_tier(&self->source, 0, GAIT_TIER_LOW);
    rig_run(self, 120);
    assert_int_equal(counts_of(self, 0).fulls, before.fulls);
    assert_int_equal(counts_of(self, 0).deltas - before.deltas, 10);
    assert_int_equal(gait_newest_snapshots(self->receiver, 0).tier, GAIT_TIER_LOW);
    rig_close(self);
}

static rig *open_after_a_body_came_to_rest(gait_sync_mode mode, bool suppresses_sleep) {
    gait_policy policy = normal_policy(mode);
    policy.suppresses_sleep = suppresses_sleep;
    rig *self = open_with(policy);
    rig_set_speed(self, 3, 100);
    rig_run(self, 20);
    rig_set_speed(self, 3, 0);
    rig_run(self, 20);
    return self;
}

static void a_sleeper_costs_nothing_and_is_sent_as_soon_as_it_wakes(void **state) {
    (void)state;
    for (gait_sync_mode mode = GAIT_SYNC_ACCUMULATED_DELTA; mode <= GAIT_SYNC_ACKED_DELTA; mode++) {
        rig *self = open_after_a_body_came_to_rest(mode, true);
        const uint64_t bytes = self->sent_bytes, items = counts_of(self, 0).items;
        rig_run(self, 120);
        assert_int_equal(self->sent_bytes, bytes);
        rig_set_speed(self, 7, 100);
        rig_run(self, 1);
        assert_int_equal(counts_of(self, 0).items, items + 1);
        assert_true(rig_is_current(self, 0)); /* the sleeper is where it came to rest, not where the baseline has it */
        rig_run(self, 3);
        rig_set_speed(self, 3, 0.001); /* awake, though it has not moved yet */
        rig_run(self, 1);
        assert_int_equal(counts_of(self, 0).items, items + 3);
        assert_true(rig_is_current(self, 0));
        rig_close(self);
    }
}

static void a_resting_pose_is_sent_until_it_is_acknowledged(void **state) {
    (void)state;
    for (gait_sync_mode mode = GAIT_SYNC_ACCUMULATED_DELTA; mode <= GAIT_SYNC_ACKED_DELTA; mode++) {
        rig *self = open_after_a_body_came_to_rest(mode, true);
        const uint64_t items = counts_of(self, 0).items;
        rig_place(self, 3, (gait_transform){{1, 2, 5000}, GAIT_NO_TURN});
        self->conditions.loss = 1;
        rig_run(self, 40);
        self->conditions.loss = 0;
        rig_run(self, 40);
        assert_int_equal(counts_of(self, 0).items, items + 11);
        assert_true(rig_is_current(self, 0));
        rig_close(self);
    }
}

static void without_suppression_deltas_go_on_while_all_sleep(void **state) {
    (void)state;
    for (gait_sync_mode mode = GAIT_SYNC_ACCUMULATED_DELTA; mode <= GAIT_SYNC_ACKED_DELTA; mode++) {
        rig *self = open_after_a_body_came_to_rest(mode, false);
        const gait_snapshot_counts before = counts_of(self, 0);
        rig_run(self, 120);
        assert_int_equal(counts_of(self, 0).deltas - before.deltas, 30);
        assert_int_equal(counts_of(self, 0).items - before.items, mode == GAIT_SYNC_ACCUMULATED_DELTA ? 30 : 0);
        rig_close(self);
    }
}

static void under_a_cap_higher_tiers_go_first_and_none_starves(void **state) {
    (void)state;
    gait_snapshot_settings settings = rig_settings(GAIT_SYNC_FULL_ONLY, 60);
    settings.bandwidth = 3000; /* about a sixth of what they would take */
    rig *self = open_one_for_each_tier(settings);
    rig_run(self, 1);
    assert_int_equal(snapshots_of(self, 2), 1);
    assert_int_equal(snapshots_of(self, 1) + snapshots_of(self, 0), 0);
    for (int tick = 1; tick < TEN_SECONDS; tick++) {
        rig_run(self, 1);
        assert_true(self->world->tick - self->applied_ticks[0] < 90);
    }
    assert_true(snapshots_of(self, 2) > 2 * snapshots_of(self, 1) && snapshots_of(self, 1) > 2 * snapshots_of(self, 0));
    assert_in_range(self->sent_bytes, 29000, 30300);
    rig_close(self);
}

static void a_client_is_not_sent_its_own_character(void **state) {
    (void)state;
    rig *self = rig_open((rig_def){rig_settings(GAIT_SYNC_FULL_ONLY, 15), .characters = 2});
    gait_sender_destroy(self->sender);
    self->sender = gait_sender_create(&self->source, 1, &(gait_error){0});
    rig_run(self, 60);
    assert_int_equal(snapshots_of(self, 0), 0);
    assert_int_equal(snapshots_of(self, 1), 15);
    rig_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(full_only_sends_everything_every_time),
        cmocka_unit_test(accumulated_deltas_follow_a_baseline_until_the_safety_interval),
        cmocka_unit_test(acked_deltas_need_one_full_snapshot_and_the_fewest_bits),
        cmocka_unit_test(any_one_accumulated_delta_suffices),
        cmocka_unit_test(the_safety_interval_is_kept_and_zero_turns_it_off),
        cmocka_unit_test(a_dear_delta_gives_way_and_a_ratio_of_zero_turns_that_off),
        cmocka_unit_test(the_rate_ratio_and_smoothing_time_are_clamped),
        cmocka_unit_test(each_tier_has_its_rate_and_safety_interval),
        cmocka_unit_test(a_change_of_tier_changes_the_rate_and_the_mode),
        cmocka_unit_test(a_sleeper_costs_nothing_and_is_sent_as_soon_as_it_wakes),
        cmocka_unit_test(a_resting_pose_is_sent_until_it_is_acknowledged),
        cmocka_unit_test(without_suppression_deltas_go_on_while_all_sleep),
        cmocka_unit_test(under_a_cap_higher_tiers_go_first_and_none_starves),
        cmocka_unit_test(a_client_is_not_sent_its_own_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
