/* The crowd's grid against brute force. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "arena.h"
#include "scene/crowd.h"

enum { MOST_BODIES = 700, APPENDED = 5, QUERIES = 200 };

static gait_body any_body(uint64_t *random, gait_box yard) {
    const double radius = random_between(random, 1, 90);
    return (gait_body){
        .position = random_point(random, yard), .radius = radius, .half_height = radius + 50, .blocks = true};
}

static void count_visit(void *visits, uint32_t id) {
    ((int *)visits)[id]++;
}

/* Returns how many bodies the boxes held. Every tenth is wider than the grid, up to absurdly so. */
static int check_queries(const gait_crowd *crowd, uint64_t *random, gait_box yard) {
    int found = 0;
    double huge = 1;
    for (uint32_t query = 0; query < QUERIES; query++) {
        const gait_vec3 center = random_point(random, yard);
        const double reach = query % 10 ? random_between(random, 0, 400) : (huge *= 16) * 256;
        const gait_box box = box_grown((gait_box){center, center}, reach);
        const uint32_t own_id = query % crowd->bodies.count + 1;
        int visits[MOST_BODIES + APPENDED + 1] = {0};
        gait_crowd_visit(crowd, &box, own_id, count_visit, visits);
        for (uint32_t id = 1; id <= crowd->bodies.count; id++) {
            const gait_body *body = &crowd->bodies.items[id - 1];
            const bool overlaps = box_overlaps(gait_capsule_box(body->position, body->radius, body->half_height), box);
            assert_int_equal(visits[id], overlaps && id != own_id);
            found += query % 10 ? visits[id] : 0;
        }
    }
    return found;
}

static void each_body_in_a_box_is_visited_once(void **state) {
    (void)state;
    static const double MIDDLES[] = {0, -1900000, 90000000};
    static const uint32_t COUNTS[] = {1, 2, 9, 100, MOST_BODIES};
    uint64_t random = 1;
    int found = 0;
    for (size_t round = 0; round < GAIT_COUNT_OF(MIDDLES) * GAIT_COUNT_OF(COUNTS); round++) {
        const uint32_t count = COUNTS[round % GAIT_COUNT_OF(COUNTS)];
        const double middle = MIDDLES[round % GAIT_COUNT_OF(MIDDLES)], half = 300 + 8.0 * count;
        const gait_box yard = {{middle - half, -middle - half, 0}, {middle + half, half - middle, 300}};
        gait_crowd crowd = {0};
        assert_true(gait_crowd_reserve(NULL, &crowd, count + APPENDED));
        for (; crowd.bodies.count < count; crowd.bodies.count++) {
            crowd.bodies.items[crowd.bodies.count] = any_body(&random, yard);
        }
        gait_crowd_index(&crowd, true);
        found += check_queries(&crowd, &random, yard);

        for (uint32_t id = 1; id <= count; id += 3) {
            const gait_vec3 at = crowd.bodies.items[id - 1].position;
            gait_body nudged = any_body(&random, box_grown((gait_box){at, at}, 300));
            nudged.radius *= 1.5;
            gait_crowd_nudge(&crowd, id, &nudged);
        }
        for (int i = 0; i < APPENDED; i++) {
            gait_crowd_append(&crowd, any_body(&random, yard));
        }
        found += check_queries(&crowd, &random, yard);
        gait_crowd_free(NULL, &crowd);
    }
    assert_true(found > 10 * QUERIES);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_body_in_a_box_is_visited_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
