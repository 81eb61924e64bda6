/* Moving over a wall. What starts and ends a climb is left to scripts. */
#include "core/portable_math.h"
#include "movement/floor.h"
#include "movement/moving.h"
#include "movement/native_modes.h"
#include "movement/traces.h"
#include "movement/velocity.h"

#define BLEND_GAP 12.0   /* cm; a second face this near starts to count, which turns the character in an inner corner */
#define PULL_SPEED 200.0 /* cm/s at which the gap to the wall closes */
#define BEHIND (-0.3)    /* a surface whose normal agrees less than this with the wall's is at the character's back */
#define NORMAL_STEPS 1e9 /* normals are summed as whole numbers, which gives the same sum in any order */
#define HAND_RADIUS 4.0  /* cm */

typedef struct grip {
    const gait_character *character;
    gait_vec3 facing_wall; /* the normal that the wall is expected to have */
    int64_t face_sum[3];
    gait_contact nearest;
    gait_owner owner;
    uint32_t index;
    bool nearest_is_face;
    double refused_distance; /* of the nearest surface that may not be climbed */
} grip;

static void add_contact(void *context, const gait_triangle *triangle, const gait_contact *contact) {
    grip *held = context;
    const gait_character *character = held->character;
    if (triangle->owner < 0 || v3_dot(contact->normal, held->facing_wall) < BEHIND ||
        !gait_is_wall(character->params, contact->normal) || !gait_is_wall(character->params, triangle->normal)) {
        return;
    }
    if (gait_solid_has_tag(character->scene->level, triangle->owner, GAIT_NO_CLIMB_TAG)) {
        bool is_ahead = v3_dot(contact->normal, held->facing_wall) > 0.7;
        held->refused_distance =
            is_ahead ? gait_min(held->refused_distance, contact->distance) : held->refused_distance;
        return;
    }
    const bool is_face = fabs(v3_dot(triangle->normal, contact->normal)) > 1 - 1e-10;
    const double weight = is_face ? gait_max(0, 1 - (contact->distance - character->collider.radius) / BLEND_GAP) : 0;
    held->face_sum[0] += (int64_t)(contact->normal.x * weight * NORMAL_STEPS);
    held->face_sum[1] += (int64_t)(contact->normal.y * weight * NORMAL_STEPS);
    held->face_sum[2] += (int64_t)(contact->normal.z * weight * NORMAL_STEPS);
    bool wins_tie = triangle->owner != held->owner ? triangle->owner < held->owner : triangle->index < held->index;
    if (contact->distance < held->nearest.distance || (contact->distance == held->nearest.distance && wins_tie)) {
        held->nearest = *contact;
        held->owner = triangle->owner;
        held->index = triangle->index;
        held->nearest_is_face = is_face;
    }
}

static grip feel_for_wall(gait_character *character) {
    grip held = {.character = character,
                 .facing_wall = v3_negate(gait_climbing_direction(character)),
                 .nearest.distance = HUGE_VAL,
                 .refused_distance = HUGE_VAL};
    gait_visit_contacts(&character->collider, character->state->position, character->params->climbing_probe_distance,
                        add_contact, &held);
    return held;
}

static bool is_refused(const grip *held) {
    return held->refused_distance < held->nearest.distance - 0.5;
}

/* Averages the faces that are touched. Round an outer corner there are none, and the edge's normal turns smoothly. */
static bool take_hold(gait_character *character, const grip *held) {
    if (!held->owner || is_refused(held)) {
        return false;
    }
    gait_vec3 faces = v3((double)held->face_sum[0], (double)held->face_sum[1], (double)held->face_sum[2]);
    double own_weight = held->nearest_is_face && !v3_is_zero(faces) ? 0 : 1;
    character->state->wall_normal =
        v3_normalized(v3_add_scaled(v3_scale(faces, 1 / NORMAL_STEPS), held->nearest.normal, own_weight));
    character->state->base = held->owner;
    return true;
}

