/* What every reader of files owes its host: it survives any damage, and a failed allocation leaks nothing. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "gait.h"
#include "gait/system.h"
#include "test_files.h"

typedef bool reader(const gait_allocator *allocator, const char *path, gait_error *error);

static bool read_mesh(const gait_allocator *allocator, const char *path, gait_error *error) {
    gait_level *level = gait_level_create(allocator, error);
    const bool ok = level && gait_level_add_solid(level, &(gait_solid_def){0}, error) &&
                    gait_level_add_mesh(level, &(gait_mesh_def){.path = path}, error);
    gait_level_destroy(level);
    return ok;
}

static bool read_map(const gait_allocator *allocator, const char *path, gait_error *error) {
    gait_level *level = gait_level_create(allocator, error);
    const bool ok = level && gait_level_add_map(level, &(gait_map_def){.path = path}, error);
    gait_level_destroy(level);
    return ok;
}

static bool read_ini(const gait_allocator *allocator, const char *path, gait_error *error) {
    gait_ini *ini = gait_ini_create(allocator, path, error);
    const bool ok = ini != NULL;
    gait_ini_destroy(ini);
    return ok;
}

static bool read_clip(const gait_allocator *allocator, const char *path, gait_error *error) {
    gait_clip_file *file = gait_clip_file_create(allocator, path, error);
    if (!file) {
        return false;
    }
    gait_clip_def def = gait_default_clip_def(file, 0);
    def.last = 3;
    def.scale = 1;
    const int32_t last_bone = (int32_t)gait_clip_file_summary(file).bone_count - 1;
    gait_clip_track track;
    bool ok = gait_clip_file_find_moving_bone(file, &def, NULL, 0, &def.bone, error);
    if (ok && def.bone != GAIT_NO_BONE) {
        ok = gait_clip_file_root_keys(file, &def, &track, error) &&
             gait_clip_file_point_keys(file, &def, last_bone, &track, error);
    }
    gait_clip_file_destroy(file);
    return ok;
}

/* Its nine floats are a triangle, and also two times and two positions. */
static const char GLTF[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
    "\"nodes\":[{\"name\":\"root\",\"children\":[1]},{\"name\":\"hand\",\"mesh\":0}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
    "\"animations\":[{\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}}],"
    "\"samplers\":[{\"input\":1,\"output\":2}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
    "{\"bufferView\":0,\"byteOffset\":8,\"componentType\":5126,\"count\":2,\"type\":\"SCALAR\"},"
    "{\"bufferView\":0,\"componentType\":5126,\"count\":2,\"type\":\"VEC3\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,\"uri\":"
    "\"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/\"}]}";

static const char FBX[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "Objects: {\n Geometry: 1, \"Geometry::\", \"Mesh\" {\n"
    "  Vertices: *9 {\n a: 0,0,0,1,0,0,0,2,3\n }\n  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n }\n"
    " Model: 2, \"Model::rock\", \"Mesh\" {\n  Version: 232\n }\n}\n"
    "Connections: {\n C: \"OO\",2,0\n C: \"OO\",1,2\n}\n";

static const char MAP[] = "{\n\"classname\" \"worldspawn\"\n{\n"
                          "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1\n"
                          "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n( 0 0 9 ) ( 0 9 0 ) ( 9 0 0 ) a 0 0 0 1 1\n}\n}\n"
                          "{\n\"classname\" \"info_player_start\"\n\"origin\" \"1 2 3\"\n}\n";

static const char BVH[] = "HIERARCHY\nROOT hips\n{\nOFFSET 0 9 0\nCHANNELS 3 Xposition Zposition Yrotation\n"
                          "End Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 0.1\n0 0 0\n5 9 45\n";

static const struct {
    const char *name, *text;
    reader *read;
} SAMPLES[] = {
    {"a.obj", "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 1 2 3 4\n", read_mesh},
    {"a.gltf", GLTF, read_mesh},
    {"a.fbx", FBX, read_mesh},
    {"a.map", MAP, read_map},
    {"a.map",
     "{ \"classname\" \"func_ladder\" { patchDef2 { a ( 3 3 0 0 0 ) ( ( (0 0 0 0 0) (0 1 0 0 0) (0 2 0 0 0) )\n"
     "( (1 0 1 0 0) (1 1 1 0 0) (1 2 1 0 0) ) ( (2 0 0 0 0) (2 1 0 0 0) (2 2 0 0 0) ) ) } }\n"
     "{ (0 0 0) (0 0 0) (0 0 0) a 0 0 0 1 1 } }",
     read_map},
    {"a.ini", "[Section]\nKey=(A=1,B=(\"x\",2))\n+List=3\n+List=4\n", read_ini},
    {"a.gltf", GLTF, read_clip},
    {"a.bvh", BVH, read_clip},
};

static void any_one_failed_allocation_is_an_error_that_leaks_nothing(void **state) {
    (void)state;
    for (size_t i = 0; i < GAIT_COUNT_OF(SAMPLES); i++) {
        const char *path = write_text(SAMPLES[i].name, SAMPLES[i].text);
        for (int spared = 0;; spared++) {
            faulty_memory memory = {.calls_before_failure = spared};
            gait_error error = {""};
            const bool ok = SAMPLES[i].read(&(gait_allocator){resize_or_fail, &memory}, path, &error);
            assert_int_equal(memory.live_blocks, 0);
            if (memory.calls_before_failure >= 0) {
                assert_string_equal(error.message, "");
                assert_true(ok && spared > 1);
                break;
            }
            assert_false(ok);
            assert_contains(error.message, "out of memory");
        }
    }
}

static void a_failure_needs_no_error_to_fill(void **state) {
    (void)state;
    for (size_t i = 0; i < GAIT_COUNT_OF(SAMPLES); i++) {
        assert_false(SAMPLES[i].read(NULL, NULL, NULL));
        assert_false(SAMPLES[i].read(NULL, write_text(SAMPLES[i].name, "[{\nv ("), NULL));
    }
}

static void count_note(void *count, gait_note_kind kind, const char *text) {
    *(int *)count += kind == GAIT_NOTE_READ && strstr(text, "1 brush");
}

static void a_level_takes_files_only_at_the_right_stage(void **state) {
    (void)state;
    int notes = 0;
    gait_mesh_def mesh = gait_default_mesh_def();
    mesh.path = write_text("a.obj", SAMPLES[0].text);
    gait_map_def map = gait_default_map_def();
    map.path = write_text("a.map", MAP);
    map.notes = (gait_notes){count_note, &notes};
    gait_level *level = gait_level_create(NULL, NULL);
    assert_false(gait_level_add_mesh(level, &mesh, NULL)); /* it has no solid yet */
    assert_false(gait_level_add_map(NULL, &map, NULL) || gait_level_add_map(level, NULL, NULL));
    assert_true(gait_level_add_map(level, &map, NULL) && gait_level_add_mesh(level, &mesh, NULL));
    assert_int_equal(notes, 1);
    assert_false(gait_level_add_mesh(NULL, &mesh, NULL) || gait_level_add_mesh(level, NULL, NULL));
    assert_false(gait_read_mesh(NULL, &mesh, NULL, NULL, NULL));
    assert_false(gait_level_add_mesh(level, &(gait_mesh_def){.path = mesh.path, .filter.only.count = 1}, NULL));
    assert_false(gait_level_add_mesh(level, &(gait_mesh_def){.path = mesh.path, .placement.scale = -1}, NULL));
    assert_true(gait_level_finish(level, NULL));
    assert_false(gait_level_add_map(level, &map, NULL) || gait_level_add_mesh(level, &mesh, NULL));
    gait_level_destroy(level);
}

static void a_clip_file_answers_only_for_what_it_has(void **state) {
    (void)state;
    gait_clip_file *file = gait_clip_file_create(NULL, write_text("a.bvh", BVH), NULL);
    assert_string_equal(gait_clip_file_bone(file, 0).name, "hips");
    assert_null(gait_clip_file_bone(file, 9).name);
    assert_null(gait_clip_file_clip(file, 1).name);
    assert_int_equal(gait_clip_file_summary(NULL).bone_count, 0);
    gait_vec3 positions[2];
    assert_true(gait_clip_file_pose(file, 0, 0.1, positions, 2, NULL) && positions[0].x == 5);
    assert_false(gait_clip_file_pose(file, 0, 0, positions, 0, NULL));
    const gait_clip_def sound = gait_default_clip_def(file, 0);
    gait_clip_track track;
    assert_true(gait_clip_file_root_keys(file, &sound, &track, NULL) && track.moves);
    assert_true(track.keys[track.count - 1].frame == 3);
    assert_false(gait_clip_file_point_keys(file, &sound, GAIT_NO_BONE, &track, NULL));
    assert_false(gait_clip_file_root_keys(NULL, &sound, &track, NULL) ||
                 gait_clip_file_root_keys(file, &sound, NULL, NULL));
    gait_clip_def flawed[] = {sound, sound, sound, sound, sound};
    flawed[0].clip = 1;
    flawed[1].bone = 9;
    flawed[2].fps = 0;
    flawed[3].forward = sound.up;
    flawed[4].first = -1;
    for (size_t i = 0; i < GAIT_COUNT_OF(flawed); i++) {
        gait_error error;
        assert_false(gait_clip_file_root_keys(file, &flawed[i], &track, &error));
        assert_contains(error.message, "a.bvh: ");
    }
    gait_clip_file_destroy(file);
}

static size_t below(uint64_t *seed, size_t count) {
    return (size_t)(gait_random(seed) * (double)count);
}

/* Half of the changes go to the first kilobytes, where a large file has its structure. */
static void damage_repeatedly(const char *name, const char *sound, size_t size, reader *read, int rounds) {
    char *bytes = malloc(size);
    uint64_t seed = size;
    int refusals = 0;
    for (int round = 0; round < rounds; round++) {
        memcpy(bytes, sound, size);
        for (int change = 0; change < round % 4; change++) {
            const size_t place = below(&seed, below(&seed, 2) || size < 4096 ? size : 4096);
            const bool is_digit = bytes[place] >= '0' && bytes[place] <= '9';
            bytes[place] = (char)(is_digit ? '0' + below(&seed, 10) : below(&seed, 256));
        }
        faulty_memory memory = {.calls_before_failure = -1};
        gait_error error = {""};
        write_bytes(name, bytes, round % 4 ? size : below(&seed, size));
        if (!read(&(gait_allocator){resize_or_fail, &memory}, name, &error)) {
            assert_contains(error.message, name);
            refusals++;
        }
        assert_int_equal(memory.live_blocks, 0);
    }
    free(bytes);
    assert_true(refusals > 0 || read == read_ini);
}

static int rounds_or(int usual) {
    const char *given = getenv("GAIT_DAMAGE_ROUNDS");
    return given ? (int)strtol(given, NULL, 10) : usual;
}

static void damaged_files_load_or_are_refused_by_name(void **state) {
    (void)state;
    for (size_t i = 0; i < GAIT_COUNT_OF(SAMPLES); i++) {
        damage_repeatedly(SAMPLES[i].name, SAMPLES[i].text, strlen(SAMPLES[i].text), SAMPLES[i].read, rounds_or(60));
    }
}

static void so_do_damaged_files_of_the_corpus(void **state) {
    (void)state;
    const struct {
        const char *name;
        reader *read;
    } files[] = {{"levels/testMap.glb", read_mesh},
                 {"levels/SimpleSparseAccessor.gltf", read_mesh},
                 {"levels/nav_test.obj", read_mesh},
                 {"levels/old-start.map", read_map},
                 {"clips/kaiju-animations.glb", read_clip},
                 {"clips/mannequiny.glb", read_clip},
                 {"clips/01_03.bvh", read_clip}};
    for (size_t i = 0; i < GAIT_COUNT_OF(files); i++) {
        size_t size;
        gait_error error;
        char *bytes = gait_read_file(NULL, corpus_file(files[i].name), GAIT_MAX_LEVEL_BYTES, &size, &error);
        assert_non_null(bytes);
        damage_repeatedly(strchr(files[i].name, '/') + 1, bytes, size, files[i].read, rounds_or(4));
        free(bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_one_failed_allocation_is_an_error_that_leaks_nothing),
        cmocka_unit_test(a_failure_needs_no_error_to_fill),
        cmocka_unit_test(a_level_takes_files_only_at_the_right_stage),
        cmocka_unit_test(a_clip_file_answers_only_for_what_it_has),
        cmocka_unit_test(damaged_files_load_or_are_refused_by_name),
        cmocka_unit_test(so_do_damaged_files_of_the_corpus),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
