#include "world/triggers.h"

#include "collision/volumes.h"

static void sense(void *context, uint32_t owner) {
    gait_character *character = context;
    const gait_state *state = character->state;
    const gait_level *level = character->scene->level;
    const gait_solid *trigger = gait_solid_of(level, (gait_owner)owner);
    if (trigger->kind != GAIT_SOLID_TRIGGER || !gait_collider_meets(&character->collider, (gait_owner)owner)) {
        return;
    }
    const double radius = character->collider.radius;
    const gait_axis before = gait_capsule_axis(state->sensed_position, radius, state->sensed_half_height);
    const gait_axis start = gait_capsule_axis(state->way_start, radius, character->collider.half_height);
    const gait_axis now = gait_capsule_axis(state->position, radius, character->collider.half_height);
    bool was_inside = state->sensed_half_height > 0 && gait_touches_volume(level, trigger, before, radius, GAIT_ZERO);
    bool is_inside = gait_touches_volume(level, trigger, now, radius, GAIT_ZERO);
    gait_vec3 way = v3_sub(now.base, start.base);
    bool passed_through = !was_inside && !is_inside && gait_touches_volume(level, trigger, start, radius, way);
    if (passed_through || (is_inside && !was_inside)) {
        GAIT_EMIT(&character->actor, "trigger_entered", GAIT_TEXT("trigger", trigger->name));
    }
    if (passed_through || (was_inside && !is_inside)) {
        GAIT_EMIT(&character->actor, "trigger_left", GAIT_TEXT("trigger", trigger->name));
    }
}

/* Whether it has been within the leeway ever since triggers were last tested. */
static inline bool has_kept_within(const gait_character *character, const gait_leeway *leeway) {
    const gait_state *state = character->state;
    return leeway->radius == character->collider.radius && leeway->half_height == character->collider.half_height &&
           leeway->half_height == state->sensed_half_height && gait_is_within_leeway(leeway, state->position) &&
           gait_is_within_leeway(leeway, state->sensed_position) && gait_is_within_leeway(leeway, state->way_start);
}

static void test_the_way(gait_character *character) {
    const gait_state *state = character->state;
    const gait_level *level = character->scene->level;
    const gait_collider *collider = &character->collider;
    gait_box way = box_swept(gait_capsule_box(state->position, collider->radius, collider->half_height),
                             v3_sub(state->way_start, state->position));
    if (state->sensed_half_height > 0) {
        way = box_union(way, gait_capsule_box(state->sensed_position, collider->radius, state->sensed_half_height));
    }
    gait_visit_indices(level, &level->volumes, way, sense, character);
}

void gait_sense_triggers(gait_character *character) {
    gait_state *state = character->state;
    gait_collider *collider = &character->collider;
    if (!has_kept_within(character, &collider->leeway)) {
        collider->leeway =
            gait_find_leeway(character->scene->level, state->position, collider->radius, collider->half_height);
        if (!has_kept_within(character, &collider->leeway)) {
            test_the_way(character);
        }
    }
    state->sensed_position = state->way_start = state->position;
    state->sensed_half_height = collider->half_height;
}
