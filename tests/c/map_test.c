#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "map_rig.h"
#include "test_files.h"

/* A plane that cut into its own hull would leave part of the brush hollow. */
static void expect_planes_around_their_hulls(const gait_level *level) {
    assert_int_equal(level->still->hulls.count, 1);
    for (uint32_t i = 0; i < level->still->planes.count; i++) {
        for (uint32_t corner = 0; corner < 3 * level->still->triangles.count; corner++) {
            gait_vec3 point = gait_stored_corner(&level->still->triangles.items[corner / 3], (int)(corner % 3));
            assert_true(v3_dot(level->still->planes.items[i].normal, point) - level->still->planes.items[i].offset <
                        0.05);
        }
    }
}

static void turns_a_brush_into_an_exact_hull(void **state) {
    (void)state;
    gait_level *level = load_text(WORLD(BRUSH("stone")));
    expect_point(level->bounds.min, 0, -100, 0);
    expect_point(level->bounds.max, 200, 0, 50);
    assert_int_equal(level->still->triangles.count, 12);
    assert_int_equal(level->still->planes.count, 6);
    expect_planes_around_their_hulls(level);
    gait_level_destroy(level);
}

static void reads_a_brush_however_it_is_written(void **state) {
    (void)state;
    gait_level *level = load_text(WORLD(BRUSH("stone")));
    const char *const variants[] = {
        WORLD(BRUSH_WITH("stone" VALVE)),
        WORLD(BRUSH_WITH("e1u1/floor 0 0 0 1 1 0 0 0\n")),
        WORLD(BRUSH_WITH("{fence 0 0 0 1 1 // note\n")),
        WORLD(BRUSH_WITH("\"old stone (2)\" [1 0 0 1e-05][0 -1 0 .5] 0 1 1 ")),
        WORLD(BRUSH("clipboard")),
        "// Game: Quake\n" WORLD("\"wad\" \"C:\\wads\\\"\n\"message\" \"a \\\"}\\\" // b\"\n" BRUSH("skip")),
        BLOCK_AND("(0 0 1.6e1)(0 1 +16.)(1 0 16.000)a 0 0 0 1 1"),
        BLOCK_AND(TOP("a" STANDARD) TOP("twice" STANDARD)),
        BLOCK_AND(TOP("a" STANDARD) "( 0 0 99 ) ( 0 1 99 ) ( 1 0 99 ) far_above" STANDARD),
        BLOCK_AND(TOP("a" STANDARD) "( 0 0 16 ) ( 0 1 16 ) ( 1 0 17 ) along_an_edge" STANDARD),
    };
    for (size_t i = 0; i < GAIT_COUNT_OF(variants); i++) {
        expect_same_level(load_text(variants[i]), level);
    }
    gait_level_destroy(level);
}

/* Many planes through one apex, with their points rounded as an editor rounds them. */
static void keeps_rounded_cones_convex_and_closed(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 200; trial++) {
        int sides = 3 + trial % 29, decimals = 3 + trial % 7;
        gait_vec3 middle = {gait_random(&seed) * 4000, gait_random(&seed) * 4000, 0};
        double height = 8 + gait_random(&seed) * 200, radius = 20 + gait_random(&seed) * 200;
        FILE *file = fopen("a.map", "w");
        fputs("{ { ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a" STANDARD, file);
        for (int side = 0; side < sides; side++) {
            gait_vec3 from = v3_add_scaled(middle, gait_heading(360.0 * side / sides), radius);
            gait_vec3 to = v3_add_scaled(middle, gait_heading(360.0 * (side + 1) / sides), radius);
            gait_vec3 points[] = {to, from, v3_lerp(from, v3_raised(middle, height), 0.7)};
            for (int i = 0; i < 3; i++) {
                fprintf(file, "( %.*f %.*f %.*f ) ", decimals, points[i].x, decimals, points[i].y, decimals,
                        points[i].z);
            }
            fputs("a" STANDARD, file);
        }
        fputs("} }", file);
        fclose(file);

        gait_level *level = load_as("a.map", (gait_file_placement){.scale = 1}, (gait_solid_def){0});
        expect_planes_around_their_hulls(level);
        double volume = 0;
        for (uint32_t i = 0; i < level->still->triangles.count; i++) {
            gait_vec3 inside = v3(middle.x, -middle.y, height / 4), corners[3];
            for (int corner = 0; corner < 3; corner++) {
                corners[corner] = v3_sub(gait_stored_corner(&level->still->triangles.items[i], corner), inside);
            }
            volume += v3_dot(corners[0], v3_cross(corners[1], corners[2])) / 6;
        }
        double base_area = sides * radius * radius * gait_heading(360.0 / sides).y / 2;
        assert_float_equal(volume / (base_area * height / 3), 1, 2e-3);
        gait_level_destroy(level);
    }
}

