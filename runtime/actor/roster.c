#include "actor/roster.h"

#include "core/slots.h"

enum { RESERVED_EVENTS = 8, RESERVED_EVENT_BYTES = 512 };

void gait_roster_init(gait_roster *roster, const gait_actor_kind *kind, const gait_actor_home *home) {
    *roster = (gait_roster){.kind = *kind,
                            .home = home,
                            .tick_offset = gait_table_find(kind->table, "tick")->offset,
                            .random_offset = gait_table_find(kind->table, "random")->offset,
                            .count_offset = gait_table_find(kind->table, "timer_count")->offset,
                            .gone_offset = gait_table_find(kind->table, "is_gone")->offset};
}

static void free_retired(gait_roster *roster) {
    for (; roster->retired_count > 0; roster->retired_count--) {
        gait_free_actor(roster->items[roster->count + roster->retired_count - 1]);
    }
}

void gait_roster_free(gait_roster *roster) {
    roster->retired_count += roster->count;
    roster->count = 0;
    free_retired(roster);
    gait_free(roster->home->allocator, (void *)roster->items);
    gait_free(roster->home->allocator, roster->has_events.items);
}

int32_t gait_first_vacant_id(gait_roster *roster) {
    for (; roster->occupied_below < roster->count; roster->occupied_below++) {
        if (*roster->items[roster->occupied_below]->is_gone) {
            return (int32_t)roster->occupied_below + 1;
        }
    }
    return 0;
}

static bool make_room(gait_roster *roster, gait_actor *actor) {
    const gait_allocator *allocator = actor->allocator;
    return actor->name && GAIT_RESERVE(allocator, *roster, roster->count + 1) &&
           GAIT_RESERVE(allocator, roster->has_events, roster->count + 1) &&
           GAIT_RESERVE(allocator, actor->events.records, RESERVED_EVENTS) &&
           GAIT_RESERVE(allocator, actor->events.bytes, RESERVED_EVENT_BYTES);
}

bool gait_enroll(gait_roster *roster, gait_actor *actor, void *block, const char *name, int32_t vacant_id, int64_t tick,
                 gait_error *error) {
    const gait_actor_home *home = roster->home;
    uint8_t *bytes = block;
    *actor = (gait_actor){.name = gait_copy_text(home->allocator, name ? name : ""),
                          .serial = ++roster->spawn_count,
                          .home = home,
                          .roster = roster,
                          .allocator = home->allocator,
                          .kind = &roster->kind,
                          .block = bytes,
                          .tick = (void *)(bytes + roster->tick_offset),
                          .random = (void *)(bytes + roster->random_offset),
                          .timer_count = (void *)(bytes + roster->count_offset),
                          .is_gone = (void *)(bytes + roster->gone_offset),
                          .tick_rate = home->tick_rate,
                          .fault = home->fault,
                          .observer = home->observer.around ? &home->observer : NULL,
                          .id = vacant_id ? vacant_id : (int32_t)roster->count + 1};
    actor->address = actor->public_id = actor->id;
    free_retired(roster);
    if (!make_room(roster, actor)) {
        gait_free_actor(actor);
        return gait_fail_memory(error);
    }
    if (vacant_id) {
        gait_free_actor(roster->items[vacant_id - 1]);
        roster->last_replacement = actor->serial;
    } else {
        roster->count++;
    }
    roster->items[actor->id - 1] = actor;
    roster->has_events.items[actor->id - 1] = true; /* perhaps */
    gait_store_block(roster->kind.table, block, roster->kind.table->defaults.items);
    *actor->tick = tick;
    *actor->random = gait_first_random(home, actor->id);
    return true;
}

void gait_drop_last_actor(gait_roster *roster) {
    gait_free_actor(roster->items[--roster->count]);
}

