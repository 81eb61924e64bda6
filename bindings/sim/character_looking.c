#include <stdlib.h>

#include "movement/floor.h"
#include "movement/wall.h"
#include "scene/depenetrate.h"
#include "scene/volumes.h"
#include "sim/character.h"
#include "sim/hit.h"
#include "world/publishing.h"

static uint32_t host_of(lua_State *L) {
    return gait_check_reference(L, 1).host;
}

static double opt_distance(lua_State *L, int index, double fallback, double limit) {
    double distance = lua_isnoneornil(L, index) && fallback >= 0 ? fallback : gait_check_finite(L, index);
    if (distance < 0 || distance > limit) {
        gait_raise_text(L, "the distance must be from 0 to %.0f cm, not %g", limit, distance);
    }
    return distance;
}

/* A question leaves no mark: an overlap that it finds somewhere is not the character's. */
static int return_hit(lua_State *L, gait_character *character, bool had_overlap, const gait_hit *hit, double distance) {
    character->collider.found_overlap = had_overlap;
    gait_push_hit(L, host_of(L), hit, distance, hit && gait_is_walkable(character, hit));
    return 1;
}

static int cast(lua_State *L, bool is_capsule) {
    gait_character *character = gait_check_reader(L, 1);
    const bool had_overlap = character->collider.found_overlap;
    const gait_vec3 from = gait_check_place(L, 2), delta = v3_sub(gait_check_place(L, 3), from);
    gait_hit hit;
    gait_charge(L, is_capsule ? (int64_t)v3_length(delta) / 16 : 0);
    bool found = is_capsule ? gait_sweep(&character->collider, from, delta, &hit)
                            : gait_trace(&character->collider, from, delta, &hit);
    return return_hit(L, character, had_overlap, found ? &hit : NULL, v3_length(delta) * hit.fraction);
}

static int trace(lua_State *L) {
    return cast(L, false);
}

static int sweep(lua_State *L) {
    return cast(L, true);
}

static int fits(lua_State *L) {
    lua_pushboolean(L, gait_fits(&gait_check_reader(L, 1)->collider, gait_check_place(L, 2)));
    return 1;
}

static int find_floor(lua_State *L) {
    gait_character *character = gait_check_reader(L, 1);
    const bool had_overlap = character->collider.found_overlap;
    const double distance = opt_distance(L, 2, character->params->max_step_height, 1e5) + GAIT_TOUCHING;
    gait_floor floor;
    if (!gait_find_floor(character, character->state->position, distance, GAIT_TOUCHING, &floor)) {
        return return_hit(L, character, had_overlap, NULL, 0);
    }
    gait_hit hit = gait_floor_hit(&floor);
    return return_hit(L, character, had_overlap, &hit, character->state->position.z - floor.position.z);
}

static int find_wall(lua_State *L) {
    gait_character *character = gait_check_reader(L, 1);
    const bool had_overlap = character->collider.found_overlap;
    gait_wall_search search = {.reach = opt_distance(L, 2, character->params->wall_run_reach, 1000)};
    gait_hit wall;
    double distance;
    bool found = gait_find_wall(character, &search, &wall, &distance);
    return return_hit(L, character, had_overlap, found ? &wall : NULL, distance);
}

/* Searches run twice: to count, and to fill a list that Lua owns. So an error in between leaks nothing. */
typedef struct finding {
    gait_hit hit;
    double distance;
} finding;

typedef struct search {
    const gait_character *character;
    const char *tag;
    gait_vec3 from;
    double radius;
    finding *found; /* NULL while counting */
    size_t count;
} search;

static void add_if_tagged(void *context, uint32_t owner) {
    search *job = context;
    gait_hit hit;
    if (!gait_solid_has_tag(job->character->scene, (gait_owner)owner, job->tag)) {
        return;
    }
    if (!job->found) {
        job->count++;
    } else if (gait_nearest_point(job->character->scene, (gait_owner)owner, job->from, job->radius, &hit)) {
        job->found[job->count++] = (finding){hit, v3_distance(hit.point, job->from)};
    }
}

static void search_solids(search *job, gait_box reach) {
    gait_visit_tagged(job->character->scene, reach, add_if_tagged, job);
}

static void add_if_near(void *context, uint32_t id) {
    search *job = context;
    double distance = v3_distance(job->character->scene->crowd.bodies.items[id - 1].position, job->from);
    if (distance <= job->radius) {
        if (job->found) {
            job->found[job->count] = (finding){.hit.owner = (gait_owner)id, .distance = distance};
        }
        job->count++;
    }
}

static void search_characters(search *job, gait_box reach) {
    gait_crowd_visit(&job->character->scene->crowd, &reach, (uint32_t)job->character->id, add_if_near, job);
}

static int nearest_first(const void *left, const void *right) {
    const finding *a = left, *b = right;
    return a->distance != b->distance ? (a->distance > b->distance ? 1 : -1) : a->hit.owner - b->hit.owner;
}

/* Leaves an empty table for the results on top of the stack. */
static void run_search(lua_State *L, search *job, void (*visit)(search *, gait_box)) {
    const gait_box reach = box_grown((gait_box){job->from, job->from}, job->radius);
    visit(job, reach);
    if (job->count > 0) {
        gait_charge(L, (int64_t)job->count);
        job->found = lua_newuserdatauv(L, job->count * sizeof(finding), 0);
        job->count = 0;
        visit(job, reach);
        qsort(job->found, job->count, sizeof(finding), nearest_first);
    }
    lua_createtable(L, (int)job->count, 0);
}

static int find_tagged(lua_State *L) {
    gait_character *character = gait_check_reader(L, 1);
    search job = {.character = character,
                  .tag = gait_check_text(L, 2),
                  .from = gait_center(character->state, character->params),
                  .radius = opt_distance(L, 3, -1, 1e7)};
    run_search(L, &job, search_solids);
    for (size_t i = 0; i < job.count; i++) {
        gait_push_hit(L, host_of(L), &job.found[i].hit, job.found[i].distance,
                      gait_is_walkable(character, &job.found[i].hit));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int nearby(lua_State *L) {
    gait_character *character = gait_check_reader(L, 1);
    search job = {.character = character, .from = character->state->position, .radius = opt_distance(L, 2, -1, 1e7)};
    gait_expect_searches(character->world);
    run_search(L, &job, search_characters);
    for (size_t i = 0; i < job.count; i++) {
        gait_push_character(L, host_of(L), job.found[i].hit.owner);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

const luaL_Reg gait_looking_methods[] = {
    {"trace", trace},         {"sweep", sweep},
    {"fits", fits},           {"find_floor", find_floor},
    {"find_wall", find_wall}, {"find_tagged", find_tagged},
    {"nearby", nearby},       {NULL, NULL},
};
