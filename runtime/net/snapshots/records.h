/* What is replicated of a body or a character, as whole numbers. A field table says which fields there are and how
 * finely each is kept. */
#pragma once

#include "gait/connection.h"
#include "logic/tags.h"
#include "movement/character.h"
#include "world/physics.h"

enum {
    GAIT_LARGEST_SNAPSHOT_PACKET = 1199,
    GAIT_CHUNK_BODIES = 48, /* as many as fit in a packet at worst */
    GAIT_BASELINES = 32,
    GAIT_BODY_VALUES = 8,
    GAIT_CHARACTER_VALUES = 18 + GAIT_REPLICATED_TAGS,
    GAIT_MOST_CHUNK_VALUES = GAIT_CHUNK_BODIES * GAIT_BODY_VALUES,
};

/* Both kinds begin with the same two fields. */
typedef struct gait_body_replica {
    bool is_asleep;
    gait_vec3 position;
    gait_quat rotation;
} gait_body_replica;

typedef struct gait_character_replica {
    bool is_asleep;
    gait_vec3 position; /* in its carrier's coordinates, if it has one */
    double yaw;
    uint32_t identity; /* see below */
    int32_t carrier;   /* a mover, or 0 */
    int32_t mode;
    uint32_t flags;
    int32_t montage; /* its index + 1, or 0 */
    double frame;
    uint32_t tags[GAIT_REPLICATED_TAGS]; /* the hashes of its tags and their parents; 0 ends them */
    /* The rest is zero, and takes no bits, without GAIT_REPLICA_POSED */
    gait_quat tilt;             /* zeros while Z is its up */
    double radius, half_height; /* zeros for the capsule of the library's default parameters */
    double pitch;               /* degrees by which the head of one that lies is raised */
} gait_character_replica;

/* From the lowest bit: its number, the end of its generation less that, and the end of its count of teleports. Those
 * two are usually 0, and a small number takes few bits. */
enum { GAIT_NUMBER_BITS = 16, GAIT_GENERATION_BITS = 12 };

static inline uint32_t gait_identity_of(const gait_character *character) {
    const uint32_t generation =
        (uint32_t)(character->actor.serial - (uint64_t)character->actor.id) & ((1U << GAIT_GENERATION_BITS) - 1);
    return (uint32_t)character->actor.id | generation << GAIT_NUMBER_BITS |
           character->teleport_count << (GAIT_NUMBER_BITS + GAIT_GENERATION_BITS);
}

static inline uint32_t gait_number_in(uint32_t identity) {
    return identity & ((1U << GAIT_NUMBER_BITS) - 1);
}

static inline uint32_t gait_generation_in(uint32_t identity) {
    return ((identity >> GAIT_NUMBER_BITS) + gait_number_in(identity)) & ((1U << GAIT_GENERATION_BITS) - 1);
}

enum {
    GAIT_REPLICA_PRESENT = 1,
    GAIT_REPLICA_GROUNDED = 2,
    GAIT_REPLICA_CROUCHED = 4,
    GAIT_REPLICA_POSED = 8,
    GAIT_REPLICA_LYING = 16,
};

typedef struct gait_replicated_field {
    gait_field field;
    double steps; /* to the unit; 0 for a whole number, which is sent as it is and never extrapolated */
} gait_replicated_field;

typedef struct gait_layout {
    const gait_replicated_field *fields;
    uint32_t field_count, value_count;
    bool is_body; /* the address cannot tell: each library has its own copy of the layouts */
} gait_layout;

extern const gait_layout gait_body_layout, gait_character_layout;

gait_body_replica gait_replica_of_body(gait_rigid_state state);
static inline bool gait_can_carry_replica(const gait_scene *scene, gait_owner owner) {
    const gait_solid *solid = owner <= gait_highest_solid(scene) ? gait_solid_of(scene, owner) : NULL;
    return solid && solid->chunk && solid->moves;
}

/* In the world's coordinates. */
gait_character_replica gait_replica_of_character(const gait_character *character);
void gait_quantize(const gait_layout *layout, const void *replica, int32_t *values);
void gait_dequantize(const gait_layout *layout, const int32_t *values, void *replica);

/* A chunk is the unit that is sent, acknowledged and lost: a character, or up to 48 bodies of one assembly. Bodies'
 * chunks come first, then a chunk for each character. In a packet those are numbered by their places; see sender.h. */
typedef struct gait_item_chunk {
    const gait_layout *layout;
    uint32_t group; /* its assembly, or the count of assemblies plus its character's index */
    uint32_t first_body, item_count;
} gait_item_chunk;

uint32_t gait_body_chunk_count(const gait_level *level);
gait_item_chunk gait_chunk_at(const gait_level *level, uint32_t index);

static inline size_t gait_chunk_values(gait_item_chunk chunk) {
    return (size_t)chunk.item_count * chunk.layout->value_count;
}

static inline uint64_t gait_all_items(gait_item_chunk chunk) {
    return (UINT64_C(1) << chunk.item_count) - 1;
}

/* How far each of an item's first eight values has moved, clamped to 16 bits. */
typedef int16_t gait_trend __attribute__((vector_size(16), aligned(4), may_alias));

/* What precedes a chunk's items. */
typedef struct gait_chunk_heading {
    int64_t index;
    uint64_t age; /* ticks back to its baseline; 0 for a full one */
    uint32_t tier;
    bool is_kept; /* as a baseline for later ones */
} gait_chunk_heading;

/* How far the last few bodies have missed their predictions, by lane; see misses.h. */
typedef uint16_t gait_recent_misses __attribute__((vector_size(16), aligned(4)));

/* What a packet has held so far, which its next chunk is coded against. None of it outlasts the packet. */
typedef struct gait_packet_context {
    gait_chunk_heading heading;
    uint32_t group; /* whose misses those are; UINT32_MAX for none */
    gait_recent_misses recent;
} gait_packet_context;

#define GAIT_FRESH_CONTEXT ((gait_packet_context){.heading.index = -1, .group = UINT32_MAX})
