#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "adapters/common/text_file.h"
#include "gait/files.h"
#include "gait/system.h"
#include "gait/vectors.h"
#include "test_files.h"

#define TRIANGLE_OBJ "v 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n"
#define BOM "\xEF\xBB\xBF"

static const gait_file_placement as_the_format_says = {0};

static void *resize_and_count(void *live_blocks, void *block, size_t size) {
    *(int *)live_blocks += (block == NULL) - (size == 0);
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

typedef struct summary {
    uint32_t triangle_count;
    double area;
    gait_box bounds;
} summary;

static bool summarize(void *sum, const gait_mesh_part *part, gait_error *error) {
    (void)error;
    summary *read = sum;
    read->triangle_count += part->triangle_count;
    for (uint32_t i = 0; i < 3 * part->triangle_count; i += 3) {
        gait_vec3 corners[3];
        for (uint32_t corner = 0; corner < 3; corner++) {
            corners[corner] = part->vertices[part->indices[i + corner]];
            read->bounds = box_including(read->bounds, corners[corner]);
        }
        read->area += v3_length(v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]))) / 2;
    }
    return true;
}

static summary read_placed(const char *path, gait_file_placement placement) {
    summary read = {.bounds = GAIT_EMPTY_BOX};
    gait_error error;
    if (!gait_read_mesh(NULL, &(gait_mesh_def){.path = path, .placement = placement}, summarize, &read, &error)) {
        fail_msg("%s", error.message);
    }
    return read;
}

static summary read_mesh(const char *path) {
    return read_placed(path, as_the_format_says);
}

static void expect_within(summary read, uint32_t triangle_count, gait_vec3 min, gait_vec3 max, double tolerance) {
    assert_int_equal(read.triangle_count, triangle_count);
    gait_box found = read.bounds;
    if (v3_distance(found.min, min) > tolerance || v3_distance(found.max, max) > tolerance) {
        fail_msg("the bounds are (%f, %f, %f) to (%f, %f, %f)", found.min.x, found.min.y, found.min.z, found.max.x,
                 found.max.y, found.max.z);
    }
}

static void expect(summary read, uint32_t triangle_count, gait_vec3 min, gait_vec3 max) {
    expect_within(read, triangle_count, min, max, 1e-4);
}

static void expect_same(summary a, summary b) {
    expect_within(a, b.triangle_count, b.bounds.min, b.bounds.max, 0);
    assert_true(a.area == b.area);
}

static void expect_error(const char *path, const char *cause) {
    gait_error error;
    int live_blocks = 0;
    assert_false(gait_read_mesh(&(gait_allocator){resize_and_count, &live_blocks}, &(gait_mesh_def){.path = path},
                                summarize, &(summary){0}, &error));
    assert_int_equal(live_blocks, 0);
    assert_memory_equal(error.message, path, strlen(path));
    assert_contains(error.message, cause);
}

static void parses_numbers(void **state) {
    (void)state;
    const struct {
        const char *text;
        double value;
    } numbers[] = {{"0", 0},
                   {"-0", 0},
                   {"+12", 12},
                   {"-.5", -0.5},
                   {"3.", 3},
                   {"0.1", 0.1},
                   {"1e-05", 1e-05},
                   {"1.5E+3", 1500},
                   {"1e-999", 0},
                   {"0e999", 0},
                   {"0.30000000000000000000000000", 0.3},
                   {"100000000000000000000000e-23", 1}};
    for (size_t i = 0; i < GAIT_COUNT_OF(numbers); i++) {
        double value = -1;
        assert_string_equal(gait_parse_number(numbers[i].text, &value), "");
        assert_memory_equal(&value, &numbers[i].value, sizeof value);
    }
    const char *const others[] = {"", "-", ".", "e5", "nan", "inf", "1e999", "1e99999999999999999999"};
    for (size_t i = 0; i < GAIT_COUNT_OF(others); i++) {
        assert_null(gait_parse_number(others[i], &(double){0}));
    }
}

