/* The traces around climbing, for any script. Each keeps the rays that it cast, and says why it refused. */
#pragma once

#include "movement/character.h"

enum { GAIT_MOST_RECORDED_RAYS = 32 };

/* For a designer to look at. It is not state: nothing in the simulation may read an old one. */
typedef struct gait_trace_record {
    int64_t tick;
    bool has_run;
    const char *refusal; /* NULL when it passed */
    gait_hit hits[2];    /* gait_trace_kind says what they are */
    gait_cast casts[GAIT_MOST_RECORDED_RAYS];
    uint32_t cast_count;
} gait_trace_record;

/* A trace at work. */
typedef struct gait_probe {
    gait_character *character;
    const gait_params *params;
    gait_trace_record *record;
    gait_vec3 ahead; /* horizontal, unit */
} gait_probe;

/* Each returns why it refuses, or NULL. */
typedef const char *gait_trace_body(gait_probe *probe);

gait_trace_body gait_trace_wall;
gait_trace_body gait_trace_ledge, gait_trace_reached_ledge;
gait_trace_body gait_trace_climb_down;
gait_trace_body gait_trace_vault;
gait_trace_body gait_trace_hop_up, gait_trace_hop_down;
gait_trace_body gait_trace_reached_floor;

/* Runs a trace along `direction`, or with a zero one along the character's facing. NULL without memory. */
const gait_trace_record *gait_run_trace(gait_character *character, gait_trace_kind kind, gait_trace_body *body,
                                        gait_vec3 direction);

typedef struct gait_hold {
    gait_hit hit;
    bool is_found;
} gait_hold;

/* Places on the wall ahead for the left and right hand, then foot, never above its lip. */
void gait_find_holds(gait_character *character, gait_hold holds[4]);

/* For the traces' own files. */
bool gait_probe_ray(gait_probe *probe, gait_vec3 from, gait_vec3 delta, gait_hit *hit);
bool gait_probe_sweep(gait_probe *probe, gait_vec3 from, gait_vec3 delta, gait_hit *hit);
/* Eye(o): a ray ahead from eye height plus `offset`. */
bool gait_probe_eye(gait_probe *probe, double offset, gait_hit *hit);
gait_vec3 gait_climbing_direction(const gait_character *character);
bool gait_is_wall(const gait_params *params, gait_vec3 normal);
/* Why the surface cannot be climbed, or NULL. */
const char *gait_why_unclimbable(const gait_character *character, const gait_hit *hit);
/* Finds where the capsule would rest on a spot, if it is walkable and has room. */
bool gait_probe_standing(gait_probe *probe, const gait_hit *spot, gait_vec3 *feet);
/* Raises `wall`, a hit of the ray `from` + `delta`, to where that wall ends below the height `above`. */
void gait_find_lip(const gait_character *character, gait_vec3 from, gait_vec3 delta, double above, gait_hit *wall);
