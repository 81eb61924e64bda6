#include "world/world.h"

#include "gait/base.h"
#include "movement/modes.h"
#include "scene/instances.h"
#include "world/assemblies.h"
#include "world/mail.h"
#include "world/publishing.h"
#include "world/tick.h"

gait_world *gait_world_create(const gait_world_def *def, gait_error *error) {
    if (def->tick_rate < 1 || def->tick_rate > GAIT_MAX_TICK_RATE) {
        gait_fail(error, "the tick rate must be from 1 to %d, not %d", GAIT_MAX_TICK_RATE, def->tick_rate);
        return NULL;
    }
    if (!def->level || !def->level->finished || !def->library || !def->library->sealed) {
        gait_fail(error, "a world needs a finished level and a finished library");
        return NULL;
    }
    gait_world *world = gait_allocate(def->allocator, 1, sizeof *world);
    if (world) {
        world->allocator = def->allocator ? *def->allocator : (gait_allocator){0};
        world->def = *def;
        world->is_published = true;
        gait_allow_modes_near(&world->possible_modes, def->library, NULL);
        for (uint32_t i = 0; i < def->level->solids.count; i++) {
            gait_allow_modes_near(&world->possible_modes, def->library, &def->level->solids.items[i]);
        }
    }
    if (!world || !gait_scene_init(&world->scene, &world->allocator, def->level, def->tick_rate)) {
        gait_world_destroy(world);
        gait_fail_memory(error);
        return NULL;
    }
    if (!gait_start_workers(world, error)) {
        gait_world_destroy(world);
        return NULL;
    }
    return world;
}

void gait_world_destroy(gait_world *world) {
    if (!world) {
        return;
    }
    gait_free_characters(world);
    gait_free_assemblies(world);
    gait_scene_free(&world->scene);
    gait_stop_workers(world);
    gait_allocator allocator = world->allocator;
    gait_free(&allocator, world);
}

bool gait_take_fault(gait_world *world, gait_error *error) {
    if (!world->fault.raised) {
        return true;
    }
    *error = world->fault.error;
    world->fault.raised = false;
    return false;
}

void gait_world_focus(gait_character *character) {
    gait_scene_seek(&character->world->scene, character->state->tick);
}

void gait_world_open(gait_world *world) {
    gait_world_publish(world);
}

bool gait_world_close(gait_world *world, gait_character *character, gait_error *error) {
    gait_finish_changes(character);
    gait_deliver_mail(world);
    gait_body body = gait_body_of(character);
    const gait_body *placed = &world->scene.crowd.bodies.items[character->id - 1];
    if (!v3_is_zero(v3_sub(body.position, placed->position)) || body.blocks != placed->blocks ||
        body.base != placed->base || !v3_equals(body.drift, placed->drift)) {
        world->is_published = false;
    }
    gait_publish_state(character, world->shown_side);
    return gait_take_fault(world, error);
}

const gait_level *gait_world_level(const gait_world *world) {
    return world ? world->def.level : NULL;
}

const gait_library *gait_world_library(const gait_world *world) {
    return world ? world->def.library : NULL;
}

gait_solid_report gait_world_solid(const gait_world *world, int32_t number) {
    return gait_report_solid(gait_solid_of(&world->scene, number));
}

gait_solid_poses gait_world_solid_poses(const gait_world *world, int32_t number) {
    const gait_instance posed = gait_instance_on(&world->scene, gait_solid_of(&world->scene, number), world->tick);
    return (gait_solid_poses){gait_transform_of_pose(&posed.before), gait_transform_of_pose(&posed.now)};
}
