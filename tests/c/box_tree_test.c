/* The tree of boxes that come, go and move, against a plain list of the same boxes. */
#include "geometry/box_tree.h"

#include "arena.h"
#include "host_checks.h"

enum { SLOTS = 300, CHANGES = 6000 };

#define HALF_SIDE 2000.0 /* cm, of the space that the boxes lie in */

static const gait_box SPACE = {{-HALF_SIDE, -HALF_SIDE, -HALF_SIDE}, {HALF_SIDE, HALF_SIDE, HALF_SIDE}};

/* An item is its slot. */
typedef struct twins {
    gait_box_tree tree;
    gait_box boxes[SLOTS];
    uint32_t leaves[SLOTS]; /* 0 for an empty slot */
    int visits[SLOTS];
    gait_vec3 from, delta; /* of the ray being cast */
    double fraction;
} twins;

static gait_vec3 whole(gait_vec3 point) {
    return v3(round(point.x), round(point.y), round(point.z));
}

/* In whole centimeters, which the tree's floats hold exactly. One in four is flat. */
static gait_box random_box(uint64_t *random) {
    const gait_vec3 min = whole(random_point(random, SPACE));
    const gait_vec3 size = whole(random_point(random, (gait_box){GAIT_ZERO, {900, 900, 900}}));
    return (gait_box){min, v3_add(min, gait_random(random) < 0.25 ? v3_flat(size) : size)};
}

static void change_a_slot(twins *both, uint64_t *random, double removed_share) {
    const uint32_t slot = (uint32_t)(gait_random(random) * SLOTS);
    const bool removes = gait_random(random) < removed_share;
    both->boxes[slot] = random_box(random);
    if (both->leaves[slot] && removes) {
        gait_box_tree_remove(&both->tree, both->leaves[slot]);
        both->leaves[slot] = 0;
    } else if (both->leaves[slot]) {
        gait_box_tree_move(&both->tree, both->leaves[slot], both->boxes[slot]);
    } else if (!removes) {
        assert_true(gait_box_tree_reserve(NULL, &both->tree, both->tree.leaf_count + 1));
        both->leaves[slot] = gait_box_tree_add(&both->tree, both->boxes[slot], slot);
    }
}

/* The fraction at which a ray is first within a box, or HUGE_VAL: at its start, or else on one of the six faces. */
static double entry_into(gait_box box, gait_vec3 from, gait_vec3 delta) {
    const double fractions[] = {0,
                                (box.min.x - from.x) / delta.x,
                                (box.max.x - from.x) / delta.x,
                                (box.min.y - from.y) / delta.y,
                                (box.max.y - from.y) / delta.y,
                                (box.min.z - from.z) / delta.z,
                                (box.max.z - from.z) / delta.z};
    double first = HUGE_VAL;
    for (size_t i = 0; i < GAIT_COUNT_OF(fractions); i++) {
        const gait_vec3 point = v3_add_scaled(from, delta, fractions[i]);
        if (fractions[i] >= 0 && fractions[i] <= 1 && box_contains(box_grown(box, 1e-9), (gait_box){point, point})) {
            first = gait_min(first, fractions[i]);
        }
    }
    return first;
}

static void count_visit(void *context, uint32_t slot) {
    ((twins *)context)->visits[slot]++;
}

static void shorten_ray(void *context, uint32_t slot) {
    twins *both = context;
    both->fraction = gait_min(both->fraction, entry_into(both->boxes[slot], both->from, both->delta));
}

/* These two return how many boxes were met. */
static int check_a_box(twins *both, gait_box box) {
    int met = 0;
    memset(both->visits, 0, sizeof both->visits);
    gait_box_tree_visit(&both->tree, box, count_visit, both);
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        assert_int_equal(both->visits[slot], both->leaves[slot] && box_overlaps(both->boxes[slot], box));
        met += both->visits[slot];
    }
    return met;
}

static int check_a_ray(twins *both, uint64_t *random) {
    both->from = random_point(random, SPACE);
    both->delta = v3_sub(random_point(random, SPACE), both->from);
    both->delta = gait_random(random) < 0.25 ? v3(0, 0, both->delta.z) : both->delta;
    both->fraction = 1;
    memset(both->visits, 0, sizeof both->visits);
    gait_box_tree_visit_ray(&both->tree, both->from, both->delta, &both->fraction, count_visit, both);
    gait_box_tree_visit_ray(&both->tree, both->from, both->delta, &both->fraction, shorten_ray, both);
    int met = 0;
    double nearest = 1;
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        const double entry = both->leaves[slot] ? entry_into(both->boxes[slot], both->from, both->delta) : HUGE_VAL;
        assert_int_equal(both->visits[slot], entry <= 1);
        nearest = gait_min(nearest, entry);
        met += both->visits[slot];
    }
    assert_near(both->fraction, nearest, 0);
    return met;
}

static void finds_what_a_list_does_as_it_fills_and_empties(void **state) {
    (void)state;
    twins both = {0};
    uint64_t random = 1;
    int met_by_boxes = 0, met_by_rays = 0, times_empty = 0;
    for (int change = 0; change < 2 * CHANGES; change++) {
        change_a_slot(&both, &random, change % CHANGES < CHANGES / 2 ? 0.2 : 1);
        met_by_boxes += check_a_box(&both, random_box(&random));
        met_by_rays += check_a_ray(&both, &random);
        if (change % 100 == 0) {
            assert_int_equal(check_a_box(&both, box_grown(SPACE, 1)), both.tree.leaf_count);
        }
        times_empty += both.tree.leaf_count == 0;
    }
    assert_true(met_by_boxes > CHANGES && met_by_rays > CHANGES && times_empty > 0);
    assert_true(both.tree.nodes.count <= 2 * SLOTS); /* freed nodes are used again */
    gait_free(NULL, both.tree.nodes.items);
}

/* A row that is added in order would make a list of a tree that never balanced itself. */
static void stays_shallow_when_boxes_come_in_a_row(void **state) {
    (void)state;
    enum { LEVELS = 12, COUNT = 1 << LEVELS };
    gait_box_tree tree = {0};
    assert_true(gait_box_tree_reserve(NULL, &tree, COUNT));
    for (uint32_t i = 0; i < COUNT; i++) {
        gait_box_tree_add(&tree, (gait_box){{100.0 * i, 0, 0}, {100.0 * i + 50, 50, 50}}, i);
    }
    assert_in_range(tree.nodes.items[tree.root].height, LEVELS, 2 * LEVELS);
    gait_free(NULL, tree.nodes.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_what_a_list_does_as_it_fills_and_empties),
        cmocka_unit_test(stays_shallow_when_boxes_come_in_a_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
