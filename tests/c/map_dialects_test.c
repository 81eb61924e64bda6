/* What the games after Quake, and their editors, add to a .map file. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "map_rig.h"
#include "test_files.h"

#define FLAGS(numbers) " 0 0 0 1 1 " numbers " 0\n"
#define QUAKE_3 "// Game: Quake 3\n// Format: Quake3 (legacy)\n"
#define MATRIX "( ( 0.03125 0 0 ) ( 0 0.03125 -0 ) ) "
#define PRIMITIVE(keys, rest) "{\nbrushDef\n{\n" keys WALLS_AND_BOTTOM(MATRIX rest) TOP(MATRIX rest) "}\n}\n"
#define PATCH_OF(texture, size, rows) "{\npatchDef2\n{\n" texture "\n( " size " 0 0 0 )\n(\n" rows ")\n}\n}\n"
#define ROW(x, z) "( ( " x " 0 " z " 0 0 ) ( " x " 16 " z " 0 0.5 ) ( " x " 32 " z " 0 1 ) )\n"
#define ARCH(texture) PATCH_OF(texture, "3 3", ROW("0", "0") ROW("32", "64") ROW("64", "0"))
#define WITH_FLAGS(numbers) WORLD(BRUSH_WITH("base/any" FLAGS(numbers)))
/* Only the top has the second texture. */
#define TOPPED(rest, top) WORLD("{\n" WALLS_AND_BOTTOM(rest) TOP(top) "}\n")

static void every_dialect_gives_the_same_brush(void **state) {
    (void)state;
    gait_level *level = load_text(WORLD(BRUSH("stone")));
    const char *const dialects[] = {
        WORLD(BRUSH_WITH("stone" VALVE)),
        WORLD(BRUSH_WITH("stone 0 0 0 1 1 -1\n")),
        WORLD(BRUSH_WITH("stone 0 0 0 1 1 //TX1\n")),
        WORLD(BRUSH_WITH("stone 0 0 0 1 1 0//TX2\n")),
        "; QuArK\n" WORLD(BRUSH_WITH("e1u1/floor 0 0 0 1 1 1 0 0 ;TX1\n")),
        WORLD(BRUSH(";odd")),
        WORLD(BRUSH_WITH("e1u1/floor" FLAGS("134217728 1"))),
        WORLD(BRUSH_WITH("e1u1/floor [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 -2147483647 0 0.5\n")),
        QUAKE_3 WORLD(BRUSH_WITH("base/floor" FLAGS("32 0"))),
        QUAKE_3 WORLD(BRUSH_WITH("base/floor" VALVE)),
        WORLD(PRIMITIVE("", "base/floor 0 0 0\n")),
        WORLD(PRIMITIVE("\"group\" \"walls\"\n", "base/floor\n")),
    };
    for (size_t i = 0; i < GAIT_COUNT_OF(dialects); i++) {
        expect_same_level(load_text(dialects[i]), level);
        expect_same_however_saved("a.map");
    }
    gait_level_destroy(level);
}

static const char *what_it_became(const gait_level *level) {
    if (level->solids.count != 1) {
        return level->solids.count ? "several solids" : "nothing";
    }
    const gait_solid *solid = level->solids.items;
    if (solid->kind != GAIT_SOLID_BLOCKING) {
        return solid->kind == GAIT_SOLID_WATER ? "water" : "trigger";
    }
    bool is_clip = strcmp(level->channels.items[solid->channel], "Clip") == 0;
    if (gait_tags_include(gait_level_solid(level, 1).tags, "Surface.Ladder")) {
        return is_clip ? "clip ladder" : "ladder";
    }
    return is_clip ? "clip" : "solid";
}

static void expect_each_to_become(const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        gait_level *level = load_text(cases[i][0]);
        if (strcmp(what_it_became(level), cases[i][1]) != 0) {
            fail_msg("expected %s, not %s, of\n%s", cases[i][1], what_it_became(level), cases[i][0]);
        }
        gait_level_destroy(level);
        expect_same_however_saved("a.map");
    }
}

