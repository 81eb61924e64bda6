#include "arena.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#include "gait/math.h"

enum { SHAPES = 28 };

static gait_error error;

static void require(bool ok) {
    if (!ok) {
        fail_msg("%s", error.message);
    }
}

double random_between(uint64_t *random, double low, double high) {
    return low + (high - low) * gait_random(random);
}

gait_vec3 random_point(uint64_t *random, gait_box box) {
    const double x = random_between(random, box.min.x, box.max.x), y = random_between(random, box.min.y, box.max.y);
    return v3(x, y, random_between(random, box.min.z, box.max.z));
}

gait_level *begin_level(void) {
    gait_level *level = gait_level_create(NULL, &error);
    require(level);
    return level;
}

/* A box that may be sheared: one corner, and the three edges that leave it. */
static void add_skewed_block(gait_level *level, gait_vec3 corner, const gait_vec3 edges[3], const gait_motion *motion) {
    static const uint32_t TRIANGLES[] = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
    gait_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = corner;
        for (int edge = 0; edge < 3; edge++) {
            corners[i] = v3_add_scaled(corners[i], edges[edge], i >> edge & 1);
        }
    }
    require(gait_level_add_solid(level, &(gait_solid_def){.name = "block", .motion = motion}, &error) &&
            gait_level_add_hull(level, corners, 8, TRIANGLES, 12, &error));
}

void add_block(gait_level *level, gait_vec3 min, gait_vec3 max, const gait_motion *motion) {
    const gait_vec3 size = v3_sub(max, min);
    add_skewed_block(level, min, (gait_vec3[]){{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}}, motion);
}

void add_triangle(gait_level *level, gait_vec3 a, gait_vec3 b, gait_vec3 c) {
    require(gait_level_add_solid(level, &(gait_solid_def){0}, &error) &&
            gait_level_add_triangles(level, (gait_vec3[]){a, b, c}, 3, (uint32_t[]){0, 1, 2}, 1, &error));
}

static gait_vec3 any_heading(uint64_t *random) {
    return gait_heading(random_between(random, 0, 360));
}

static gait_vec3 any_offset(uint64_t *random, double most) {
    return random_point(random, box_grown((gait_box){0}, most));
}

static gait_vec3 right_of(gait_vec3 heading) {
    return v3(-heading.y, heading.x, 0);
}

static void add_thin_wedge(gait_level *level, uint64_t *random, gait_vec3 at) {
    static const uint32_t TRIANGLES[] = {0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3};
    const gait_vec3 heading = any_heading(random), back = v3_add_scaled(at, heading, random_between(random, 100, 400));
    const gait_vec3 side = v3_scale(right_of(heading), random_between(random, 0.5, 30));
    const gait_vec3 corners[] = {at, v3_add(back, side), v3_sub(back, side),
                                 v3_raised(back, random_between(random, 5, 400))};
    require(gait_level_add_solid(level, &(gait_solid_def){0}, &error) &&
            gait_level_add_hull(level, corners, 4, TRIANGLES, 4, &error));
}

static void add_sliver(gait_level *level, uint64_t *random, gait_vec3 at) {
    const gait_vec3 from = v3_raised(at, random_between(random, 0, 200)), to = v3_add(from, any_offset(random, 300));
    add_triangle(level, from, to, v3_add(to, any_offset(random, random_between(random, 0.01, 2))));
}

/* From too low to crouch under to just high enough to stand under, and sloping. */
static void add_low_ceiling(gait_level *level, uint64_t *random, gait_vec3 at) {
    const gait_vec3 heading = any_heading(random), along = v3_with_z(heading, random_between(random, -0.3, 0.3));
    add_skewed_block(level, v3_raised(at, random_between(random, 70, 200)),
                     (gait_vec3[]){v3_scale(along, 250), v3_scale(right_of(heading), 200), {0, 0, 5}}, NULL);
}

static void add_overlapping_solids(gait_level *level, uint64_t *random, gait_vec3 at) {
    for (int solid = 0; solid < 2; solid++) {
        gait_vec3 edges[3];
        for (int i = 0; i < 3; i++) {
            edges[i] = any_offset(random, 160);
        }
        add_skewed_block(level, v3_add(at, any_offset(random, 40)), edges, NULL);
    }
}

