/* The traces around climbing, for any script. Each keeps the rays that it cast, and says why it refused. */
#pragma once

#include "movement/character.h"

typedef enum gait_trace_kind {
    GAIT_TRACE_WALL,
    GAIT_TRACE_LEDGE,
    GAIT_TRACE_REACHED_LEDGE,
    GAIT_TRACE_CLIMB_DOWN,
    GAIT_TRACE_VAULT,
    GAIT_TRACE_HOP,
    GAIT_TRACE_REACHED_FLOOR,
    GAIT_TRACE_KINDS,
} gait_trace_kind;

enum { GAIT_MOST_RECORDED_RAYS = 32 };

typedef struct gait_cast {
    gait_vec3 from, to; /* `to` is where it stopped */
    bool has_hit, is_capsule;
} gait_cast;

/* For a designer to look at. It is not state: nothing in the simulation may read an old one. */
typedef struct gait_trace_record {
    int64_t tick;
    bool has_run;
    const char *refusal; /* NULL when it passed */
    gait_hit hits[2];    /* what they are is said at each trace */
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

/* hits: the wall at eye height, and the same with `point` where the feet would be against it. */
gait_trace_body gait_trace_wall;
/* hits: the spot to stand on, and the lip with the wall's normal. */
gait_trace_body gait_trace_ledge, gait_trace_reached_ledge;
/* hits: the lip with the wall's normal, and the wall with `point` where the feet would hang. */
gait_trace_body gait_trace_climb_down;
/* hits: the obstacle's top, and the landing. */
gait_trace_body gait_trace_vault;
/* hits: the wall to catch, and the same with `point` where the feet would be. */
gait_trace_body gait_trace_hop_up, gait_trace_hop_down;
/* hits: the floor, twice. */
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
