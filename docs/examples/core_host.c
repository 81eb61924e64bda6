/* A host without Lua: a floor, a jetpack mode in C, and one character that flies for a second.
 * Build: cc core_host.c $(pkg-config --cflags --libs gait) */
#include <gait.h>
#include <stdio.h>
#include <stdlib.h>

static gait_error error;

static void require(bool ok) {
    if (!ok) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

typedef struct jetpack {
    double fuel; /* seconds */
} jetpack;

static bool has_fuel(void *context, const gait_character *character, const void *state) {
    (void)context, (void)character;
    return ((const jetpack *)state)->fuel > 0;
}

static const char *fly(void *context, gait_character *character, void *state, double dt) {
    jetpack *pack = (jetpack *)state;
    const gait_character_report status = gait_character_status(character);
    const gait_vec3 velocity = {status.move_input.x * 400, status.move_input.y * 400, 300};
    gait_error refusal; /* the step reports it too */
    gait_character_set_velocity(character, velocity, &refusal);
    gait_character_slide(character, dt, NULL, &refusal);
    pack->fuel -= dt;
    return pack->fuel > 0 && (status.held & *(const uint32_t *)context) ? NULL : "falling";
}

static gait_level *build_level(void) {
    const gait_solid_def solid = gait_default_solid_def();
    const gait_vec3 corners[] = {{-5000, -5000, 0}, {5000, -5000, 0}, {5000, 5000, 0}, {-5000, 5000, 0}};
    const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    gait_level *level = gait_level_create(NULL, &error);
    require(level && gait_level_add_solid(level, &solid, &error) &&
            gait_level_add_triangles(level, corners, 4, triangles, 2, &error) && gait_level_finish(level, &error));
    return level;
}

static gait_library *build_library(uint32_t *thrust_button) {
    const jetpack full = {2.0};
    const gait_state_member fuel = {"fuel", GAIT_VALUE_NUMBER, offsetof(jetpack, fuel)};
    gait_mode_def mode = gait_default_mode_def();
    mode.name = "jetpack";
    mode.button = "thrust";
    mode.initial_state = &full;
    mode.state_size = sizeof full;
    mode.members = &fuel;
    mode.member_count = 1;
    mode.context = thrust_button;
    mode.can_enter = has_fuel;
    mode.tick = fly;
    gait_library *library = gait_library_create(NULL, &error);
    require(library && gait_library_define_mode(library, &mode, &error) && gait_library_finish(library, &error));
    *thrust_button = gait_library_button(library, "thrust");
    return library;
}

int main(void) {
    uint32_t thrust_button;
    gait_level *level = build_level();
    gait_library *library = build_library(&thrust_button);
    gait_world_def world_def = gait_default_world_def();
    world_def.level = level;
    world_def.library = library;
    gait_world *world = gait_world_create(&world_def, &error);
    require(world != NULL);

    const gait_character_def hero_def = gait_default_character_def();
    const gait_character_id hero = gait_world_add_character(world, &hero_def, &error);
    require(hero.number != 0);
    gait_controls controls = gait_default_controls();
    controls.forward = 1;
    controls.buttons = thrust_button;
    gait_character_control(gait_world_character(world, hero), controls);
    for (int tick = 0; tick < 60; tick++) {
        require(gait_world_step(world, &error));
        gait_world_take_events(world, NULL, NULL);
    }

    const gait_character_report status = gait_character_status(gait_world_character(world, hero));
    printf("%s at x = %.0f, z = %.0f\n", status.mode, status.position.x, status.position.z);
    gait_world_destroy(world);
    gait_library_destroy(library);
    gait_level_destroy(level);
    return 0;
}
