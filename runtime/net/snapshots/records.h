/* What is replicated of a body or a character, as whole numbers, and its coding. A field table says which fields there
 * are and how finely each is kept. */
#pragma once

#include "movement/character.h"
#include "net/bits.h"
#include "states/tags.h"
#include "world/physics.h"

enum {
    GAIT_LARGEST_SNAPSHOT_PACKET = 1199,
    GAIT_CHUNK_BODIES = 48, /* as many as fit in a packet at worst */
    GAIT_BASELINES = 32,
    GAIT_BODY_VALUES = 8,
    GAIT_CHARACTER_VALUES = 9 + GAIT_MAX_TAG_NODES,
    GAIT_MOST_CHUNK_VALUES = GAIT_CHUNK_BODIES * GAIT_BODY_VALUES,
    GAIT_ROOM_FOR_ITEMS = 5 * GAIT_MOST_CHUNK_VALUES, /* bytes; enough for any values at all */
    GAIT_MOST_REPLICATED_CHARACTERS = 1024,
};

/* Both kinds begin with the same two fields. */
typedef struct gait_body_replica {
    bool is_asleep;
    gait_vec3 position;
    gait_quat rotation;
} gait_body_replica;

typedef struct gait_character_replica {
    bool is_asleep;
    gait_vec3 position;
    double yaw;
    int32_t mode;
    uint32_t flags;
    int32_t montage; /* its index + 1, or 0 */
    double frame;
    uint32_t tags[GAIT_MAX_TAG_NODES]; /* the hashes of its tags and their parents; 0 ends them */
} gait_character_replica;

enum { GAIT_REPLICA_PRESENT = 1, GAIT_REPLICA_GROUNDED = 2, GAIT_REPLICA_CROUCHED = 4 };

typedef struct gait_replicated_field {
    gait_field field;
    double steps; /* to the unit; 0 for a whole number, which is sent as it is and never extrapolated */
} gait_replicated_field;

typedef struct gait_layout {
    const gait_replicated_field *fields;
    uint32_t field_count, value_count;
} gait_layout;

extern const gait_layout gait_body_layout, gait_character_layout;

gait_body_replica gait_replica_of_body(gait_rigid_state state);
gait_character_replica gait_replica_of_character(const gait_character *character);
void gait_quantize(const gait_layout *layout, const void *replica, int32_t *values);
void gait_dequantize(const gait_layout *layout, const int32_t *values, void *replica);

/* A chunk is the unit that is sent, acknowledged and lost: a character, or up to 48 bodies of one assembly. Bodies'
 * chunks come first, then a chunk for each character. */
typedef struct gait_chunk {
    const gait_layout *layout;
    uint32_t group; /* its assembly, or the count of assemblies plus its character's index */
    uint32_t first_body, item_count;
} gait_chunk;

uint32_t gait_body_chunk_count(const gait_level *level);
gait_chunk gait_chunk_at(const gait_level *level, uint32_t index);

static inline size_t gait_chunk_values(gait_chunk chunk) {
    return (size_t)chunk.item_count * chunk.layout->value_count;
}

static inline uint64_t gait_all_items(gait_chunk chunk) {
    return (UINT64_C(1) << chunk.item_count) - 1;
}

/* What precedes a chunk's items. It is coded against the heading before it in the packet, or against this first one. */
typedef struct gait_chunk_heading {
    int64_t index;
    uint64_t age; /* ticks back to its baseline; 0 for a full one */
    uint32_t tier;
    bool is_kept; /* as a baseline for later ones */
} gait_chunk_heading;

#define GAIT_FIRST_HEADING ((gait_chunk_heading){.index = -1})

void gait_put_heading(gait_bits *bits, gait_chunk_heading heading, gait_chunk_heading previous);
gait_chunk_heading gait_get_heading(gait_bits *bits, gait_chunk_heading previous);

/* A chunk as it was at one tick. Both ends keep the same ones, to code others against. */
typedef struct gait_record {
    int64_t tick; /* -1 for none */
    int32_t *values;
    int32_t *trend; /* each value's change since this record's own baseline, `span` ticks earlier */
    int64_t span;   /* 0 when there is no trend */
} gait_record;

/* Writes the items whose bit is set in `included`. Without a baseline, each is coded against the one before it.
 * It overruns unless GAIT_ROOM_FOR_ITEMS is free. */
void gait_put_items(gait_bits *bits, gait_chunk chunk, const int32_t *values, uint64_t included,
                    const gait_record *baseline, int64_t tick);
/* Fills in the items that were written, and returns which. */
uint64_t gait_get_items(gait_bits *bits, gait_chunk chunk, int32_t *values, const gait_record *baseline, int64_t tick);
/* `baseline` may be NULL, or `record` itself. */
void gait_store_record(gait_record *record, gait_chunk chunk, const int32_t *values, int64_t tick,
                       const gait_record *baseline);
/* The same, for a record whose other items are right as they are, with a trend of 0. */
void gait_update_record(gait_record *record, gait_chunk chunk, const int32_t *values, uint64_t items, int64_t tick,
                        const gait_record *baseline);
