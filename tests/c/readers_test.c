/* What every reader of files owes its host: it survives any damage, and a failed allocation leaks nothing. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "adapters/clip/root_motion.h"
#include "adapters/ini/ini.h"
#include "adapters/map/map.h"
#include "adapters/mesh/mesh.h"
#include "gait/math.h"
#include "gait/system.h"
#include "test_files.h"

typedef bool reader(const gait_allocator *allocator, const char *path, gait_error *error);

static bool read_mesh(const gait_allocator *allocator, const char *path, gait_error *error) {
    gait_level *level = gait_level_create(allocator, error);
    const bool ok = level && gait_level_add_solid(level, &(gait_solid_def){0}, error) &&
                    gait_level_add_mesh(level, allocator, &(gait_mesh_request){.path = path}, error);
    gait_level_destroy(level);
    return ok;
}

static bool read_map(const gait_allocator *allocator, const char *path, gait_error *error) {
    gait_level *level = gait_level_create(allocator, error);
    const bool ok =
        level && gait_level_add_map(level, allocator, path, (gait_placement){0}, &(gait_solid_def){0}, NULL, error);
    gait_level_destroy(level);
    return ok;
}

static bool read_ini(const gait_allocator *allocator, const char *path, gait_error *error) {
    gait_ini ini;
    if (!gait_ini_read(&ini, allocator, path, error)) {
        return false;
    }
    gait_ini_free(&ini);
    return true;
}

static bool read_clip(const gait_allocator *allocator, const char *path, gait_error *error) {
    gait_clip_file file;
    if (!gait_read_clip_file(allocator, path, &file, error)) {
        return false;
    }
    gait_clip_request request = {&file, file.clips.items, .fps = 30, .last = 3, .scale = 1, {0, 1, 0}, {0, 0, 1}};
    const int32_t last_bone = (int32_t)file.bones.count - 1;
    gait_clip_keys keys = {0};
    bool ok = gait_find_moving_bone(allocator, request, &request.bone, error);
    if (ok && request.bone != GAIT_NO_BONE) {
        ok = gait_extract_root(allocator, &request, &keys, error) &&
             gait_extract_point(allocator, &request, last_bone, &keys, error);
    }
    gait_free(allocator, keys.items);
    gait_clip_file_free(&file);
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
        cmocka_unit_test(damaged_files_load_or_are_refused_by_name),
        cmocka_unit_test(so_do_damaged_files_of_the_corpus),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
