/* A host loads levels and settings through gait_lua.h alone. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "gait_lua.h"
#include "test_files.h"

#define FLOOR_OBJ "v -9 1 -9\nv 9 1 -9\nv 9 1 9\nv -9 1 9\nf 1 2 3 4\n" /* a meter up */
#define BRUSH                                                                                                          \
    "{\n( -64 0 0 ) ( -64 1 0 ) ( -64 0 1 ) a 0 0 0 1 1\n( 0 -64 0 ) ( 0 -64 1 ) ( 1 -64 0 ) a 0 0 0 1 1\n"            \
    "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n( 0 0 32 ) ( 0 1 32 ) ( 1 0 32 ) a 0 0 0 1 1\n"                        \
    "( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) a 0 0 0 1 1\n( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) a 0 0 0 1 1\n}\n"
#define FLAT_BRUSH "{\n( 0 0 0 ) ( 0 0 0 ) ( 0 0 0 ) a 0 0 0 1 1\n}\n"

static const char GAME_INI[] =
    "[/Script/Engine.CharacterMovementComponent]\nMaxWalkSpeed=450\nbOrientRotationToMovement=True\nMaxWalkSped=1\n"
    "[/Script/Engine.PhysicsSettings]\nDefaultGravityZ=-500\n"
    "[/Script/Engine.CollisionProfile]\n"
    "+DefaultChannelResponses=(Name=\"Glass\",DefaultResponse=ECR_Ignore)\n"
    "+DefaultChannelResponses=(Name=\"Stone\",DefaultResponse=ECR_Block)\n"
    "+DefaultChannelResponses=(Name=\"CATAssembly\",DefaultResponse=ECR_Overlap)\n"
    "[/Script/Gait.CATNetworkSettings]\nRemotePhysicsMode=SnapshotPlayback\nLowPolicy=(TargetSnapshotRateHz=7)\n";

static const char CLASSES_INI[] = "[/Script/Game.HeroMovementComponent]\nMaxWalkSpeed=100\n"
                                  "[/Script/Game.OgreMovementComponent]\nMaxWalkSpeed=200\n";

static gait_error error, heard;

static void hear_warning(void *context, const char *line) {
    gait_error_append(context, "warn %s\n", line);
}

static void hear_print(void *context, const char *text) {
    gait_error_append(context, "print %s", text);
}

static gait_lua_messages listen(void) {
    heard = (gait_error){""};
    return (gait_lua_messages){.warn = hear_warning, .print = hear_print, .context = &heard};
}

static gait_level *load_level(const gait_allocator *allocator, const char *path) {
    gait_lua_level_def def = gait_default_lua_level_def();
    def.allocator = allocator;
    def.path = path;
    def.messages = listen();
    return gait_lua_load_level(&def, &error);
}

static gait_lua_settings *load_settings(const gait_allocator *allocator, const char *path, const char *class_name) {
    gait_lua_settings_def def = gait_default_lua_settings_def();
    def.allocator = allocator;
    def.ini_files = (gait_names){&path, path != NULL};
    def.classes = (gait_names){&class_name, class_name != NULL};
    def.messages = listen();
    return gait_lua_settings_create(&def, &error);
}

/* Drops a character on the level, which it then destroys. The floor must be a meter up. */
static void expect_floor(gait_level *level, gait_lua_settings_report settings, double max_walk_speed) {
    if (!level) {
        fail_msg("%s", error.message);
    }
    gait_library *library = gait_library_create(NULL, &error);
    assert_true(gait_library_finish(library, &error));
    gait_world_def world_def = gait_default_world_def();
    world_def.level = level;
    world_def.library = library;
    world_def.body_channel = settings.body_channel;
    gait_world *world = gait_world_create(&world_def, &error);
    gait_character_def def = gait_default_character_def();
    def.position.z = 150;
    def.params = settings.params;
    def.param_count = settings.param_count;
    const gait_character_id id = gait_world_add_character(world, &def, &error);
    assert_int_equal(id.number, 1);
    for (int tick = 0; tick < 60; tick++) {
        assert_true(gait_world_step(world, &error));
    }
    const gait_character *character = gait_world_character(world, id);
    assert_true(gait_character_status(character).grounded);
    assert_float_equal(gait_character_status(character).position.z, 100, 3);
    assert_true(gait_character_value(character, "max_walk_speed").number == max_walk_speed);
    gait_world_destroy(world);
    gait_library_destroy(library);
    gait_level_destroy(level);
}

