#include "movement/riding.h"

#include "collision/depenetrate.h"
#include "core/portable_math.h"
#include "movement/air.h"
#include "movement/floor.h"

#define CRUSHING_DEPTH 0.05 /* cm */
#define LONGEST_RIDE 200.0  /* cm in a tick; a character that moves farther has teleported, and drops its riders */

static bool shove_ignoring(gait_character *character, gait_owner owner, gait_vec3 delta) {
    character->collider.filter.ignored[1] = owner;
    bool is_blocked = gait_shove(character, delta);
    character->collider.filter.ignored[1] = 0;
    return is_blocked;
}

static void ride_character(gait_character *character) {
    gait_state *state = character->state;
    const gait_body *body = &character->scene->crowd.bodies.items[-state->base - 1];
    gait_vec3 top = v3_raised(body->position, 2 * body->half_height), delta = v3_sub(top, state->base_top);
    if (v3_length(delta) <= LONGEST_RIDE) {
        shove_ignoring(character, state->base, delta);
        state->floor_point = v3_add(state->floor_point, delta);
    }
    state->base_top = top;
}

/* A mover that outruns any character was put there. Sweeping along with it could take a tick seconds. */
static bool has_teleported(const gait_character *character, const gait_mover *mover, gait_vec3 at) {
    return v3_distance(gait_mover_carry(mover, at), at) > GAIT_MAX_SPEED * character->dt;
}

/* Returns whether something held the character back. */
static bool ride_mover(gait_character *character, const gait_mover *mover) {
    gait_state *state = character->state;
    if (has_teleported(character, mover, state->position)) {
        state->base = 0;
        state->unsettled = true;
        return false;
    }
    state->base_turn = gait_wrap_degrees(mover->now.yaw - mover->before.yaw);
    if (state->base_turn != 0) {
        character->knows_input = false; /* the look turns too */
        gait_vec3 turn = gait_heading(state->base_turn);
        state->yaw = gait_wrap_degrees(state->yaw + state->base_turn);
        state->floor_normal = v3_turned(state->floor_normal, turn);
        state->floor_slope = v3_turned(state->floor_slope, turn);
        state->wall_normal = v3_turned(state->wall_normal, turn);
    }
    state->floor_point = gait_mover_carry(mover, state->floor_point);
    return shove_ignoring(character, state->base, v3_sub(gait_mover_carry(mover, state->position), state->position));
}

/* Sweeps in the mover's own frame, from where it would have carried the character back to where the character is, so
 * that no mover is too thin or too fast to push. Returns whether it did. */
static bool be_pushed(gait_character *character, gait_owner owner, const gait_mover *mover, gait_vec3 tick_start) {
    gait_state *state = character->state;
    const gait_vec3 position = state->position;
    state->position = gait_mover_carry(mover, tick_start);
    character->collider.filter.only = owner;
    bool is_pushed = gait_shove(character, v3_sub(position, state->position));
    character->collider.filter.only = 0;
    gait_vec3 push = v3_sub(state->position, position);
    state->position = position;
    if (is_pushed) {
        shove_ignoring(character, owner, push);
    }
    return is_pushed;
}

typedef struct deepest_mover {
    const gait_level *level;
    gait_owner owner;
    double distance;
} deepest_mover;

static void keep_deepest(void *context, const gait_triangle *triangle, const gait_contact *contact) {
    deepest_mover *deepest = context;
    bool is_deeper = contact->distance < deepest->distance ||
                     (contact->distance == deepest->distance && triangle->owner < deepest->owner);
    if (is_deeper && gait_is_mover(deepest->level, triangle->owner)) {
        deepest->owner = triangle->owner;
        deepest->distance = contact->distance;
    }
}

/* A character that a mover still overlaps slips out if there is room, and is crushed if not. It then stays where it
 * is and the mover passes through it, until the two are apart. */
static void escape_or_be_crushed(gait_character *character) {
    gait_state *state = character->state;
    gait_collider *collider = &character->collider;
    deepest_mover deepest = {character->scene->level, 0, HUGE_VAL};
    gait_visit_contacts(collider, state->position, GAIT_SKIN / 2, keep_deepest, &deepest);
    if (!deepest.owner) {
        return;
    }
    gait_vec3 eased = state->position;
    if (gait_ease_out(collider, &eased) && v3_distance(eased, state->position) < collider->radius &&
        gait_fits(collider, eased)) {
        state->position = eased;
    } else if (deepest.distance < collider->radius - CRUSHING_DEPTH) {
        state->crusher = collider->filter.ignored[0] = deepest.owner;
        GAIT_EMIT(&character->actor, "crushed", GAIT_TEXT("solid", gait_solid_of(deepest.level, deepest.owner)->name));
    }
}

static void end_crush_if_free(gait_character *character) {
    gait_collider *collider = &character->collider;
    collider->filter.ignored[0] = 0;
    if (gait_fits(collider, character->state->position)) {
        character->state->crusher = 0;
    }
    collider->filter.ignored[0] = character->state->crusher;
}

static void meet_movers(gait_character *character, gait_vec3 tick_start, bool was_held_back) {
    gait_state *state = character->state;
    const gait_scene *scene = character->scene;
    const gait_collider *collider = &character->collider;
    bool is_near = was_held_back, is_pushed = false;
    for (uint32_t i = 0; i < scene->level->movers.count; i++) {
        gait_owner owner = scene->level->movers.items[i];
        gait_box own = gait_capsule_box(state->position, collider->radius, collider->half_height);
        own = box_grown(box_swept(own, v3_sub(tick_start, state->position)), GAIT_SKIN);
        if (box_overlaps(scene->movers[i].bounds, own) && owner != state->base &&
            gait_collider_meets(collider, owner)) {
            is_near = true;
            is_pushed |= !has_teleported(character, &scene->movers[i], tick_start) &&
                         be_pushed(character, owner, &scene->movers[i], tick_start);
        }
    }
    const gait_vec3 pushed_to = state->position;
    if (is_near) {
        escape_or_be_crushed(character);
    }
    if (state->grounded && (is_pushed || was_held_back || !v3_is_zero(v3_sub(pushed_to, state->position)))) {
        gait_floor floor;
        if (gait_find_floor(character, state->position, character->params->max_step_height + GAIT_TOUCHING,
                            GAIT_TOUCHING, &floor)) {
            gait_stand_on(character, &floor);
        } else {
            character->inherited_velocity = gait_leave_base(character);
        }
    }
}

void gait_follow_movers(gait_character *character) {
    gait_state *state = character->state;
    const gait_scene *scene = character->scene;
    const gait_vec3 tick_start = state->position;
    if (state->base < 0 && (uint32_t)-state->base <= scene->crowd.bodies.count) {
        ride_character(character);
    }
    if (scene->level->movers.count == 0) {
        return;
    }
    const gait_mover *base = gait_mover_of(scene, state->base);
    bool was_held_back = base && ride_mover(character, base);
    if (state->crusher) {
        end_crush_if_free(character);
    } else {
        meet_movers(character, tick_start, was_held_back);
    }
}
