/* Levels and worlds for the tests of collision and of the audit. Any failure fails the running test. */
#pragma once

#include "tools/survey.h"
#include "world/world.h"

#define CLUTTER_HALF_SIDE 500.0 /* cm, inside the room */
#define CLUTTER_HEIGHT 700.0

double random_between(uint64_t *random, double low, double high);
gait_vec3 random_point(uint64_t *random, gait_box box);

gait_level *begin_level(void);
/* Each is a solid of its own. `motion` may be NULL. */
void add_block(gait_level *level, gait_vec3 min, gait_vec3 max, const gait_motion *motion);
void add_triangle(gait_level *level, gait_vec3 a, gait_vec3 b, gait_vec3 c);
/* A closed room around `middle`, the middle of its floor, that is full of awkward shapes. */
void add_clutter(gait_level *level, uint64_t *random, gait_vec3 middle);

/* A world at 60 Hz with the native modes, and its audit. */
typedef struct arena {
    gait_level *level;
    gait_library *library;
    gait_world *world;
    gait_survey *survey;
    gait_audit *audit;
} arena;

/* Finishes the level and takes it over. */
arena open_arena(gait_level *level, uint32_t switched_off);
void close_arena(arena *closed);
/* `params` may be NULL. */
gait_character *spawn_in(arena *into, gait_vec3 at, const gait_params *params);
gait_params default_params(const arena *of);
gait_finding audited_step(arena *stepped);
