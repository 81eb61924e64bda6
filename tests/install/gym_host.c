/* Walks for a moment in a level file with the settings of an ini file, so that objects pass between the libraries. */
#include <stdio.h>

#include "gait_lua.h"

static bool walk(gait_world *world, gait_lua_settings_report settings, gait_error *error) {
    gait_character_def def = gait_default_character_def();
    def.params = settings.params;
    def.param_count = settings.param_count;
    gait_character *character = gait_world_character(world, gait_world_add_character(world, &def, error));
    if (!character) {
        return false;
    }
    gait_character_control(character, (gait_controls){.forward = 1});
    for (int tick = 0; tick < 20; tick++) {
        if (!gait_world_step(world, error)) {
            return false;
        }
    }
    const gait_character_report report = gait_character_status(character);
    printf("%s at %.0f cm/s\n", report.mode, report.velocity.x);
    return true;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        return 2;
    }
    gait_error error;
    gait_lua_level_def level_def = gait_default_lua_level_def();
    level_def.path = argv[1];
    gait_level *level = gait_lua_load_level(&level_def, &error);
    gait_lua_settings_def settings_def = gait_default_lua_settings_def();
    settings_def.ini_files = (gait_names){(const char *const *)&argv[2], 1};
    gait_lua_settings *settings = level ? gait_lua_settings_create(&settings_def, &error) : NULL;
    gait_library *library = settings ? gait_library_create(NULL, &error) : NULL;
    gait_world_def def = gait_default_world_def();
    def.level = level;
    def.library = library;
    gait_world *world = library && gait_library_finish(library, &error) ? gait_world_create(&def, &error) : NULL;
    const bool ok = world && walk(world, gait_lua_settings_values(settings), &error);
    if (!ok) {
        puts(error.message);
    }
    gait_world_destroy(world);
    gait_library_destroy(library);
    gait_lua_settings_destroy(settings);
    gait_level_destroy(level);
    return ok ? 0 : 1;
}