static void converts_axes_and_units(void **state) {
    (void)state;
    const char *path = write_text("a.obj", TRIANGLE_OBJ);
    expect(read_mesh(path), 1, GAIT_ZERO, v3(100, 300, 200));
    expect(read_placed(path, (gait_file_placement){.up = GAIT_UP_Z, .scale = 2}), 1, v3(0, -4, 0), v3(2, 0, 6));
    expect(read_placed(path, (gait_file_placement){.yaw = 90, .at = {1, 2, 3}}), 1, v3(-299, 2, 3), v3(1, 102, 203));
}

static void expect_polygon_area(const char *corners, int corner_count, double area) {
    for (int first = 0; first < corner_count; first++) {
        for (int way = -1; way <= 1; way += 2) {
            char text[1024];
            int length = snprintf(text, sizeof text, "%sf", corners);
            for (int i = 0; i < corner_count; i++) {
                int corner = (corner_count + first + way * i) % corner_count;
                length += snprintf(text + length, sizeof text - (size_t)length, " %d", corner + 1);
            }
            assert_float_equal(read_placed(write_text("a.obj", text), (gait_file_placement){.scale = 1}).area, area,
                               1e-6);
        }
    }
}

static void keeps_the_shape_of_concave_polygons(void **state) {
    (void)state;
    expect_polygon_area("v 0 0 0\nv 4 0 2\nv 0 0 4\nv 1 0 2\n", 4, 6);
    expect_polygon_area("v 0 0 0\nv 2 0 0\nv 2 0 1\nv 1 0 1\nv 1 0 2\nv 0 0 2\n", 6, 3);
    expect_polygon_area("v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\n", 8, 7);
    const char *stairs = "v 0 0 0\nv 0 0 3\nv 0 3 3\nv 0 3 2\nv 0 2 2\nv 0 2 1\nv 0 1 1\nv 0 1 0\n";
    expect_polygon_area(stairs, 8, 6);
    const char *corners_along_edges = "v 0 0 0\nv 1 0 0\nv 2 0 0\nv 2 0 1\nv 1 0 1\nv 1 0 2\nv 0 0 2\nv 0 0 1\n";
    expect_polygon_area(corners_along_edges, 8, 3);
    expect_polygon_area("v 0 0 0\nv 2 0 0\nv 2 0 1\nv 1 0 1\nv 1 0 1\nv 1 0 2\nv 0 0 2\nv 0 0 2\n", 8, 3);
    expect_polygon_area("v 0 0 0\nv 1 0 0\nv 2 0 0\nv 3 0 0\n", 4, 0);
    const char *frame_with_a_bridge =
        "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 0 0 3\nv 0 0 0\nv 1 0 1\nv 1 0 2\nv 2 0 2\nv 2 0 1\nv 1 0 1\n";
    expect_polygon_area(frame_with_a_bridge, 10, 8);
}

static void reads_obj_however_it_is_written(void **state) {
    (void)state;
    summary clean = read_mesh(write_text("a.obj", TRIANGLE_OBJ));
    const char *const variants[] = {
        (BOM TRIANGLE_OBJ),
        "v 0 0 0\r\nv 1 0 0\r\nv 0 2 3\r\nf 1 2 3\r\n",
        "v 0 0 0\rv 1 0 0\rv 0 2 3\rf 1 2 3",
        "  v\t0\t0  0 \n\tv 1 0 0 # note\n\n\nV 0 2 3\t\n f 1 2 \\\n 3 ",
        "v -0 .0 0. 1\nv +1 0 0 0.5 0.5 0.5\nv 0 2e0 .3E1\nf -3 -2 -1",
        (TRIANGLE_OBJ "v 0 0 0"),
        ("mtllib no.mtl\no caf\xC3\xA9\nv 0 0 0\nv 1 0 0\nv 0 2 3\nvt 0 0\nvn 0 1 0\nusemtl x\ns off\nf 1/1/1 2/1/1 "
         "3/1/1"),
        (TRIANGLE_OBJ "v 1e9 0 0\nl 1 4\np 4\n"),
    };
    for (size_t i = 0; i < GAIT_COUNT_OF(variants); i++) {
        expect_same(read_mesh(write_text("h\xC3\xB6hle 1.OBJ", variants[i])), clean);
    }
}

