/* A world's numbered actors, which are its characters: their ids, and saving, restoring and hashing them. One that is
 * removed keeps its place, *vacated*, until another takes it; so a restore can bring it back. */
#pragma once

#include "actor/actor.h"

typedef struct gait_roster {
    gait_actor **items; /* by id - 1 */
    uint32_t count, capacity;
    GAIT_ARRAY(bool) has_events; /* likewise; spares a host a visit to every actor. */
    uint32_t retired_count;      /* actors past the count that a restore removed, and another may bring back */
    uint32_t occupied_below;     /* no actor with a lower index is vacated */
    uint64_t spawn_count;
    uint64_t last_replacement; /* the serial of the last actor to take a vacated one's place */
    gait_actor_kind kind;
    const gait_actor_home *home;
    uint32_t tick_offset, random_offset, count_offset, gone_offset; /* in a block */
} gait_roster;

void gait_roster_init(gait_roster *roster, const gait_actor_kind *kind, const gait_actor_home *home);
void gait_roster_free(gait_roster *roster);

/* The lowest id that is vacated, or 0. */
int32_t gait_first_vacant_id(gait_roster *roster);
/* Gives a new actor the id `vacant_id`, or for 0 the next, and fills its `block`, which must be zeros, with the
 * defaults. The roster takes it over, also on failure. */
bool gait_enroll(gait_roster *roster, gait_actor *actor, void *block, const char *name, int32_t vacant_id, int64_t tick,
                 gait_error *error);
/* Takes back the enrolling of one that has the highest id. */
void gait_drop_last_actor(gait_roster *roster);
/* Resets its block and drops its events. */
void gait_vacate(gait_actor *actor, int64_t tick);
/* Unsets the anchors and the characters in a block that lead to this owner, which a later one might otherwise inherit.
 */
void gait_clear_references(const gait_table *table, uint8_t *block, int32_t owner);

/* NULL for a stale id. */
gait_actor *gait_find_actor(const gait_roster *roster, uint32_t number, uint32_t generation);
/* Ends any run of changes to an actor. */
void gait_finish_actor(gait_actor *actor);
/* Call after adding events to its log that are for the host alone, and not for its own definitions. */
void gait_offer_events(gait_actor *actor);

typedef struct gait_saved_roster {
    size_t size; /* bytes, with the blocks */
    uint32_t count;
    uint64_t last_serial, spawn_count;
    uint64_t blocks[]; /* each packed, after its size in bytes */
} gait_saved_roster;

static inline size_t gait_most_saved_roster_size(const gait_roster *roster) {
    return sizeof(gait_saved_roster) + roster->count * (sizeof(uint64_t) + roster->kind.table->defaults.count);
}

void gait_save_roster(const gait_roster *roster, gait_saved_roster *saved);
/* False if one of its actors was removed, and a spawn has replaced it. */
bool gait_can_restore_roster(const gait_roster *roster, const gait_saved_roster *saved);
void gait_restore_roster(gait_roster *roster, const gait_saved_roster *saved);
uint64_t gait_hash_roster(const gait_roster *roster, uint64_t seed);
