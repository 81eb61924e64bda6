/* A host that loads a .map and an ini, changes a parameter, streams a bridge in and out, warps a montage and runs a Lua
 * mode. Build and run it in this folder: cc game_host.c $(pkg-config --cflags --libs gait-lua) && ./a.out */
#include <gait_lua.h>
#include <stdio.h>
#include <stdlib.h>

static gait_error error;
static gait_world *world;
static gait_character_id hero_id;

static void require(bool ok) {
    if (!ok) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static gait_character *hero(void) {
    return gait_world_character(world, hero_id);
}

static void play(const char *title, int ticks, double forward, const char *button) {
    gait_controls controls = gait_default_controls();
    controls.forward = forward;
    controls.buttons = gait_library_button(gait_world_library(world), button);
    gait_character_control(hero(), controls);
    for (int tick = 0; tick < ticks; tick++) {
        require(gait_world_step(world, &error));
        gait_world_take_events(world, NULL, NULL);
    }
    const gait_character_report now = gait_character_status(hero());
    printf("%s: %s at x = %.0f, going %.0f forward and %.0f up\n", title, now.mode, now.position.x, now.velocity.x,
           now.velocity.z);
}

static gait_library *load_scripts(void) {
    const char *scripts[] = {"glide", "leap.lua"};
    gait_lua_def def = gait_default_lua_def();
    def.scripts = scripts;
    def.script_count = 2;
    gait_library *library = gait_library_create(NULL, &error);
    require(library && gait_lua_load(library, &def, &error));
    return library;
}

static void add_hero(const char *ini_file) {
    gait_lua_settings_def settings_def = gait_default_lua_settings_def();
    settings_def.ini_files.items = &ini_file;
    settings_def.ini_files.count = 1;
    gait_lua_settings *settings = gait_lua_settings_create(&settings_def, &error);
    require(settings != NULL);

    gait_character_def def = gait_default_character_def();
    def.position = gait_level_start(gait_world_level(world), 0).at;
    def.params = gait_lua_settings_values(settings).params;
    def.param_count = gait_lua_settings_values(settings).param_count;
    hero_id = gait_world_add_character(world, &def, &error);
    require(hero_id.number != 0);
    gait_lua_settings_destroy(settings);
}

/* A game would build the chunk on a thread of its own, and place it between two ticks. */
static gait_instance_id stream_in(const char *path, double x) {
    gait_mesh_def mesh = gait_default_mesh_def();
    mesh.path = path;
    gait_chunk *chunk = gait_chunk_create(NULL, &error);
    require(chunk && gait_chunk_add_mesh(chunk, &mesh, &error) && gait_chunk_finish(chunk, &error));

    gait_instance_def def = gait_default_instance_def();
    def.chunk = chunk;
    def.placement.position.x = x;
    const gait_instance_id id = gait_world_add_instance(world, &def, &error);
    require(id.number != 0);
    gait_chunk_destroy(chunk); /* the world holds it for as long as it is placed */
    return id;
}

static void leap_to(double x) {
    const gait_vec3 landing = {x, 0, 0};
    const gait_warp_goal goal = gait_warp_goal_at("landing", landing);
    gait_play_def def = gait_default_play_def();
    def.montage = "leap";
    def.goals = &goal;
    def.goal_count = 1;
    require(gait_character_play(hero(), &def, &error));
}

int main(void) {
    gait_lua_level_def level_def = gait_default_lua_level_def();
    level_def.path = "yard.map";
    gait_level *level = gait_lua_load_level(&level_def, &error);
    require(level != NULL);
    gait_library *library = load_scripts();

    gait_world_def world_def = gait_default_world_def();
    world_def.level = level;
    world_def.library = library;
    world = gait_world_create(&world_def, &error);
    require(world != NULL);
    add_hero("Game.ini");
    play("as the ini says", 30, 1, NULL);

    require(gait_character_set_param(hero(), gait_number_entry("max_walk_speed", 500), &error));
    const gait_instance_id bridge = stream_in("bridge.obj", 300);
    play("on the bridge", 120, 1, NULL);

    leap_to(1500);
    play("after the leap", 60, 0, NULL);

    require(gait_world_remove_instance(world, bridge, &error));
    play("with no bridge", 90, 1, "glide");

    gait_world_destroy(world);
    gait_library_destroy(library);
    gait_level_destroy(level);
    return 0;
}