void gait_vacate(gait_actor *actor, int64_t tick) {
    gait_roster *roster = actor->roster;
    gait_load_block(roster->kind.table, actor->block, roster->kind.table->defaults.items);
    *actor->tick = tick;
    *actor->is_gone = true;
    gait_keep_first_events(&actor->events, 0);
    roster->occupied_below =
        (uint32_t)actor->id <= roster->occupied_below ? (uint32_t)actor->id - 1 : roster->occupied_below;
}

void gait_clear_references(const gait_table *table, uint8_t *block, int32_t owner) {
    for (gait_field_walk walk = {.table = table, .block = block}; gait_next_used_field(&walk);) {
        const gait_field *field = walk.field;
        const size_t size = gait_type_size(field->type);
        for (size_t at = field->offset; at < walk.end; at += size) {
            void *value = block + at;
            if ((field->type == GAIT_CHARACTER && *(const int32_t *)value == -owner) ||
                (field->type == GAIT_ACTOR && *(const gait_actor_id *)value == -owner) ||
                (field->type == GAIT_ANCHOR && ((const gait_anchor *)value)->owner == owner)) {
                memset(value, 0, size);
            }
        }
    }
}

gait_actor *gait_find_actor(const gait_roster *roster, uint32_t number, uint32_t generation) {
    gait_actor *actor = number > 0 && number <= roster->count ? roster->items[number - 1] : NULL;
    return actor && (uint32_t)actor->serial == generation && !*actor->is_gone ? actor : NULL;
}

void gait_finish_actor(gait_actor *actor) {
    gait_tell_events(actor);
    if (actor->events.records.count > 0) {
        actor->roster->has_events.items[actor->id - 1] = true;
    }
    if (actor->kind->finish) {
        actor->kind->finish(actor);
    }
}

void gait_offer_events(gait_actor *actor) {
    actor->events.heard = actor->events.records.count;
    actor->roster->has_events.items[actor->id - 1] |= actor->events.records.count > 0;
}

/* Saving ------------------------------------------------------------------------------------------------------------*/

static size_t words_for(size_t bytes) {
    return (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

void gait_save_roster(const gait_roster *roster, gait_saved_roster *saved) {
    uint64_t *next = saved->blocks;
    for (uint32_t i = 0; i < roster->count; i++) {
        next[0] = gait_pack_block_into(roster->kind.table, next + 1, roster->items[i]->block);
        next += 1 + words_for(next[0]);
    }
    saved->size = (size_t)((uint8_t *)next - (uint8_t *)saved);
    saved->count = roster->count;
    saved->spawn_count = roster->spawn_count;
    saved->last_serial = roster->count ? roster->items[roster->count - 1]->serial : 0;
}

bool gait_can_restore_roster(const gait_roster *roster, const gait_saved_roster *saved) {
    bool can = saved->count <= roster->count + roster->retired_count &&
               (saved->count == 0 || roster->items[saved->count - 1]->serial == saved->last_serial);
    for (uint32_t i = 0; can && roster->last_replacement > saved->spawn_count && i < saved->count; i++) {
        can = roster->items[i]->serial <= saved->spawn_count;
    }
    return can;
}

void gait_restore_roster(gait_roster *roster, const gait_saved_roster *saved) {
    const gait_table *table = roster->kind.table;
    roster->retired_count += roster->count - saved->count;
    roster->count = saved->count;
    roster->occupied_below = 0;
    const uint64_t *next = saved->blocks;
    for (uint32_t i = 0; i < saved->count; i++, next += 1 + words_for(next[0])) {
        gait_unpack_block(table, roster->items[i]->block, &(gait_packed){(uint8_t *)(next + 1), (uint32_t)next[0], 0});
        gait_refresh_actor(roster->items[i]);
    }
}

uint64_t gait_hash_roster(const gait_roster *roster, uint64_t seed) {
    for (uint32_t i = 0; i < roster->count; i++) {
        seed = gait_table_hash(roster->kind.table, roster->items[i]->block, seed);
    }
    return seed;
}