static void sorts_brushes_by_texture_and_class(void **state) {
    (void)state;
    const struct {
        const char *text;
        gait_solid_kind kind;
        const char *name, *channel;
    } cases[] = {
        {WORLD(BRUSH("CLIP")), GAIT_SOLID_BLOCKING, "", "Clip"},
        {WORLD(BRUSH("common/playerclip")), GAIT_SOLID_BLOCKING, "", "Clip"},
        {WORLD(BRUSH("*lava1")), GAIT_SOLID_WATER, "", "WorldStatic"},
        {ENTITY("func_water", BRUSH("a")), GAIT_SOLID_WATER, "", "WorldStatic"},
        {ENTITY("Trigger_Once", BRUSH("a") BRUSH("*teleport")), GAIT_SOLID_TRIGGER, "trigger_once", "WorldStatic"},
        {ENTITY("trigger_once", "\"targetname\" \"Goal\"" BRUSH("a")), GAIT_SOLID_TRIGGER, "Goal", "WorldStatic"},
        {ENTITY("my_gate", "\"targetname\" \"gate\"" BRUSH("a")), GAIT_SOLID_BLOCKING, "gate", "WorldStatic"},
        {WORLD(BRUSH("a") BRUSH("hint") BRUSH("origin")) ENTITY("func_detail_illusionary", BRUSH("a")),
         GAIT_SOLID_BLOCKING, "", "WorldStatic"},
    };
    for (size_t i = 0; i < GAIT_COUNT_OF(cases); i++) {
        gait_level *level = load_text(cases[i].text);
        assert_int_equal(level->solids.count, 1);
        const gait_solid *solid = level->solids.items;
        assert_int_equal(solid->kind, cases[i].kind);
        assert_string_equal(solid->name ? solid->name : "", cases[i].name);
        assert_string_equal(level->channels.items[solid->channel], cases[i].channel);
        assert_int_equal(level->still->triangles.count, cases[i].kind == GAIT_SOLID_BLOCKING ? 12 : 0);
        gait_level_destroy(level);
    }
}

static void finds_the_players_starts(void **state) {
    (void)state;
    gait_level *level = load_text(WORLD(BRUSH("a")) ENTITY("info_player_deathmatch", "\"angles\" \"10 180 0\"")
                                      ENTITY("info_player_deathmatch", "") ENTITY("light", "\"origin\" \"unread\"")
                                          ENTITY("info_player_start", "\"origin\" \" 32 16  40\" \"angle\" \"90\""));
    assert_int_equal(level->starts.count, 3);
    const gait_start *starts = level->starts.items;
    assert_string_equal(starts[0].name, "info_player_start");
    expect_point(starts[0].at, 100, -50, 50);
    assert_true(starts[0].yaw == -90 && starts[1].yaw == 180 && starts[2].yaw == 0);
    assert_string_equal(starts[1].name, "info_player_deathmatch");
    assert_string_equal(starts[2].name, "info_player_deathmatch_2");
    gait_level_destroy(level);
}

static void takes_a_placement_and_labels(void **state) {
    (void)state;
    const char *path =
        write_text("a.map", WORLD(BRUSH("a") BRUSH("*water")) ENTITY("info_player_start", "\"origin\" \"8 0 40\""));
    gait_solid_def def = {.name = "ship", .tags = (const char *[]){"Wood"}, .tag_count = 1};
    def.motion = &(gait_motion){.spin = 1};
    gait_level *level = load_as(path, (gait_file_placement){.scale = 2, .yaw = 90, .at = {1000, 0, 0}}, def);
    expect_point(level->bounds.max, 1064, 128, 32);
    expect_point(level->starts.items[0].at, 1000, 16, 32);
    assert_true(level->starts.items[0].yaw == 90);
    assert_string_equal(level->solids.items[0].name, "ship");
    assert_true(gait_tags_include(gait_level_solid(level, 1).tags, "Wood") && gait_level_solid(level, 1).moves &&
                !gait_level_solid(level, 2).moves);
    gait_level_destroy(level);
}

