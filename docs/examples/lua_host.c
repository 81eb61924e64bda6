/* A host that runs a Lua mode: a character drops from 10 m, glides down, and its events are printed.
 * Build: cc lua_host.c $(pkg-config --cflags --libs gait-lua)
 * Run it with the path of a script of your own to load that too. */
#include <gait_lua.h>
#include <stdio.h>
#include <stdlib.h>

static gait_error error;

static void require(bool ok) {
    if (!ok) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void print_event(void *context, gait_character_id id, const gait_event *event) {
    (void)context, (void)id;
    const gait_value to = gait_payload_find(event->payload, "to");
    printf("tick %d: %s %s\n", (int)event->tick, event->name, to.kind == GAIT_VALUE_TEXT ? to.text : "");
}

int main(int argc, char **argv) {
    const gait_solid_def solid = gait_default_solid_def();
    const gait_vec3 low = {-10000, -10000, -100}, high = {10000, 10000, 0};
    gait_level *level = gait_level_create(NULL, &error);
    require(level && gait_level_add_solid(level, &solid, &error) && gait_level_add_box(level, low, high, &error) &&
            gait_level_finish(level, &error));

    const char *scripts[] = {"glide", argv[argc - 1]};
    gait_lua_def lua = gait_default_lua_def();
    lua.scripts = scripts;
    lua.script_count = argc > 1 ? 2 : 1;
    gait_library *library = gait_library_create(NULL, &error);
    require(library && gait_lua_load(library, &lua, &error));

    gait_world_def world_def = gait_default_world_def();
    world_def.level = level;
    world_def.library = library;
    gait_world *world = gait_world_create(&world_def, &error);
    require(world != NULL);

    const gait_entry sink_speed = gait_number_entry("glide.sink_speed", 400);
    gait_character_def hero_def = gait_default_character_def();
    hero_def.position.z = 1000;
    hero_def.params = &sink_speed;
    hero_def.param_count = 1;
    const gait_character_id hero = gait_world_add_character(world, &hero_def, &error);
    require(hero.number != 0);

    gait_controls controls = gait_default_controls();
    controls.forward = 1;
    controls.buttons = gait_library_button(library, "glide");
    gait_character_control(gait_world_character(world, hero), controls);
    while (!gait_character_status(gait_world_character(world, hero)).grounded && gait_world_tick(world) < 600) {
        require(gait_world_step(world, &error));
        gait_world_take_events(world, print_event, NULL);
    }

    printf("landed %.0f m away\n", gait_character_status(gait_world_character(world, hero)).position.x / 100);
    gait_world_destroy(world);
    gait_library_destroy(library);
    gait_level_destroy(level);
    return 0;
}
