/* A world: characters in a level, and the order of a tick. */
#pragma once

#include "movement/character.h"

enum { GAIT_MAX_CHARACTERS = 65535, GAIT_MAX_TICK_RATE = 1000 };

/* The level and the library must outlive the world. */
typedef struct gait_world_def {
    const gait_allocator *allocator;
    const gait_level *level;
    const gait_library *library;
    int32_t tick_rate;
    uint64_t seed;
    const char *body_channel; /* another name for the rigid bodies' collision channel, or NULL */
    uint32_t switched_off;    /* GAIT_WITHOUT_... */
} gait_world_def;

typedef struct gait_spawn_def {
    gait_vec3 position, velocity;
    double yaw;
    int32_t mode;       /* walking, the default, becomes falling where there is no floor */
    int32_t tree;       /* its index + 1, or 0 */
    const void *params; /* a block laid out by the library's table, or NULL for the defaults */
    const char *name;
    int32_t vacant_id; /* of a vacated character, which this one replaces; or 0 */
} gait_spawn_def;

struct gait_world {
    gait_allocator allocator;
    gait_world_def def;
    gait_scene scene;
    struct gait_physics *physics; /* or NULL */
    int64_t tick;
    GAIT_ARRAY(gait_character *) characters;
    uint32_t retired_count; /* characters past the count that a restore removed, and another may bring back */
    uint64_t spawn_count;
    bool is_published;     /* the crowd and the published states are up to date */
    bool publishes_states; /* only scripts read those, and copying them is dear */
    bool has_mail;
    gait_fault fault;
    /* Set by a server or a client that replicates: where `viewer`'s player sees another character. */
    gait_vec3 (*seen_position)(void *context, const gait_character *viewer, int32_t other_id);
    void *seen_context;
};

gait_world *gait_world_create(const gait_world_def *def, gait_error *error);
void gait_world_destroy(gait_world *world);
gait_character *gait_world_spawn(gait_world *world, const gait_spawn_def *def, gait_error *error);
/* For a server whose client has gone: nothing meets, finds or refers to the character any more. It must not tick. */
void gait_world_vacate(gait_character *character);
bool gait_is_vacated(const gait_character *character);

/* Runs one tick with each character's `next_input`. After a script's error the tick still completes. */
bool gait_world_step(gait_world *world, gait_error *error);

/* The parts of a step, for a server: its characters run any number of ticks in one of its own, as their moves come. */
void gait_world_begin_tick(gait_world *world);
void gait_world_tick_one(gait_character *character);
bool gait_world_end_tick(gait_world *world, gait_error *error);

/* Puts the movers where this character's tick has them. */
void gait_world_focus(gait_character *character);
/* Brackets what a host does to a character between ticks. Closing delivers the events that this caused. */
void gait_world_open(gait_world *world);
bool gait_world_close(gait_world *world, gait_character *character, gait_error *error);

/* Queues an event for another character, which gets it once all have ticked. */
void gait_world_post(gait_character *sender, int32_t receiver, const char *tag, gait_bytes payload);

/* Shows every character to the others as it is now. */
void gait_world_publish(gait_world *world);
/* Only their capsules. */
void gait_world_place_bodies(gait_world *world);