static void refuses_bad_obj_files(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"", "the file is empty"},
        {BOM, "the file is empty"},
        {"v 0 0 0\nv 1 0 0\nl 1 2\n", "no triangles"},
        {"<html>Not found</html>", "no triangles"},
        {TRIANGLE_OBJ "v 1 2", ":5: a vertex needs three coordinates; the file seems to be cut off"},
        {TRIANGLE_OBJ "f 1 2", ":5: a face needs three corners; the file seems to be cut off"},
        {TRIANGLE_OBJ "f 1/1/1 2/1/1 3/1", ":5: the last corner of this face is incomplete"},
        {TRIANGLE_OBJ "f 1 2 4\n", ":5: expected one of the vertices before this face, not '4'"},
        {TRIANGLE_OBJ "f 0 1 2\n", ":5: expected a vertex's number, counted from 1, not '0'"},
        {TRIANGLE_OBJ "f -1 -2 -4\n", ":5: expected one of the vertices before this face, not '-4'"},
        {"\nv nan 0 0\n" TRIANGLE_OBJ, ":2: expected a finite number such as -1.5, not 'nan'"},
        {"v 1,5 0 0\n" TRIANGLE_OBJ, ":1: expected a finite number such as -1.5, not '1,5'"},
        {"v 20001 0 0\n" TRIANGLE_OBJ, "limit of 20 km"},
    };
    for (size_t i = 0; i < GAIT_COUNT_OF(cases); i++) {
        expect_error(write_text("bad.obj", cases[i][0]), cases[i][1]);
    }
}

static void refuses_what_is_not_a_mesh_file(void **state) {
    (void)state;
    expect_error("missing.glb", "No such file");
    expect_error(write_text("a.txt", TRIANGLE_OBJ), "must end in .obj, .gltf, .glb or .fbx");
    expect_error(write_text("empty.fbx", ""), "the file is empty");
    expect_error(write_text("a.fbx", "some words"), "damaged");
    assert_int_equal(truncate(write_text("huge.glb", ""), (off_t)GAIT_MAX_LEVEL_BYTES + 1), 0);
    expect_error("huge.glb", "limit of 1024 MiB");
}

static const float triangle_corners[9] = {0, 0, 0, 1, 0, 0, 0, 2, 3};

/* Mesh 0 is a triangle and mesh 1 is lines. The scene is node 0. */
static const char *gltf_text(const char *buffer_uri, const char *nodes, int vertex_count) {
    static char text[1 << 14];
    snprintf(text, sizeof text,
             "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [%s],\n"
             "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]},\n"
             "  {\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"mode\": 3}]}],\n"
             "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": %d, \"type\": \"VEC3\"}],\n"
             "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": %d}], \"buffers\": [{%s \"byteLength\": %d}]}",
             nodes, vertex_count, 12 * vertex_count, buffer_uri, 12 * vertex_count);
    return text;
}

static const char *write_gltf(const char *nodes) {
    write_bytes("a b.bin", triangle_corners, sizeof triangle_corners);
    return write_text("a.gltf", gltf_text("\"uri\": \"a%20b.bin\",", nodes, 3));
}

static void applies_node_transforms_to_every_instance(void **state) {
    (void)state;
    const char *path =
        write_gltf("{\"children\": [1, 2, 3], \"translation\": [10, 0, 0], \"scale\": [2, 2, 2]},"
                   "{\"mesh\": 0}, {\"mesh\": 0, \"translation\": [0, 5, 0], \"rotation\": [0, 1, 0, 0]},"
                   "{\"mesh\": 1, \"translation\": [99, 0, 0]}");
    expect(read_mesh(path), 2, v3(800, -600, 0), v3(1200, 600, 1400));
    expect_same(read_mesh(write_variant("b.GLTF", path, BOM, '\n', "\r\n\t")), read_mesh(path));
}

