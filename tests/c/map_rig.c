#include "map_rig.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "gait/system.h"
#include "test_files.h"

gait_level *try_to_load(const char *path, gait_file_placement placement, gait_solid_def def, gait_error *error) {
    gait_level *level = gait_level_create(NULL, error);
    if (gait_level_add_map(level, &(gait_map_def){.path = path, .placement = placement, .solid = def}, error) &&
        gait_level_finish(level, error)) {
        return level;
    }
    gait_level_destroy(level);
    return NULL;
}

gait_level *load_as(const char *path, gait_file_placement placement, gait_solid_def def) {
    gait_error error;
    gait_level *level = try_to_load(path, placement, def, &error);
    if (!level) {
        fail_msg("%s", error.message);
        abort();
    }
    return level;
}

gait_level *load(const char *path) {
    return load_as(path, (gait_file_placement){0}, (gait_solid_def){0});
}

gait_level *load_text(const char *text) {
    return load(write_text("a.map", text));
}

void expect_point(gait_vec3 found, double x, double y, double z) {
    if (found.x != x || found.y != y || found.z != z) {
        fail_msg("expected (%g, %g, %g), not (%.17g, %.17g, %.17g)", x, y, z, found.x, found.y, found.z);
    }
}

void expect_same_level(gait_level *variant, const gait_level *level) {
    assert_int_equal(variant->still->triangles.count, level->still->triangles.count);
    assert_memory_equal(variant->still->triangles.items, level->still->triangles.items,
                        level->still->triangles.count * sizeof(gait_stored_triangle));
    assert_int_equal(variant->solids.count, level->solids.count);
    for (uint32_t i = 0; i < level->solids.count; i++) {
        assert_int_equal(variant->solids.items[i].kind, level->solids.items[i].kind);
        assert_int_equal(variant->solids.items[i].channel, level->solids.items[i].channel);
        assert_int_equal(variant->solids.items[i].tags.count, level->solids.items[i].tags.count);
    }
    assert_int_equal(variant->entities.list.count, level->entities.list.count);
    assert_int_equal(variant->starts.count, level->starts.count);
    for (uint32_t i = 0; i < level->starts.count; i++) {
        gait_start start = level->starts.items[i];
        expect_point(variant->starts.items[i].at, start.at.x, start.at.y, start.at.z);
    }
    gait_level_destroy(variant);
}

void expect_error(const char *path, const char *message) {
    gait_error error;
    assert_null(try_to_load(path, (gait_file_placement){0}, (gait_solid_def){0}, &error));
    assert_contains(error.message, message);
}

static const char *write_in_upper_case(const char *name, const char *source) {
    size_t size;
    gait_error error;
    char *text = gait_read_file(NULL, source, GAIT_MAX_LEVEL_BYTES, &size, &error);
    for (size_t i = 0; i < size; i++) {
        text[i] = (char)(text[i] >= 'a' && text[i] <= 'z' ? text[i] - 'a' + 'A' : text[i]);
    }
    write_bytes(name, text, size);
    free(text);
    return name;
}

void expect_same_however_saved(const char *path) {
    gait_level *level = load(path);
    expect_same_level(load(write_variant("b.MAP", path, "\xEF\xBB\xBF", '\n', "\r\n")), level);
    expect_same_level(load(write_variant("b.map", path, "", '\n', "\r")), level);
    expect_same_level(load(write_variant("b.map", path, "\n", ' ', "\t  ")), level);
    expect_same_level(load(write_variant("b.map", path, "", '\n', " \n\n\t")), level);
    expect_same_level(load(write_in_upper_case("b.map", path)), level);
    gait_level_destroy(level);
}