static void takes_contents_from_flags(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {WITH_FLAGS("2 16"), "solid"},
        {WITH_FLAGS("0 128"), "solid"},
        {WITH_FLAGS("8 0"), "water"},
        {WITH_FLAGS("16 0"), "water"},
        {WITH_FLAGS("134217760 8"), "water"},
        {WITH_FLAGS("64 0"), "nothing"},
        {WITH_FLAGS("32768 0"), "nothing"},
        {WITH_FLAGS("65536 0"), "clip"},
        {WITH_FLAGS("131072 0"), "nothing"},
        {WITH_FLAGS("196608 0"), "clip"},
        {WITH_FLAGS("65600 0"), "clip"},
        {WITH_FLAGS("16777216 0"), "nothing"},
        {WITH_FLAGS("536870912 0"), "ladder"},
        {WITH_FLAGS("536936448 0"), "clip ladder"},
        {WITH_FLAGS("536870976 0"), "clip ladder"},
        {WITH_FLAGS("0 256"), "nothing"},
        {WITH_FLAGS("0 512"), "nothing"},
        {TOPPED("a/b" FLAGS("0 512"), "a/b" FLAGS("0 0")), "solid"},
        {WORLD(BRUSH_WITH("a/b [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 32 0 0\n")), "water"},
        {WORLD(BRUSH_WITH("e1u1/clip" FLAGS("0 0"))), "clip"},
        {WORLD(BRUSH_WITH("e1u1/water4" FLAGS("1 0"))), "solid"},
        /* Quake 2's bit for a ladder is Quake 3's for translucence. */
        {QUAKE_3 WITH_FLAGS("536870912 0"), "solid"},
        {TOPPED("base/glass" FLAGS("536870912 0"), "common/caulk" FLAGS("0 0")), "solid"},
        {WORLD(PRIMITIVE("", "base/glass 536870912 0 0\n")), "solid"},
        {"// Format: Quake2\n" TOPPED("base/rungs" FLAGS("536870912 0"), "common/caulk" FLAGS("0 0")), "ladder"},
    };
    expect_each_to_become(cases, GAIT_COUNT_OF(cases));
}

static void takes_contents_from_names(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {WORLD(BRUSH("!water")), "water"},
        {WORLD(BRUSH("liquids/clear_calm1")), "water"},
        {WORLD(BRUSH("textures\\liquids\\pool")), "water"},
        {WORLD(BRUSH("e1u1/bluwter")), "water"},
        {WORLD(BRUSH("common/watercaulk")), "water"},
        {TOPPED("common/nodraw" STANDARD, "liquids/lava" STANDARD), "water"},
        {WORLD(BRUSH("waterfront")), "solid"},
        {WORLD(BRUSH("base/water_tank")), "solid"},
        {WORLD(BRUSH("common/caulk")), "solid"},
        {WORLD(BRUSH("common/weapclip")), "solid"},
        {WORLD(BRUSH("common/trigger")), "solid"},
        {WORLD(BRUSH("nodraw")), "solid"},
        {WORLD(BRUSH("special/skip")), "solid"},
        {TOPPED("common/nodraw" STANDARD, "base/floor" STANDARD), "solid"},
        {WORLD(BRUSH("common/clip")), "clip"},
        {WORLD(BRUSH("common/full_clip")), "clip"},
        {WORLD(BRUSH("common/ladderclip")), "clip ladder"},
        {WORLD(BRUSH("common/nodraw")), "nothing"},
        {WORLD(BRUSH("common/nodrawnonsolid")), "nothing"},
        {WORLD(BRUSH("common/clusterportal")), "nothing"},
        {WORLD(BRUSH("common/donotenter")), "nothing"},
        {WORLD(BRUSH("common/botclip")), "nothing"},
        {WORLD(BRUSH("common/origin")), "nothing"},
        {WORLD(BRUSH("e1u1/clip_mon")), "nothing"},
        {TOPPED("common/skip" STANDARD, "common/areaportal" STANDARD), "nothing"},
        {TOPPED("common/skip" STANDARD, "common/hint" STANDARD), "nothing"},
        {TOPPED("common/caulk" STANDARD, "sfx/hellfog" STANDARD), "nothing"},
        {ENTITY("func_areaportal", BRUSH("a")), "nothing"},
        {ENTITY("func_monsterclip", BRUSH("a")), "nothing"},
        {ENTITY("func_ladder", BRUSH("aaatrigger")), "clip ladder"},
        {ENTITY("func_buyzone", BRUSH("aaatrigger")), "trigger"},
        {ENTITY("func_button", BRUSH("trigger")), "solid"},
        {ENTITY("trigger_push", BRUSH("common/nodraw")), "trigger"},
        {WORLD(ARCH("base/floor")), "solid"},
        {WORLD(ARCH("common/clip")), "clip"},
        {WORLD(ARCH("liquids/fall")), "nothing"},
        {ENTITY("trigger_once", ARCH("common/trigger")), "nothing"},
    };
    expect_each_to_become(cases, GAIT_COUNT_OF(cases));
}

