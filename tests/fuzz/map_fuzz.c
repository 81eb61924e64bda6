/* A .map file, through to a finished level and a character that walks in it. */
#include <string.h>

#include "gait/files.h"
#include "stage.h"

static gait_library *native_library;

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    native_library = gait_library_create(NULL, &last_error);
    EXPECT(native_library && gait_library_finish(native_library, &last_error));
    return 0;
}

static void walk_in(const gait_level *level) {
    const gait_world_def def = {.level = level, .library = native_library, .tick_rate = TICK_RATE};
    gait_world *world = gait_world_create(&def, &last_error);
    EXPECT(world);
    const gait_vec3 at = level->starts.count ? level->starts.items[0].at : GAIT_ZERO;
    gait_character *walker = gait_world_spawn(
        world, &(gait_spawn_def){.position = at, .velocity = {900, 300, 0}, .name = "walker"}, &last_error);
    for (int tick = 0; walker && tick < 3; tick++) {
        EXPECT(gait_world_step(world, &last_error));
        expect_sound(walker);
    }
    gait_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = file_holding(data, size);
    gait_level *level = gait_level_create(NULL, &last_error);
    EXPECT(level);
    if (!gait_level_add_map(level, &(gait_map_def){.path = path, .notes = CHECKED_NOTES}, &last_error)) {
        EXPECT(strstr(last_error.message, path) == last_error.message);
    } else if (gait_level_finish(level, &last_error)) {
        walk_in(level);
    }
    gait_level_destroy(level);
    return 0;
}
