#include "world/publishing.h"

#include "core/block_copy.h"

void gait_note_all_bodies(gait_world *world) {
    for (uint32_t i = 0; i < world->characters.count; i++) {
        gait_note_body(world->characters.items[i]);
    }
}

void gait_place_noted_bodies(gait_world *world) {
    gait_crowd *crowd = &world->scene.crowd;
    gait_body *placed = crowd->bodies.items;
    const uint32_t capacity = crowd->bodies.capacity;
    crowd->bodies.items = world->noted_bodies.items;
    crowd->bodies.capacity = world->noted_bodies.capacity;
    crowd->bodies.count = world->characters.count;
    world->noted_bodies.items = placed;
    world->noted_bodies.capacity = capacity;
    gait_crowd_index(crowd, world->def.library->reads_others);
    world->scene.version++;
}

void gait_publish_state(gait_character *character) {
    gait_load_block(&character->library->state, character->published, character->state);
}

static void publish_states(gait_world *world, gait_worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        gait_publish_state(world->characters.items[i]);
    }
}

void gait_publish_states(gait_world *world) {
    world->has_states = world->def.library->reads_others;
    if (world->has_states) {
        gait_run_pass(world, publish_states);
    }
    world->is_published = true;
}

void gait_world_publish(gait_world *world) {
    if (!world->is_published || world->has_states != world->def.library->reads_others) {
        gait_note_all_bodies(world);
        gait_place_noted_bodies(world);
        gait_publish_states(world);
    }
}
