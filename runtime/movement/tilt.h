/* A character moves in coordinates of its own, in which Z is its up, so no mode needs code for walls, ceilings or
 * planets. They are the world's, turned about its origin. The collider converts what a capsule or a ray meets, and this
 * file converts all else that movement asks of the scene. The public API speaks the world's. */
#pragma once

#include "movement/character.h"
#include "scene/volumes.h"

#define GAIT_TURNING_NOISE 1e-12 /* of a vector's length */

static inline gait_quat gait_tilt_of(const gait_state *state) {
    return state->is_tilted ? (gait_quat){state->tilt.x, state->tilt.y, state->tilt.z, state->tilt_w} : GAIT_NO_TURN;
}

static inline gait_vec3 gait_to_world(const gait_state *state, gait_vec3 own) {
    return state->is_tilted ? quat_turn(gait_tilt_of(state), own) : own;
}

static inline gait_vec3 gait_to_own(const gait_state *state, gait_vec3 world) {
    return state->is_tilted ? quat_turn(quat_inverse(gait_tilt_of(state)), world) : world;
}

static inline gait_vec3 gait_without_noise(gait_vec3 v) {
    const double noise = GAIT_TURNING_NOISE * (fabs(v.x) + fabs(v.y) + fabs(v.z));
    return v3(fabs(v.x) < noise ? 0 : v.x, fabs(v.y) < noise ? 0 : v.y, fabs(v.z) < noise ? 0 : v.z);
}

/* For velocities and moves: one along the ground must not come out as rising by a rounding error. */
static inline gait_vec3 gait_motion_to_own(const gait_state *state, gait_vec3 world) {
    return state->is_tilted ? gait_without_noise(gait_to_own(state, world)) : world;
}

/* The same, for a direction of any size that a user may give: turning the largest would overflow. */
static inline gait_vec3 gait_direction_to_own(const gait_state *state, gait_vec3 world) {
    return gait_motion_to_own(state, isfinite(v3_length_squared(world)) ? world : gait_unit(world));
}

/* For what scripts read, so that a direction along one of the world's axes is exactly that. */
static inline gait_vec3 gait_motion_to_world(const gait_state *state, gait_vec3 own) {
    return state->is_tilted ? gait_without_noise(gait_to_world(state, own)) : own;
}

static inline gait_vec3 gait_world_position(const gait_state *state) {
    return gait_to_world(state, state->position);
}

/* In the world. */
static inline gait_vec3 gait_up(const gait_state *state) {
    return state->is_tilted ? v3_normalized(gait_motion_to_world(state, GAIT_UP)) : GAIT_UP;
}

static inline gait_hit gait_hit_to_world(const gait_state *state, gait_hit hit) {
    hit.point = gait_to_world(state, hit.point);
    hit.normal = gait_motion_to_world(state, hit.normal);
    hit.surface_normal = gait_motion_to_world(state, hit.surface_normal);
    return hit;
}

/* Each of these is the scene's function of the like name, in the character's coordinates ----------------------------*/

static inline gait_vec3 gait_own_surface_velocity(const gait_character *character, gait_owner owner, gait_vec3 point) {
    const gait_state *state = character->state;
    return gait_motion_to_own(state, gait_surface_velocity(character->scene, owner, gait_to_world(state, point)));
}

static inline gait_anchor gait_own_anchor_at(const gait_character *character, gait_owner owner, gait_vec3 point) {
    return gait_anchor_at(character->scene, owner, gait_to_world(character->state, point));
}

static inline gait_vec3 gait_own_anchor_point(const gait_character *character, gait_anchor anchor) {
    return gait_to_own(character->state, gait_anchor_point(character->scene, anchor));
}

static inline gait_vec3 gait_own_mover_carry(const gait_state *state, const gait_instance *mover, gait_vec3 point) {
    if (!state->is_tilted) {
        return gait_mover_carry(mover, point);
    }
    const gait_vec3 from = gait_to_world(state, point);
    return v3_add(point, gait_to_own(state, v3_sub(gait_mover_carry(mover, from), from)));
}

static inline double gait_own_mover_turn(const gait_state *state, const gait_instance *mover) {
    return state->is_tilted ? gait_mover_turn_about(mover, gait_up(state)) : gait_mover_turn(mover);
}

static inline gait_immersion gait_immersion_at(const gait_scene *scene, const gait_state *state, gait_vec3 feet,
                                               double half_height) {
    return gait_immersion_then(scene, (double)scene->tick / scene->tick_rate, gait_to_world(state, feet),
                               gait_to_world(state, GAIT_UP), half_height);
}
