#include "world/world.h"

#include "gait/base.h"
#include "movement/modes.h"
#include "world/assemblies.h"
#include "world/mail.h"
#include "world/publishing.h"

gait_world *gait_world_create(const gait_world_def *def, gait_error *error) {
    if (!def) {
        gait_fail(error, "a world needs a definition");
        return NULL;
    }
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
        world->home = (gait_actor_home){world, &world->allocator, &world->fault, {0}, def->tick_rate, def->seed};
        const gait_actor_kind characters = gait_character_kind(def->library);
        gait_world_add_kind(world, &world->characters, &characters);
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
    for (uint32_t i = 0; i < world->roster_count; i++) {
        gait_roster_free(world->rosters[i]);
    }
    gait_free(&world->allocator, world->noted_bodies.items);
    gait_free(&world->allocator, world->move_starts.items);
    gait_free(&world->allocator, world->was_pushed.items);
    gait_free_assemblies(world);
    gait_scene_free(&world->scene);
    gait_stop_workers(world);
    gait_allocator allocator = world->allocator;
    gait_free(&allocator, world);
}

void gait_world_add_kind(gait_world *world, gait_roster *roster, const gait_actor_kind *kind) {
    gait_roster_init(roster, kind, &world->home, world->roster_count);
    world->rosters[world->roster_count++] = roster;
}

gait_actor *gait_next_actor(const gait_world *world, const gait_actor *previous) {
    uint32_t index = previous ? (uint32_t)previous->id : 0;
    for (uint32_t kind = previous ? previous->roster->index : 0; kind < world->roster_count; kind++, index = 0) {
        if (index < world->rosters[kind]->count) {
            return world->rosters[kind]->items[index];
        }
    }
    return NULL;
}

void gait_forget_owner(gait_world *world, gait_owner owner) {
    for (gait_actor *actor = NULL; (actor = gait_next_actor(world, actor));) {
        if (actor->kind->forget) {
            actor->kind->forget(actor, owner);
        }
        gait_clear_references(actor->kind->table, actor->block, owner);
    }
    world->is_published = false;
}

bool gait_take_fault(gait_world *world, gait_error *error) {
    if (!world->fault.raised) {
        return true;
    }
    world->fault.raised = false;
    return gait_fail(error, "%s", world->fault.error.message);
}

void gait_world_focus(gait_character *character) {
    gait_scene_seek(&character->world->scene, character->state->tick);
}

void gait_world_open(gait_world *world) {
    gait_world_publish(world);
}

bool gait_world_close(gait_world *world, gait_character *character, gait_error *error) {
    gait_finish_actor(&character->actor);
    gait_deliver_mail(world);
    gait_body body = gait_body_of(character);
    const gait_body *placed = &world->scene.crowd.bodies.items[character->actor.id - 1];
    if (!v3_is_zero(v3_sub(body.position, placed->position)) || body.blocks != placed->blocks ||
        body.base != placed->base || !v3_equals(body.drift, placed->drift) ||
        (body.blocks && body.rise != placed->rise)) {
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
