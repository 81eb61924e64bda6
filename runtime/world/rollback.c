/* Saving, restoring and hashing a world, and the check that they are complete. */
#include <inttypes.h>
#include <string.h>

#include "scene/depenetrate.h"
#include "scene/guests.h"
#include "world/assemblies.h"
#include "world/prop_saving.h"

/* The characters follow it, then the props, then the rigid bodies, then the instances that the host has moved. */
typedef struct gait_saved {
    const gait_world *world;
    const gait_level *level;
    size_t block_size;
    int64_t tick;
    size_t guests_size;
    uint64_t layout;       /* the scene's */
    uint32_t guests_added; /* likewise */
    bool had_motion;
    uint64_t parts[];
} gait_saved;

static size_t block_size(const gait_world *world) {
    return world->def.library->state.defaults.count;
}

size_t gait_world_saved_size(const gait_world *world) {
    if (!world) {
        return 0;
    }
    return sizeof(gait_saved) + gait_most_saved_roster_size(&world->characters) + gait_saved_props_size(world) +
           gait_saved_bodies_size(world) + gait_most_saved_guests_size(&world->scene);
}

size_t gait_saved_scenery_size(const gait_world *world) {
    return sizeof(gait_saved) + gait_saved_bodies_size(world) + gait_saved_guests_size(&world->scene);
}

/* Returns the bytes that it has used. */
static size_t save(const gait_world *world, bool has_actors, void *memory) {
    const gait_scene *scene = &world->scene;
    gait_saved *saved = memory;
    *saved = (gait_saved){
        world,         scene->level,        block_size(world),       world->tick, gait_saved_guests_size(scene),
        scene->layout, scene->guests_added, scene->traits.has_motion};
    uint8_t *part = (uint8_t *)saved->parts;
    if (has_actors) {
        gait_save_roster(&world->characters, (void *)part);
        part += ((const gait_saved_roster *)part)->size;
        part += world->props.kinds ? gait_save_props(world, part) : 0;
    }
    if (world->def.level->bodies.count > 0) {
        gait_save_bodies(world, part);
    }
    part += gait_saved_bodies_size(world);
    if (saved->guests_size > 0) {
        gait_save_guests(scene, world->tick, part);
    }
    return (size_t)(part - (uint8_t *)memory) + saved->guests_size;
}

size_t gait_world_save(const gait_world *world, void *memory) {
    return world && memory ? save(world, true, memory) : 0;
}

void gait_save_scenery(const gait_world *world, void *memory) {
    save(world, false, memory);
}

/* The instances have not gone back with the actors, who may now lead to one that is gone, or overlap a newer one. */
static void meet_present_scene(gait_world *world, const gait_saved *saved) {
    gait_scene *scene = &world->scene;
    gait_scene_seek(scene, world->tick);
    for (uint32_t i = 0; i < scene->guests.count; i++) {
        if (scene->guests.items[i].emptied_at > saved->layout) {
            gait_forget_owner(world, (gait_owner)(scene->level->solids.count + i + 1));
        }
    }
    for (uint32_t i = 0; scene->guests_added > saved->guests_added && i < world->characters.count; i++) {
        gait_character *character = gait_character_at(world, i);
        character->state->unsettled |=
            !gait_is_vacated(character) && !gait_fits(&character->collider, character->state->position);
    }
    scene->traits.has_motion = saved->had_motion || scene->movers.count > 0 || scene->traits.has_belts;
}

static bool restore(gait_world *world, bool has_actors, const gait_saved *saved, gait_error *error) {
    const uint8_t *part = (const uint8_t *)saved->parts, *props = NULL;
    const gait_saved_roster *characters = (const void *)part;
    if (has_actors) {
        if (!gait_can_restore_roster(&world->characters, characters)) {
            return gait_fail(error, "this state has characters that were removed, and that a spawn has replaced");
        }
        part += characters->size;
        props = world->props.kinds ? part : NULL;
        part += props ? gait_size_of_saved_props(props) : 0;
    }
    const bool has_bodies = world->def.level->bodies.count > 0, has_new_layout = saved->layout != world->scene.layout;
    if (has_bodies && !gait_can_restore_bodies(world, part)) {
        return gait_fail(error, "this state was saved before the world's bodies were given their physics");
    }
    if ((saved->guests_size > 0 || has_new_layout) &&
        !gait_restore_guests(&world->scene, saved->tick, part + gait_saved_bodies_size(world), saved->guests_size)) {
        return gait_fail_memory(error);
    }
    world->tick = saved->tick;
    world->is_published = false;
    if (has_bodies) {
        gait_restore_bodies(world, part);
    }
    if (has_actors) {
        gait_restore_roster(&world->characters, characters);
    }
    if (props && !gait_restore_props(world, props)) {
        return gait_fail_memory(error);
    }
    if (has_new_layout) {
        gait_world_open(world);
        meet_present_scene(world, saved);
    }
    return true;
}

static bool restore_for_host(gait_world *world, const gait_saved *saved, bool is_of_twin, gait_error *error) {
    if (!gait_check_between_ticks(world, error)) {
        return false;
    }
    if (!saved || (is_of_twin ? saved->level != world->scene.level || saved->block_size != block_size(world)
                              : saved->world != world)) {
        return gait_fail(error, "this state was saved from another world");
    }
    if (world->server || world->is_stage) {
        return gait_fail(error, "a world that has a server or a connection cannot be restored");
    }
    if (!restore(world, true, saved, error)) {
        return false;
    }
    world->newest_tick = is_of_twin ? INT64_MAX : world->tick;
    return true;
}

bool gait_world_restore(gait_world *world, const void *memory, gait_error *error) {
    return restore_for_host(world, memory, false, error);
}