static void a_ladder_keeps_the_tags_of_its_map(void **state) {
    (void)state;
    gait_solid_def def = {.tags = (const char *[]){"Wood"}, .tag_count = 1};
    gait_level *level = load_as(write_text("a.map", ENTITY("func_ladder", BRUSH("a"))), (gait_file_placement){0}, def);
    assert_true(gait_tags_include(gait_level_solid(level, 1).tags, "Wood") &&
                gait_tags_include(gait_level_solid(level, 1).tags, "Surface.Ladder"));
    gait_level_destroy(level);
}

/* Heights in cm over a point of the level, for points of the patch that are evenly spaced in X and Y. */
static double arch_height(double x, double y) {
    (void)y;
    return 400 * (x / 200) * (1 - x / 200);
}

static double saddle_height(double x, double y) {
    return 200 * (x / 200) * (-y / 100);
}

/* Equal areas show that the triangles neither overlap nor leave a gap. */
static void expect_surface(const char *text, double (*height)(double, double), double area, uint32_t most_triangles) {
    gait_level *level = load_text(text);
    assert_in_range(level->still->triangles.count, 1, most_triangles);
    double covered = 0;
    for (uint32_t i = 0; i < level->still->triangles.count; i++) {
        const gait_stored_triangle *triangle = &level->still->triangles.items[i];
        gait_vec3 a = gait_stored_corner(triangle, 0), b = gait_stored_corner(triangle, 1);
        gait_vec3 c = gait_stored_corner(triangle, 2);
        const gait_vec3 samples[] = {a, v3_lerp(a, b, 0.5), v3_lerp(b, c, 0.5), v3_lerp(c, a, 0.5)};
        for (size_t k = 0; k < GAIT_COUNT_OF(samples); k++) {
            assert_float_equal(samples[k].z, height(samples[k].x, samples[k].y), 1.01);
        }
        covered += fabs(v3_cross(v3_sub(b, a), v3_sub(c, a)).z) / 2;
    }
    assert_float_equal(covered, area, 0.1);
    gait_level_destroy(level);
}

static double no_height(double x, double y) {
    (void)x, (void)y;
    return 0;
}

static void follows_a_patch_within_a_centimeter(void **state) {
    (void)state;
    expect_surface(WORLD(ARCH("a")), arch_height, 200 * 100, 20);
    /* The same parabola, split in the middle. */
    expect_surface(
        WORLD(PATCH_OF("a", "5 3", ROW("0", "0") ROW("16", "32") ROW("32", "32") ROW("48", "32") ROW("64", "0"))),
        arch_height, 200 * 100, 20);
    expect_surface(WORLD(PATCH_OF("a", "3 3",
                                  ROW("0", "0") "( ( 32 0 0 0 0 ) ( 32 16 16 0 0 ) ( 32 32 32 0 0 ) )"
                                                "( ( 64 0 0 0 0 ) ( 64 16 32 0 0 ) ( 64 32 64 0 0 ) )")),
                   saddle_height, 200 * 100, 128);
    /* A flat one, drawn to a point. */
    expect_surface(WORLD(PATCH_OF("a", "3 3",
                                  ROW("0", "0") "( ( 32 8 0 0 0 ) ( 32 16 0 0 0 ) ( 32 24 0 0 0 ) )"
                                                "( ( 64 16 0 0 0 ) ( 64 16 0 0 0 ) ( 64 16 0 0 0 ) )")),
                   no_height, 200 * 100 / 2.0, 1);
}