static void add_step(gait_level *level, uint64_t *random, gait_vec3 at) {
    const gait_vec3 heading = any_heading(random), up = v3(0, 0, random_between(random, 1, 220));
    add_skewed_block(level, at, (gait_vec3[]){v3_scale(heading, 150), v3_scale(right_of(heading), 110), up}, NULL);
}

/* Two faces that meet at any angle, along a line that is anything from upright to level. */
static void add_corner(gait_level *level, uint64_t *random, gait_vec3 at) {
    const gait_vec3 heading = any_heading(random), tilt = gait_heading(random_between(random, 0, 90));
    const gait_vec3 crease = v3_with_z(v3_scale(heading, -tilt.y), tilt.x);
    const gait_vec3 opening = v3_with_z(v3_scale(heading, tilt.x), tilt.y);
    const gait_vec3 spread = gait_heading(random_between(random, 2, 88));
    for (int side = -1; side <= 1; side += 2) {
        gait_vec3 wing = v3_add_scaled(v3_scale(opening, spread.x), right_of(heading), side * spread.y);
        add_triangle(level, at, v3_add_scaled(at, crease, 400),
                     v3_add_scaled(v3_add_scaled(at, crease, 150), wing, 300));
    }
}

void add_clutter(gait_level *level, uint64_t *random, gait_vec3 middle) {
    static void (*const ADDERS[])(gait_level *, uint64_t *, gait_vec3) = {
        add_thin_wedge, add_sliver, add_low_ceiling, add_overlapping_solids, add_step, add_corner, add_corner};
    const gait_vec3 half = {CLUTTER_HALF_SIDE, CLUTTER_HALF_SIDE, 0};
    const gait_box floor = {v3_sub(middle, half), v3_add(middle, half)};
    const gait_box room = {floor.min, v3_raised(floor.max, CLUTTER_HEIGHT)}, shell = box_grown(room, 100);
    add_block(level, shell.min, v3(room.min.x, shell.max.y, shell.max.z), NULL);
    add_block(level, shell.min, v3(shell.max.x, room.min.y, shell.max.z), NULL);
    add_block(level, shell.min, v3(shell.max.x, shell.max.y, room.min.z), NULL);
    add_block(level, v3(room.max.x, shell.min.y, shell.min.z), shell.max, NULL);
    add_block(level, v3(shell.min.x, room.max.y, shell.min.z), shell.max, NULL);
    add_block(level, v3(shell.min.x, shell.min.y, room.max.z), shell.max, NULL);
    for (size_t i = 0; i < SHAPES; i++) {
        ADDERS[i % GAIT_COUNT_OF(ADDERS)](level, random, random_point(random, floor));
    }
}

arena open_arena(gait_level *level, uint32_t switched_off) {
    arena opened = {.level = level, .library = gait_library_create(NULL, &error)};
    require(opened.library && gait_library_finish(opened.library, &error) && gait_level_finish(level, &error));
    gait_world_def def = {.level = level, .library = opened.library, .tick_rate = 60};
    opened.world = gait_world_create(&def, &error);
    opened.survey = gait_survey_create(NULL, level, &error);
    opened.audit = gait_audit_create(opened.survey, opened.world, &error);
    require(opened.audit != NULL);
    opened.world->switched_off = switched_off;
    return opened;
}

void close_arena(arena *closed) {
    gait_audit_destroy(closed->audit);
    gait_survey_destroy(closed->survey);
    gait_world_destroy(closed->world);
    gait_library_destroy(closed->library);
    gait_level_destroy(closed->level);
}

gait_character *spawn_in(arena *into, gait_vec3 at, const gait_params *params) {
    const size_t size = into->library->params.defaults.count;
    uint8_t *block = test_malloc(size);
    memcpy(block, into->library->params.defaults.items, size);
    if (params) {
        memcpy(block, params, sizeof *params);
    }
    gait_spawn_def def = {.position = at, .params = block, .name = "hero"};
    gait_character *character = gait_world_spawn(into->world, &def, &error);
    test_free(block);
    require(character);
    return character;
}

gait_params default_params(const arena *of) {
    gait_params params;
    memcpy(&params, of->library->params.defaults.items, sizeof params);
    return params;
}

gait_finding audited_step(arena *stepped) {
    gait_finding finding = {0};
    require(gait_audit_before_tick(stepped->audit, &error) && gait_world_step(stepped->world, &error) &&
            gait_audit_after_tick(stepped->audit, &finding, &error));
    return finding;
}