bool gait_world_restore_twin(gait_world *world, const void *memory, gait_error *error) {
    return restore_for_host(world, memory, true, error);
}

bool gait_restore_scenery(gait_world *world, const void *memory, gait_error *error) {
    return restore(world, false, memory, error);
}

uint64_t gait_world_hash(const gait_world *world) {
    return world ? gait_hash_roster(&world->characters, (uint64_t)world->tick) + world->props.hash : 0;
}

typedef struct event_marks {
    uint32_t before, after;
} event_marks;

/* The log holds the tick's events twice over. Compares the two runs, and keeps the first. */
static bool compare_events(gait_event_log *log, event_marks marks, gait_difference *difference) {
    const uint32_t counts[2] = {marks.after - marks.before, log->records.count - marks.after};
    uint32_t same = 0;
    while (same < counts[0] && same < counts[1] &&
           gait_same_event(gait_event_at(log, marks.before + same), gait_event_at(log, marks.after + same))) {
        same++;
    }
    *difference = (gait_difference){"events", {"none", "none"}};
    for (int run = 0; run < 2; run++) {
        if (same < counts[run]) {
            const char *name = gait_event_at(log, (run ? marks.after : marks.before) + same).name;
            strncpy(difference->values[run], name, sizeof difference->values[run] - 1);
        }
    }
    gait_keep_first_events(log, marks.after);
    return same == counts[0] && same == counts[1];
}

static bool compare_bodies(const gait_world *world, const gait_transform *first, gait_error *error) {
    for (uint32_t i = 0; i < world->def.level->bodies.count; i++) {
        const gait_vec3 was = first[i].position, is = gait_body_state(world, i).transform.position;
        if (!v3_is_zero(v3_sub(was, is))) {
            const char *name = gait_solid_of(&world->scene, world->def.level->bodies.items[i].owner)->name;
            return gait_fail(error, "rollback mismatch on tick %" PRId64 ": body '%s' ended %g cm away on replay",
                             world->tick, name ? name : "", v3_distance(was, is));
        }
    }
    return true;
}

static bool replay(gait_world *world, const gait_saved *before, const uint8_t *first_blocks, event_marks *marks,
                   gait_error *error) {
    restore(world, true, before, error);
    for (uint32_t i = 0; i < world->characters.count; i++) {
        gait_character *character = gait_character_at(world, i);
        marks[i].after = character->actor.events.records.count;
        character->collider.still.is_complete = character->collider.posed.is_complete = false;
    }
    bool ok = gait_world_step(world, error);
    for (uint32_t i = 0; i < world->characters.count; i++) {
        gait_character *character = gait_character_at(world, i);
        gait_difference difference;
        bool same_events = compare_events(&character->actor.events, marks[i], &difference);
        const uint8_t *block = first_blocks + i * block_size(world);
        if (ok &&
            (gait_table_difference(&character->library->state, block, character->state, &difference) || !same_events)) {
            ok = gait_fail(error,
                           "rollback mismatch on tick %" PRId64 ": '%s' of %s in mode '%s' was %s, but %s on replay",
                           world->tick, difference.field, character->actor.name, gait_mode_of(character)->name,
                           difference.values[0], difference.values[1]);
        }
    }
    return ok;
}

static bool replay_with_props(gait_world *world, const gait_saved *before, const uint8_t *first_blocks,
                              event_marks *marks, uint32_t first_event, gait_error *error) {
    gait_event_log *events = &world->props.events;
    const event_marks own = {first_event, events->records.count};
    void *first = gait_resize(&world->allocator, NULL, gait_saved_props_size(world));
    if (!first) {
        return gait_fail_memory(error);
    }
    gait_save_props(world, first);
    gait_difference difference;
    bool ok = replay(world, before, first_blocks, marks, error) && gait_compare_with_saved_props(world, first, error);
    if (!compare_events(events, own, &difference) && ok) {
        ok = gait_fail(error, "rollback mismatch on tick %" PRId64 ": a prop's event was %s, but %s on replay",
                       world->tick, difference.values[0], difference.values[1]);
    }
    gait_free(&world->allocator, first);
    return ok;
}

bool gait_world_step_checked(gait_world *world, gait_error *error) {
    if (!gait_check_between_ticks(world, error)) {
        return false;
    }
    const size_t size = gait_world_saved_size(world);
    uint8_t *room = gait_resize(&world->allocator, NULL, 2 * size + world->characters.count * sizeof(event_marks));
    if (!room) {
        return gait_fail_memory(error);
    }
    gait_saved *before = (void *)room;
    uint8_t *first_blocks = room + size;
    event_marks *marks = (void *)(room + 2 * size);
    for (uint32_t i = 0; i < world->characters.count; i++) {
        marks[i].before = gait_character_at(world, i)->actor.events.records.count;
    }
    const uint32_t first_prop_event = world->props.events.records.count;
    gait_world_save(world, before);
    bool ok = gait_world_step(world, error);
    for (uint32_t i = 0; i < world->characters.count; i++) {
        memcpy(first_blocks + i * block_size(world), gait_character_at(world, i)->state, block_size(world));
    }
    gait_transform *first_poses =
        (void *)(first_blocks + world->characters.count * block_size(world)); /* in the bodies' share of the room */
    for (uint32_t i = 0; i < world->def.level->bodies.count; i++) {
        first_poses[i] = gait_body_state(world, i).transform;
    }
    ok = ok &&
         (world->props.kinds ? replay_with_props(world, before, first_blocks, marks, first_prop_event, error)
                             : replay(world, before, first_blocks, marks, error)) &&
         compare_bodies(world, first_poses, error);
    gait_free(&world->allocator, room);
    return ok;
}