static void stays_precise_far_from_the_origin(void **state) {
    (void)state;
    const char *path = write_gltf("{\"children\": [1], \"translation\": [19000, 0, 0]},"
                                  "{\"mesh\": 0, \"translation\": [0.0001, 0, 0]}");
    expect(read_mesh(path), 1, v3(1900000.01, 0, 0), v3(1900100.01, 300, 200));
}

static void refuses_bad_gltf_files(void **state) {
    (void)state;
    expect_error(write_gltf("{\"mesh\": 1}"), "no triangles");
    expect_error(write_gltf("{}"), "no triangles");
    expect_error(write_gltf("{\"mesh\": 2}"), "in nodes[0], an index into 'meshes' is missing or wrong");
    expect_error(write_gltf("{\"mesh\": 0, \"scale\": [1, 2]}"), "in nodes[0], 'scale' must be 3 numbers");
    const char *path = write_gltf("{\"mesh\": 0, \"name\": \"rock\"}");
    write_bytes("a b.bin", (float[9]){0, 0, 0, 1, NAN}, sizeof triangle_corners);
    expect_error(path, "a vertex is NaN or infinite (in 'rock')");
    write_bytes("a b.bin", triangle_corners, 20);
    expect_error(path, "cut off");
    assert_int_equal(remove("a b.bin"), 0);
    expect_error(path, "b.bin");
    assert_int_equal(truncate(path, 100), 0);
    expect_error(path, "cut off");
}

static void refuses_too_many_instances(void **state) {
    (void)state;
    enum { INSTANCES = 401, VERTICES = 75000 };
    char nodes[1 << 13];
    size_t length = 0;
    for (int child = 1; child <= INSTANCES; child++) {
        length +=
            (size_t)snprintf(nodes + length, sizeof nodes - length, child == 1 ? "{\"children\": [%d" : ",%d", child);
    }
    for (int child = 1; child <= INSTANCES; child++) {
        length += (size_t)snprintf(nodes + length, sizeof nodes - length, "%s,{\"mesh\":0}", child == 1 ? "]}" : "");
    }
    assert_int_equal(truncate(write_text("zeros.bin", ""), 12L * VERTICES), 0);
    expect_error(write_text("a.gltf", gltf_text("\"uri\": \"zeros.bin\",", nodes, VERTICES)), "10 million triangles");
}

static void reads_glb_and_refuses_every_truncation(void **state) {
    (void)state;
    struct {
        uint32_t magic, version, size, json_size, json_type;
        char json[1024];
        uint32_t buffer_size, buffer_type;
        float corners[9];
    } glb = {0x46546C67, 2, sizeof glb, sizeof glb.json, 0x4E4F534A, "", sizeof glb.corners, 0x004E4942, {0}};
    const char *json = gltf_text("", "{\"mesh\": 0}", 3);
    memcpy(memset(glb.json, ' ', sizeof glb.json), json, strlen(json));
    memcpy(glb.corners, triangle_corners, sizeof glb.corners);
    expect(read_mesh(write_bytes("a.glb", &glb, sizeof glb)), 1, GAIT_ZERO, v3(100, 300, 200));
    for (size_t size = 1; size < sizeof glb; size += 7) {
        expect_error(write_bytes("a.glb", &glb, size), "cut off");
    }
}

