/* What an editor placed in a level: a class, a pose and keys. They take no part in the simulation. */
#pragma once

#include "gait/memory.h"
#include "gait/vectors.h"

typedef struct gait_entity_pose {
    bool has_place;
    gait_vec3 at;
    double yaw;
} gait_entity_pose;

/* Texts are offsets into the list's `text`. Classes and keys are in lower case. */
typedef struct gait_entity_key {
    uint32_t key, value;
} gait_entity_key;

typedef struct gait_entity {
    uint32_t class_name;
    uint32_t first_key, key_count; /* of a key that comes twice, the later counts */
    gait_entity_pose pose;
} gait_entity;

typedef struct gait_entities {
    GAIT_ARRAY(gait_entity) list;
    GAIT_ARRAY(gait_entity_key) keys;
    GAIT_ARRAY(char) text;
} gait_entities;

bool gait_level_add_entity(gait_level *level, const char *class_name, gait_entity_pose pose, gait_error *error);
/* To the entity that was added last. */
bool gait_level_add_entity_key(gait_level *level, const char *key, const char *value, gait_error *error);
