/* What a character can find out about its surroundings. */
#include "api/question.h"
#include "movement/floor.h"
#include "movement/traces.h"
#include "movement/wall.h"
#include "scene/depenetrate.h"
#include "scene/volumes.h"
#include "world/publishing.h"
#include "world/route.h"

#define WIDEST_CONTACT_GAP 100.0 /* cm */

bool gait_character_fits(const gait_character *character, gait_vec3 position) {
    return gait_is_changeable(character) && gait_check_place(position, NULL) &&
           gait_fits(&gait_begin_call(character)->collider, gait_to_own(character->state, position));
}

gait_surface_hit gait_character_find_floor(const gait_character *character, double distance) {
    if (!gait_is_changeable(character) || !(distance <= GAIT_DEEPEST_FLOOR_SEARCH)) {
        return (gait_surface_hit){0};
    }
    const gait_question asked = gait_ask(character);
    const gait_vec3 from = character->state->position;
    const double depth = (distance < 0 ? character->params->max_step_height : distance) + GAIT_TOUCHING;
    gait_floor floor;
    if (!gait_find_floor(asked.character, from, depth, GAIT_TOUCHING, &floor)) {
        return gait_answer_with(&asked, NULL, 0);
    }
    const gait_hit hit = gait_floor_hit(&floor);
    return gait_answer_with(&asked, &hit, from.z - floor.position.z);
}

gait_surface_hit gait_character_find_wall(const gait_character *character, double distance) {
    if (!gait_is_changeable(character) || !(distance <= GAIT_WIDEST_WALL_SEARCH)) {
        return (gait_surface_hit){0};
    }
    const gait_question asked = gait_ask(character);
    const gait_wall_search search = {.reach = distance < 0 ? character->params->wall_run_reach : distance};
    gait_hit wall;
    double gap = 0;
    const bool found = gait_find_wall(asked.character, &search, &wall, &gap);
    return gait_answer_with(&asked, found ? &wall : NULL, gap);
}

/* Lists -------------------------------------------------------------------------------------------------------------*/

typedef struct search {
    gait_character *character;
    const char *tag;
    gait_vec3 from;
    double radius;
    gait_surface_hit *hits;
    uint32_t count, capacity;
} search;

static bool begin_search(search *job, const gait_character *character, double widest) {
    if (!gait_is_changeable(character) || !(job->radius >= 0 && job->radius <= widest)) {
        return false;
    }
    job->character = gait_begin_call(character);
    job->capacity = job->hits ? job->capacity : 0;
    return true;
}

static gait_box reach_of(const search *job) {
    return box_grown((gait_box){job->from, job->from}, job->radius);
}

static uint32_t end_search(const search *job) {
    if (job->count <= job->capacity) {
        gait_sort_hits(job->hits, job->count);
    }
    return job->count;
}

/* Once there is no room, a solid is counted without being measured. */
static void add_if_tagged(void *context, uint32_t owner) {
    search *job = context;
    gait_hit hit;
    if (!gait_solid_has_tag(job->character->scene, (gait_owner)owner, job->tag)) {
        return;
    }
    if (job->count > job->capacity) {
        job->count++;
    } else if (gait_nearest_point(job->character->scene, (gait_owner)owner, job->from, job->radius, &hit) &&
               job->count++ < job->capacity) {
        if (hit.fraction == 0) { /* it is inside, where there is no normal */
            hit.normal = hit.surface_normal = gait_up(job->character->state);
        }
        const gait_vec3 normal = gait_to_own(job->character->state, hit.normal);
        const bool is_walkable =
            gait_is_walkable(job->character, &(gait_hit){.normal = normal, .surface_normal = normal});
        job->hits[job->count - 1] =
            gait_report_hit(job->character->world, &hit, v3_distance(hit.point, job->from), is_walkable);
    }
}

uint32_t gait_character_find_tagged(const gait_character *character, const char *tag, double radius,
                                    gait_surface_hit *hits, uint32_t capacity) {
    search job = {.tag = tag, .radius = radius, .hits = hits, .capacity = capacity};
    if (begin_search(&job, character, GAIT_FARTHEST_PLACE)) {
        job.from = gait_to_world(character->state, gait_center(character->state, character->params));
        gait_visit_tagged(character->scene, reach_of(&job), add_if_tagged, &job);
    }
    return end_search(&job);
}

static void add_if_near(void *context, uint32_t id) {
    search *job = context;
    const double distance = v3_distance(job->character->scene->crowd.bodies.items[id - 1].position, job->from);
    if (distance <= job->radius && job->count++ < job->capacity) {
        job->hits[job->count - 1] =
            (gait_surface_hit){.found = true,
                               .distance = distance,
                               .character = gait_character_id_of(gait_character_at(job->character->world, id - 1)),
                               .detail.anchor = {.owner = -(gait_owner)id, .is_set = 1}};
    }
}