static const char *write_fbx(int up_axis, int up_sign, double unit) {
    char text[2048];
    snprintf(text, sizeof text,
             "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
             "GlobalSettings: {\n Properties70: {\n"
             "  P: \"UpAxis\", \"int\", \"Integer\", \"\",%d\n  P: \"UpAxisSign\", \"int\", \"Integer\", \"\",%d\n"
             "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",%g\n }\n}\n"
             "Objects: {\n Geometry: 1, \"Geometry::\", \"Mesh\" {\n"
             "  Vertices: *9 {\n a: 0,0,0,1,0,0,0,2,3\n }\n  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n }\n"
             " Model: 2, \"Model::rock\", \"Mesh\" {\n  Version: 232\n  Properties70: {\n"
             "   P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",10,0,0\n  }\n }\n}\n"
             "Connections: {\n C: \"OO\",2,0\n C: \"OO\",1,2\n}\n",
             up_axis, up_sign, unit);
    return write_text("a.fbx", text);
}

static void fbx_has_its_own_axis_and_unit(void **state) {
    (void)state;
    expect(read_mesh(write_fbx(1, 1, 1)), 1, v3(10, 0, 0), v3(11, 3, 2));
    expect(read_mesh(write_fbx(2, 1, 100)), 1, v3(1000, -200, 0), v3(1100, 0, 300));
    expect(read_mesh(write_fbx(0, 1, 1)), 1, v3(0, -3, 10), v3(2, 0, 11));
    expect(read_mesh(write_fbx(1, -1, 1)), 1, v3(10, -3, -2), v3(11, 0, 0));
    gait_file_placement told = {.up = GAIT_UP_Y, .scale = 2};
    expect(read_placed(write_fbx(2, -1, 100), told), 1, v3(20, 0, 0), v3(22, 6, 4));
    expect_same(read_mesh(write_variant("b.FBX", "a.fbx", BOM, '\n', "\r\n")), read_mesh("a.fbx"));
}

static void reads_the_corpus(void **state) {
    (void)state;
    const struct {
        const char *name;
        uint32_t triangle_count;
        gait_vec3 min, max;
        gait_file_placement placement;
    } samples[] = {
        {"levels/nav_test.obj", 1612, {-2888.9, -4630, -487}, {6249.5, 3105.3, 1701.1}, {0}},
        {"levels/collision_mesh_01.obj", 2654, {0, -3200, 100.008}, {3200, 0, 1125.781}, {.up = GAIT_UP_Z, .scale = 1}},
        {"levels/town_model.gltf", 30477, {-102400, -102400, -464}, {102400, 102400, 1775.6}, {0}},
        {"levels/testMap.glb", 12090, {-10000, -19000, -900}, {10000, 19000, 10200.2}, {0}},
        {"levels/SimpleSparseAccessor.gltf", 12, {0, 0, 0}, {600, 0, 400}, {0}},
    };
    for (size_t i = 0; i < GAIT_COUNT_OF(samples); i++) {
        summary read = read_placed(corpus_file(samples[i].name), samples[i].placement);
        expect_within(read, samples[i].triangle_count, samples[i].min, samples[i].max, 0.1);
    }
}

static void reads_the_corpus_saved_in_other_ways(void **state) {
    (void)state;
    const char *path = corpus_file("levels/nav_test.obj");
    expect_same(read_mesh(write_variant("a.obj", path, BOM, '\n', " \r\n\t")), read_mesh(path));
    expect_same(read_mesh(write_variant("a.obj", path, "", ' ', "\t ")), read_mesh(path));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parses_numbers),
        cmocka_unit_test(converts_axes_and_units),
        cmocka_unit_test(keeps_the_shape_of_concave_polygons),
        cmocka_unit_test(reads_obj_however_it_is_written),
        cmocka_unit_test(refuses_bad_obj_files),
        cmocka_unit_test(refuses_what_is_not_a_mesh_file),
        cmocka_unit_test(applies_node_transforms_to_every_instance),
        cmocka_unit_test(stays_precise_far_from_the_origin),
        cmocka_unit_test(refuses_bad_gltf_files),
        cmocka_unit_test(refuses_too_many_instances),
        cmocka_unit_test(reads_glb_and_refuses_every_truncation),
        cmocka_unit_test(fbx_has_its_own_axis_and_unit),
        cmocka_unit_test(reads_the_corpus),
        cmocka_unit_test(reads_the_corpus_saved_in_other_ways),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