static void names_the_line_and_cause_of_an_error(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"", "a.map: the file is empty"},
        {WORLD(""), "a.map: the map has no brushes"},
        {"\nVersion 2\n", "a.map:2: expected '{' to begin an entity of a Quake map, not 'Version'"},
        {WORLD("{\n}\n"), "a.map:3: a brush needs four faces or more, but this one has 0"},
        {"Version 2\n", "the maps of Doom 3 and Quake 4 are not supported"},
        {WORLD("{\npatchDef3\n"), "a.map:4: patchDef3 is not supported"},
        {WORLD("{\nbrushDef3\n"), "a.map:4: brushDef3 is not supported"},
        {WORLD("{\npatchDef2 { a ( 3 257 0 0 0 )"), "a.map:4: a patch's side has a whole number of points, up to"},
        {WORLD("{\npatchDef2 { a ( 3 3 0 0 0 ) ( (\n( 0 0 0 0 0 ) )"), "a.map:5: expected '(', not ')}'"},
        {BLOCK_AND(TOP("a 0 0 0 1 1 0 0 0 9 9 9\n")), "a.map:9: this face has more than three flags"},
        {BLOCK_AND(TOP("a 0 0 0 1 1 0 0\n")), "a.map:10: expected a finite number"},
        {WORLD("\"key\" \"value\n"), "a.map:3: this quote is never closed"},
        {BLOCK_AND(""), "a.map:3: this brush is open on one side"},
        {BLOCK_AND("( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a" STANDARD), "a.map:3: this brush has no volume"},
        {BLOCK_AND("( 0 0 -1 ) ( 0 1 -1 ) ( 1 0 -1 ) a" STANDARD), "a.map:3: this brush has no volume"},
        {BLOCK_AND("( 0 0 7e5 ) ( 0 1 7e5 ) ( 1 0 7e5 ) a" STANDARD), "limit of 20 km"},
        {BLOCK_AND("( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) a" STANDARD), "a.map:9: the three points of this face do not span"},
        {BLOCK_AND("( 0 0 1e300 ) ( 1e300 1 1 ) ( 2 2 2 ) a" STANDARD), "a.map:9: the three points of this face"},
        {BLOCK_AND("( 0 nan 0 )"), "a.map:9: expected a finite number such as -1.5, not 'nan'"},
        {BLOCK_AND("( 0 1,5 0 )"), "a.map:9: expected a finite number such as -1.5, not '1,5'"},
        {BLOCK_AND("( 0 0 0 0 )"), "a.map:9: expected ')', not '0'"},
        {WORLD(BRUSH("a")) ENTITY("info_player_start", "\"origin\" \"1 2\""), "a.map:14: \"origin\" must be three"},
    };
    for (size_t i = 0; i < GAIT_COUNT_OF(cases); i++) {
        expect_error(write_text("a.map", cases[i][0]), cases[i][1]);
    }
    expect_error("missing.map", "missing.map: cannot read the file");
}

static void refuses_every_truncation(void **state) {
    (void)state;
    const char text[] = WORLD(BRUSH_WITH("stone" VALVE));
    for (size_t size = 1; size < strlen(text) - 1; size++) {
        expect_error(write_bytes("a.map", text, size), "cut off");
    }
}

static uint32_t brushes_of_kind(const gait_level *level, gait_solid_kind kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < level->solids.count; i++) {
        count += level->solids.items[i].kind == kind ? level->solids.items[i].hull_count : 0;
    }
    return count;
}

static uint32_t hulls_of(const gait_level *level) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < level->solids.count; i++) {
        count += level->solids.items[i].hull_count;
    }
    return count;
}

static void reads_the_corpus(void **state) {
    (void)state;
    gait_file_placement in_map_units = {.scale = 1};
    gait_level *valve = load_as(corpus_file("levels/lqdm13.map"), in_map_units, (gait_solid_def){0});
    expect_point(valve->bounds.min, -2048, -2048, -1664);
    expect_point(valve->bounds.max, 2048, 2048, 2048);
    expect_point(valve->starts.items[0].at, -384, -1088, 128);
    assert_int_equal(valve->starts.count, 1 + 8);
    assert_int_equal(valve->entities.list.count, 143);
    assert_int_equal(hulls_of(valve), 246 - 3); /* all but the illusionary */
    assert_int_equal(brushes_of_kind(valve, GAIT_SOLID_TRIGGER), 16);
    assert_true(gait_find_channel(valve, "Clip") >= 0);
    gait_level_destroy(valve);

    gait_level *standard = load_as(corpus_file("levels/old-start.map"), in_map_units, (gait_solid_def){0});
    expect_point(standard->bounds.min, -1152, -1920, -386);
    expect_point(standard->bounds.max, 1024, 0, 320);
    expect_point(standard->starts.items[0].at, -1094, -1728, 0);
    assert_int_equal(standard->entities.list.count, 106);
    assert_int_equal(hulls_of(standard), 208 - 5);
    assert_int_equal(brushes_of_kind(standard, GAIT_SOLID_WATER), 15);
    gait_level_destroy(standard);
}

static void reads_the_corpus_saved_in_other_ways(void **state) {
    (void)state;
    const char *const names[] = {"levels/lqdm13.map", "levels/old-start.map"};
    for (size_t i = 0; i < GAIT_COUNT_OF(names); i++) {
        expect_same_however_saved(corpus_file(names[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_a_brush_into_an_exact_hull),
        cmocka_unit_test(reads_a_brush_however_it_is_written),
        cmocka_unit_test(keeps_rounded_cones_convex_and_closed),
        cmocka_unit_test(sorts_brushes_by_texture_and_class),
        cmocka_unit_test(finds_the_players_starts),
        cmocka_unit_test(takes_a_placement_and_labels),
        cmocka_unit_test(names_the_line_and_cause_of_an_error),
        cmocka_unit_test(refuses_every_truncation),
        cmocka_unit_test(reads_the_corpus),
        cmocka_unit_test(reads_the_corpus_saved_in_other_ways),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