/* A small ball, where a ray could slip past the edge of a corner. */
static bool has_wall_at_eyes(gait_character *character) {
    gait_collider *collider = &character->collider;
    const gait_collider own = {.radius = collider->radius, .half_height = collider->half_height};
    collider->radius = collider->half_height = HAND_RADIUS;
    gait_hit hit;
    gait_vec3 reach = v3_scale(gait_climbing_direction(character), 1.25 * character->params->climbing_reach);
    bool found = gait_sweep(collider, gait_eye(character->state, character->params), reach, &hit);
    collider->radius = own.radius;
    collider->half_height = own.half_height;
    return found;
}

static void steer_over_wall(gait_character *character, double dt) {
    gait_state *state = character->state;
    const gait_params *params = character->params;
    const gait_vec3 normal = state->wall_normal, up = v3_normalized(v3_along_plane(GAIT_UP, normal));
    const gait_vec3 right = v3_cross(normal, up);
    gait_pace pace = {
        .input = v3_clamp_length(v3_add_scaled(v3_scale(up, state->input_forward), right, state->input_right), 1),
        .max_speed = params->climbing_speed,
        .acceleration = params->climbing_acceleration,
        .braking = params->climbing_braking};
    state->velocity = gait_step_velocity(params, v3_along_plane(state->velocity, normal), &pace, dt);
}

/* It stops at a lip, and at a surface that may not be climbed. At a lip it keeps straining upward, so that the ledge
 * trace still sees it rise. */
static void move_over_wall(gait_character *character, double dt) {
    gait_state *state = character->state;
    const gait_vec3 start = state->position;
    const double strain = state->velocity.z > 0 && !has_wall_at_eyes(character) ? state->velocity.z : 0;
    state->velocity.z -= strain;
    gait_slide_freely(character, dt);
    state->velocity.z += strain;
    grip held = feel_for_wall(character);
    if (is_refused(&held)) {
        state->position = start;
        state->velocity = GAIT_ZERO;
        gait_touch_floor(character, GAIT_ZERO);
    }
}

static void enter(void *user, gait_character *character, gait_call *call) {
    (void)user, (void)call;
    character->state->wall_normal = GAIT_ZERO;
    grip held = feel_for_wall(character);
    gait_attach(character, held.owner);
    take_hold(character, &held);
}

static void tick(void *user, gait_character *character, gait_call *call) {
    (void)user;
    gait_state *state = character->state;
    if (gait_pressed(state, GAIT_BUTTON_CLIMB) && state->mode_ticks > 0) {
        gait_answer(call, state->grounded ? GAIT_WALKING : GAIT_FALLING);
        return;
    }
    if (character->drive.is_active) {
        gait_slide_freely(character, call->dt);
        return;
    }
    grip held = feel_for_wall(character);
    if (!take_hold(character, &held)) {
        gait_answer(call, state->grounded ? GAIT_WALKING : GAIT_FALLING);
        return;
    }
    state->yaw = gait_turn_toward(state->yaw, gait_yaw_of(v3_negate(state->wall_normal)),
                                  character->params->climbing_turn_rate * call->dt);
    double gap = gait_clamp(held.nearest.distance - character->collider.radius - GAIT_SKIN, 0, PULL_SPEED * call->dt);
    gait_shove(character, v3_scale(v3_flat(held.nearest.normal), -gap));
    steer_over_wall(character, call->dt);
    move_over_wall(character, call->dt);
    state->base = held.owner;
    const gait_trace_record *floor =
        gait_run_trace(character, GAIT_TRACE_REACHED_FLOOR, gait_trace_reached_floor, GAIT_ZERO);
    if (floor && !floor->refusal) {
        gait_answer(call, GAIT_WALKING);
    }
}

const gait_native_mode gait_climbing = {
    .mode = {.name = "climbing", .stance = GAIT_STANCE_STANDING, .keeps_yaw = true, .needs_control = true},
    .handler.callbacks = {[GAIT_ENTER] = enter, [GAIT_TICK] = tick},
};