static const char *write_level(void) {
    write_text("floor.obj", FLOOR_OBJ);
    write_text("part.lua", "return mesh { file = 'floor.obj' }");
    return write_text("a.lua", "print('built', 2)\nreturn level { require 'part' }");
}

static void each_kind_of_level_file_can_be_stood_on(void **state) {
    (void)state;
    const gait_lua_settings_report none = gait_lua_settings_values(NULL);
    expect_floor(load_level(NULL, write_level()), none, 600);
    assert_string_equal(heard.message, "print built\t2\n");
    expect_floor(load_level(NULL, "floor.obj"), none, 600);
    expect_floor(load_level(NULL, write_text("a.map", "{\n\"classname\" \"worldspawn\"\n" BRUSH FLAT_BRUSH "}\n")),
                 none, 600);
    assert_contains(heard.message, "warn a.map:11: warning: ");
    expect_floor(gait_lua_load_level(&(gait_lua_level_def){.path = "a.map"}, NULL), none, 600);
    expect_floor(gait_lua_load_level(&(gait_lua_level_def){.path = "a.lua"}, NULL), none, 600);
}

static void a_bad_level_is_refused_with_its_place(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"b.lua", "return level {\nbox { min = 1 } }", "b.lua:2: "},
        {"b.lua", "return io.open('x')", "b.lua:1: "},
        {"b.lua", "os.exit(1)", "b.lua:1: "},
        {"b.lua", "error({})", "b.lua:1: "},
        {"b.lua", "while true do end", "b.lua:1: over the limit"},
        {"b.lua", "return 1", "b.lua: the file returns no level"},
        {"b.obj", "f 1 2 3", "b.obj:1: "},
        {"b.txt", "", "b.txt: a level file must end in .lua"},
    };
    for (size_t i = 0; i < GAIT_COUNT_OF(CASES); i++) {
        assert_null(load_level(NULL, write_text(CASES[i][0], CASES[i][1])));
        assert_contains(error.message, CASES[i][2]);
    }
    assert_null(load_level(NULL, "missing.lua"));
    assert_contains(error.message, "missing.lua");
    assert_null(load_level(NULL, NULL));
    assert_null(gait_lua_load_level(NULL, NULL));
}

static void settings_give_what_the_defs_need(void **state) {
    (void)state;
    gait_lua_settings *settings = load_settings(NULL, write_text("Game.ini", GAME_INI), NULL);
    assert_non_null(settings);
    assert_contains(heard.message, "warn Game.ini:4: warning: ");
    const gait_lua_settings_report values = gait_lua_settings_values(settings);
    assert_int_equal(values.param_count, 3);
    assert_true(values.gravity_z == -500);
    assert_true(values.tiers[GAIT_TIER_LOW].rate_hz == 7);
    assert_int_equal(values.remote_mode, GAIT_SNAPSHOT_PLAYBACK);
    assert_string_equal(values.body_channel, "CATAssembly");
    assert_int_equal(values.ignored_channels.count, 3);
    assert_string_equal(values.ignored_channels.items[0], "CATAssembly");
    assert_string_equal(values.ignored_channels.items[1], "Glass");
    assert_string_equal(values.ignored_channels.items[2], "PhysicsBody");
    expect_floor(load_level(NULL, write_level()), values, 450);
    gait_lua_settings_destroy(settings);
}