static void refuses_every_truncation_of_quake_3(void **state) {
    (void)state;
    const char text[] = WORLD(PRIMITIVE("\"a\" \"b\"\n", "base/floor 0 0 0\n") ARCH("base/floor"));
    for (size_t size = 1; size < strlen(text) - 1; size++) {
        expect_error(write_bytes("a.map", text, size), "cut off");
    }
}

#define KEY(key, value) "\"" key "\" \"" value "\"\n"
#define OMITTED KEY("_tb_layer_omit_from_export", "1")
#define LAYER(id, keys) ENTITY("func_group", KEY("_tb_type", "_tb_layer") KEY("_tb_id", id) keys BRUSH("a"))
#define GROUP(id, keys) ENTITY("func_group", KEY("_tb_type", "_tb_group") KEY("_tb_id", id) keys BRUSH("a"))
#define START(keys) ENTITY("info_player_start", keys)
#define IN_LAYER(id) KEY("_tb_layer", id)
#define IN_GROUP(id) KEY("_tb_group", id)

static void leaves_out_omitted_layers_and_all_that_they_hold(void **state) {
    (void)state;
    const struct {
        const char *text;
        uint32_t brushes, starts, entities;
    } cases[] = {
        {WORLD(BRUSH("a")) LAYER("1", OMITTED) START(IN_LAYER("1")) START(""), 1, 1, 2},
        {WORLD("") LAYER("1", KEY("_tb_layer_omit_from_export", "0") KEY("_tb_layer_hidden", "1")), 1, 0, 2},
        {WORLD(BRUSH("a")) START(IN_GROUP("3")) GROUP("3", IN_GROUP("2")) GROUP("2", IN_LAYER("1")) LAYER("1", OMITTED),
         1, 0, 1},
        {WORLD(OMITTED BRUSH("a")) START("") GROUP("2", "") LAYER("1", "") START(IN_LAYER("1")), 1, 1, 3},
        {WORLD("") LAYER("1", OMITTED) GROUP("1", "") START(IN_GROUP("1")) START(IN_LAYER("9")), 1, 2, 4},
        {WORLD("") GROUP("1", IN_GROUP("2")) GROUP("2", IN_GROUP("1")) START(IN_GROUP("2")), 2, 1, 4},
    };
    for (size_t i = 0; i < GAIT_COUNT_OF(cases); i++) {
        gait_level *level = load_text(cases[i].text);
        assert_int_equal(level->still->hulls.count, cases[i].brushes);
        assert_int_equal(level->starts.count, cases[i].starts);
        assert_int_equal(level->entities.list.count, cases[i].entities);
        gait_level_destroy(level);
        expect_same_however_saved("a.map");
    }
}

static void drops_a_degenerate_shape_of_a_sound_map(void **state) {
    (void)state;
    gait_level *level = load_text(WORLD(BRUSH("a")));
    const char *const flawed[] = {
        BLOCK_AND(TOP("a" STANDARD) "( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) *water" STANDARD),
        WORLD("{\n}\n" BRUSH("a")),
        WORLD("{\n" WALLS_AND_BOTTOM("clip" STANDARD) "}\n" BRUSH("a")),
        WORLD(BRUSH("a") PATCH_OF("a", "2 3", ROW("0", "0") ROW("64", "0"))),
        WORLD(BRUSH("a") PATCH_OF("a", "3 3", ROW("0", "0") ROW("0", "0") ROW("0", "0"))),
    };
    for (size_t i = 0; i < GAIT_COUNT_OF(flawed); i++) {
        expect_same_level(load_text(flawed[i]), level);
    }
    gait_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_gives_the_same_brush),
        cmocka_unit_test(takes_contents_from_flags),
        cmocka_unit_test(takes_contents_from_names),
        cmocka_unit_test(a_ladder_keeps_the_tags_of_its_map),
        cmocka_unit_test(follows_a_patch_within_a_centimeter),
        cmocka_unit_test(refuses_every_truncation_of_quake_3),
        cmocka_unit_test(leaves_out_omitted_layers_and_all_that_they_hold),
        cmocka_unit_test(drops_a_degenerate_shape_of_a_sound_map),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
