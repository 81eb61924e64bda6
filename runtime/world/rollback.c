#include "world/rollback.h"

#include <inttypes.h>
#include <string.h>

#include "core/slots.h"
#include "gait/base.h"
#include "world/assemblies.h"

typedef struct gait_saved {
    const gait_world *world;
    int64_t tick;
    uint32_t character_count;
    uint64_t last_serial, spawn_count;
    uint64_t blocks[]; /* each character's state, and then the rigid bodies' */
} gait_saved;

static size_t block_size(const gait_world *world) {
    return world->def.library->state.defaults.count;
}

size_t gait_world_saved_size(const gait_world *world) {
    return sizeof(gait_saved) + world->characters.count * block_size(world) + gait_saved_bodies_size(world);
}

void gait_world_save(const gait_world *world, void *memory) {
    gait_saved *saved = memory;
    const uint32_t count = world->characters.count;
    saved->world = world;
    saved->spawn_count = world->spawn_count;
    saved->tick = world->tick;
    saved->character_count = count;
    saved->last_serial = count ? world->characters.items[count - 1]->serial : 0;
    for (uint32_t i = 0; i < count; i++) {
        gait_store_block(&world->def.library->state, (uint8_t *)saved->blocks + i * block_size(world),
                         world->characters.items[i]->state);
    }
    if (world->def.level->bodies.count > 0) {
        gait_save_bodies(world, (uint8_t *)saved->blocks + count * block_size(world));
    }
}

static bool has_replacements(const gait_world *world, const gait_saved *saved) {
    for (uint32_t i = 0; world->last_replacement > saved->spawn_count && i < saved->character_count; i++) {
        if (world->characters.items[i]->serial > saved->spawn_count) {
            return true;
        }
    }
    return false;
}

bool gait_world_restore(gait_world *world, const void *memory, gait_error *error) {
    const gait_saved *saved = memory;
    const uint32_t count = saved->character_count, known = world->characters.count + world->retired_count;
    if (saved->world != world) {
        return gait_fail(error, "this state was saved from another world");
    }
    if (count > known || (count > 0 && world->characters.items[count - 1]->serial != saved->last_serial) ||
        has_replacements(world, saved)) {
        return gait_fail(error, "this state has characters that were removed, and that a spawn has replaced");
    }
    const uint8_t *bodies =
        world->def.level->bodies.count ? (const uint8_t *)saved->blocks + count * block_size(world) : NULL;
    if (bodies && !gait_can_restore_bodies(world, bodies)) {
        return gait_fail(error, "this state was saved before the world's bodies were given their physics");
    }
    world->characters.count = count;
    world->retired_count = known - count;
    world->occupied_below = 0;
    world->tick = saved->tick;
    world->is_published = false;
    if (bodies) {
        gait_restore_bodies(world, bodies);
    }
    for (uint32_t i = 0; i < count; i++) {
        gait_character *character = world->characters.items[i];
        gait_load_block(&world->def.library->state, character->state,
                        (const uint8_t *)saved->blocks + i * block_size(world));
        gait_character_refresh(character);
    }
    return true;
}

uint64_t gait_world_hash(const gait_world *world) {
    uint64_t hash = (uint64_t)world->tick;
    for (uint32_t i = 0; i < world->characters.count; i++) {
        hash = gait_table_hash(&world->def.library->state, world->characters.items[i]->state, hash);
    }
    return hash;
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
    gait_world_restore(world, before, error);
    for (uint32_t i = 0; i < world->characters.count; i++) {
        gait_character *character = world->characters.items[i];
        marks[i].after = character->actor.events.records.count;
        character->collider.still.is_complete = false;
    }
    bool ok = gait_world_step(world, error);
    for (uint32_t i = 0; i < world->characters.count; i++) {
        gait_character *character = world->characters.items[i];
        gait_difference difference;
        bool same_events = compare_events(&character->actor.events, marks[i], &difference);
        const uint8_t *block = first_blocks + i * block_size(world);
        if (ok &&
            (gait_table_difference(&character->library->state, block, character->state, &difference) || !same_events)) {
            ok = gait_fail(error,
                           "rollback mismatch on tick %" PRId64 ": '%s' of %s in mode '%s' was %s, but %s on replay",
                           world->tick, difference.field, character->name, gait_mode_of(character)->name,
                           difference.values[0], difference.values[1]);
        }
    }
    return ok;
}

bool gait_world_step_checked(gait_world *world, gait_error *error) {
    const size_t size = gait_world_saved_size(world);
    uint8_t *room = gait_resize(&world->allocator, NULL, 2 * size + world->characters.count * sizeof(event_marks));
    if (!room) {
        return gait_fail_memory(error);
    }
    gait_saved *before = (void *)room;
    uint8_t *first_blocks = room + size;
    event_marks *marks = (void *)(room + 2 * size);
    for (uint32_t i = 0; i < world->characters.count; i++) {
        marks[i].before = world->characters.items[i]->actor.events.records.count;
    }
    gait_world_save(world, before);
    bool ok = gait_world_step(world, error);
    for (uint32_t i = 0; i < world->characters.count; i++) {
        memcpy(first_blocks + i * block_size(world), world->characters.items[i]->state, block_size(world));
    }
    gait_transform *first_poses =
        (void *)(first_blocks + world->characters.count * block_size(world)); /* in the bodies' share of the room */
    for (uint32_t i = 0; i < world->def.level->bodies.count; i++) {
        first_poses[i] = gait_body_state(world, i).transform;
    }
    ok = ok && replay(world, before, first_blocks, marks, error) && compare_bodies(world, first_poses, error);
    gait_free(&world->allocator, room);
    return ok;
}