static void no_files_give_the_defaults(void **state) {
    (void)state;
    gait_lua_settings *settings = load_settings(NULL, NULL, NULL);
    const gait_lua_settings_report values = gait_lua_settings_values(settings);
    assert_true(values.param_count == 0 && values.ignored_channels.count == 0 && !values.body_channel);
    assert_true(values.gravity_z == -980);
    for (int tier = 0; tier < GAIT_TIERS; tier++) {
        const gait_policy given = values.tiers[tier], usual = gait_default_net_def().tiers[tier];
        assert_true(given.sync_mode == usual.sync_mode && given.rate_hz == usual.rate_hz);
        assert_true(given.safety_interval == usual.safety_interval && given.smoothing_time == usual.smoothing_time);
    }
    gait_lua_settings_destroy(settings);
}

static void a_class_is_picked_by_name(void **state) {
    (void)state;
    assert_null(load_settings(NULL, write_text("Classes.ini", CLASSES_INI), NULL));
    assert_contains(error.message, "several classes");
    assert_null(load_settings(NULL, "Classes.ini", "Elf"));
    assert_contains(error.message, "no class 'Elf'");
    gait_lua_settings *settings = load_settings(NULL, "Classes.ini", "Ogre");
    expect_floor(load_level(NULL, write_level()), gait_lua_settings_values(settings), 200);
    gait_lua_settings_destroy(settings);
}

static void bad_settings_are_refused_with_their_place(void **state) {
    (void)state;
    assert_null(load_settings(NULL, write_text("a.ini", "[CharacterMovementComponent]\nMaxWalkSpeed=fast"), NULL));
    assert_contains(error.message, "a.ini:2: ");
    assert_null(load_settings(NULL, write_text("a.ini", "[CharacterMovementComponent]\n\nMaxWalkSpeed=-1"), NULL));
    assert_contains(error.message, "a.ini:3: ");
    assert_null(load_settings(NULL, "missing.ini", NULL));
    assert_contains(error.message, "missing.ini");
    assert_null(gait_lua_settings_create(NULL, NULL));
    assert_null(gait_lua_settings_create(&(gait_lua_settings_def){.classes.count = 1}, NULL));
    gait_lua_settings_destroy(NULL);
}

static bool use_level(const gait_allocator *allocator) {
    gait_level *level = load_level(allocator, "a.lua");
    const bool ok = level != NULL;
    gait_level_destroy(level);
    return ok;
}

static bool use_settings(const gait_allocator *allocator) {
    gait_lua_settings *settings = load_settings(allocator, "Game.ini", NULL);
    const bool ok = settings != NULL;
    assert_true(!ok || gait_lua_settings_values(settings).param_count == 3);
    gait_lua_settings_destroy(settings);
    return ok;
}

/* Lua collects its garbage and tries again, so not every failure shows. */
static void expect_no_leak(bool (*use)(const gait_allocator *allocator)) {
    int refusals = 0;
    for (int spared = 0;; spared += 1 + spared / 200) {
        faulty_memory memory = {.calls_before_failure = spared};
        const bool ok = use(&(gait_allocator){resize_or_fail, &memory});
        assert_int_equal(memory.live_blocks, 0);
        if (memory.calls_before_failure >= 0) {
            assert_true(ok && refusals > 0);
            return;
        }
        if (!ok) {
            assert_contains(error.message, "memory");
            refusals++;
        }
    }
}

static void a_failed_allocation_leaks_nothing(void **state) {
    (void)state;
    write_level();
    write_text("Game.ini", GAME_INI);
    expect_no_leak(use_level);
    expect_no_leak(use_settings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_level_file_can_be_stood_on),
        cmocka_unit_test(a_bad_level_is_refused_with_its_place),
        cmocka_unit_test(settings_give_what_the_defs_need),
        cmocka_unit_test(no_files_give_the_defaults),
        cmocka_unit_test(a_class_is_picked_by_name),
        cmocka_unit_test(bad_settings_are_refused_with_their_place),
        cmocka_unit_test(a_failed_allocation_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