uint32_t gait_character_nearby(const gait_character *character, double radius, gait_surface_hit *hits,
                               uint32_t capacity) {
    search job = {.radius = radius, .hits = hits, .capacity = capacity};
    if (begin_search(&job, character, GAIT_FARTHEST_PLACE)) {
        job.from = gait_world_position(character->state);
        const gait_box reach = reach_of(&job);
        job.character->sight = gait_max(character->sight, radius);
        gait_expect_searches(character->world);
        gait_crowd_visit(&character->scene->crowd, &reach, (uint32_t)character->actor.id, add_if_near, &job);
    }
    return end_search(&job);
}

static void add_contact(void *context, const gait_triangle *triangle, const gait_contact *contact) {
    search *job = context;
    if (job->count++ < job->capacity) {
        const gait_hit hit = {contact->point, contact->normal, triangle->normal, .owner = triangle->owner};
        job->hits[job->count - 1] =
            gait_report_own_hit(job->character, &hit, contact->distance - job->character->collider.radius);
    }
}

uint32_t gait_character_contacts(const gait_character *character, double gap, gait_surface_hit *hits,
                                 uint32_t capacity) {
    search job = {.radius = gap, .hits = hits, .capacity = capacity};
    if (begin_search(&job, character, WIDEST_CONTACT_GAP)) {
        gait_visit_contacts(&job.character->collider, character->state->position, gap, add_contact, &job);
    }
    return end_search(&job);
}

/* Paths -------------------------------------------------------------------------------------------------------------*/

bool gait_character_find_path(const gait_character *character, gait_vec3 from, gait_vec3 to, gait_vec3 *corners,
                              uint32_t capacity, gait_path_report *report, gait_error *error) {
    if (!gait_is_changeable(character) || !report) {
        return gait_fail(error, "a path needs a report to fill, and a character, which in a callback is its own");
    }
    if (!gait_check_place(from, error) || !gait_check_place(to, error)) {
        return false;
    }
    if (!character->scene->level->navigator) {
        return gait_fail(error, "this level has no paths; call gait_level_allow_paths before it is finished");
    }
    const gait_path_request request = {.from = from, .to = to, .corners = corners, .capacity = corners ? capacity : 0};
    return gait_ask_for_path(character, request, report, error);
}

/* Climbing ----------------------------------------------------------------------------------------------------------*/

static gait_surface_hit report_found(const gait_character *character, const gait_hit *hit) {
    return gait_report_own_hit(character, hit,
                               v3_distance(hit->point, gait_center(character->state, character->params)));
}

gait_trace_report gait_character_last_trace(const gait_character *character, gait_trace_kind kind) {
    if (!character || !character->traces || (uint32_t)kind >= GAIT_TRACE_KINDS) {
        return (gait_trace_report){0};
    }
    const gait_trace_record *record = &character->traces[kind];
    return (gait_trace_report){record->has_run, record->tick, record->refusal, .casts = record->casts,
                               .cast_count = record->cast_count};
}

gait_trace_report gait_character_run_trace(const gait_character *character, gait_trace_kind kind, gait_vec3 direction,
                                           bool goes_down) {
    static gait_trace_body *const BODIES[GAIT_TRACE_KINDS] = {
        gait_trace_wall,  gait_trace_ledge,  gait_trace_reached_ledge, gait_trace_climb_down,
        gait_trace_vault, gait_trace_hop_up, gait_trace_reached_floor};
    if (!gait_is_changeable(character) || (uint32_t)kind >= GAIT_TRACE_KINDS || !v3_is_finite(direction)) {
        return (gait_trace_report){.refusal = "a bad argument"};
    }
    gait_trace_body *body = kind == GAIT_TRACE_HOP && goes_down ? gait_trace_hop_down : BODIES[kind];
    const gait_trace_record *record =
        gait_run_trace(gait_begin_call(character), kind, body, gait_direction_to_own(character->state, direction));
    if (!record) {
        return (gait_trace_report){.refusal = "out of memory"};
    }
    gait_trace_report report = gait_character_last_trace(character, kind);
    for (size_t i = 0; !record->refusal && i < GAIT_COUNT_OF(report.hits); i++) {
        report.hits[i] = report_found(character, &record->hits[i]);
    }
    return report;
}

void gait_character_find_holds(const gait_character *character, gait_surface_hit holds[4]) {
    gait_hold found[4] = {0};
    if (gait_is_changeable(character)) {
        gait_find_holds(gait_begin_call(character), found);
    }
    for (size_t i = 0; holds && i < GAIT_COUNT_OF(found); i++) {
        holds[i] = found[i].is_found ? report_found(character, &found[i].hit) : (gait_surface_hit){0};
    }
}
