#include "gait/math.h"
#include "lua/vec3.h"
#include "movement/floor.h"
#include "movement/frame.h"
#include "scene/volumes.h"
#include "sim/character.h"
#include "sim/hit.h"
#include "sim/view.h"

/* X(name, how to push it, its value), with `state` and `params` in scope. */
#define PLAIN_PROPERTIES(X)                                                                                            \
    X(id, lua_pushinteger, subject->character->id)                                                                     \
    X(name, lua_pushstring, subject->character->name)                                                                  \
    X(tick, lua_pushinteger, state->tick)                                                                              \
    X(dt, lua_pushnumber, subject->character->dt)                                                                      \
    X(mode, lua_pushstring, subject->character->library->mode_names[state->mode])                                      \
    X(mode_time, lua_pushnumber, state->mode_ticks * subject->character->dt)                                           \
    X(position, gait_push_vec3, state->position)                                                                       \
    X(center, gait_push_vec3, gait_center(state, params))                                                              \
    X(eye, gait_push_vec3, gait_eye(state, params))                                                                    \
    X(forward, gait_push_vec3, gait_heading(state->yaw))                                                               \
    X(right, gait_push_vec3, gait_heading(state->yaw + 90))                                                            \
    X(up, gait_push_vec3, gait_up(state))                                                                              \
    X(grounded, lua_pushboolean, state->grounded)                                                                      \
    X(crouched, lua_pushboolean, state->crouched)                                                                      \
    X(crushed, lua_pushboolean, state->crusher != 0)                                                                   \
    X(gravity, gait_push_vec3, v3(0, 0, gait_gravity(params)))                                                         \
    X(immersion, lua_pushnumber,                                                                                       \
      gait_immersion_at(subject->character->scene, state->position, gait_half_height(params, state->crouched)).share)  \
    X(move_input, gait_push_vec3, state->move_input)                                                                   \
    X(input_forward, lua_pushnumber, state->input_forward)                                                             \
    X(input_right, lua_pushnumber, state->input_right)                                                                 \
    X(look_yaw, lua_pushnumber, state->look_yaw)                                                                       \
    X(look_pitch, lua_pushnumber, state->look_pitch)                                                                   \
    X(aim, gait_push_vec3, gait_aim(state))

#define DEFINE_GETTER(property, push, value)                                                                           \
    static void get_##property(lua_State *L, const gait_subject *subject) {                                            \
        const gait_state *state = subject->state;                                                                      \
        const gait_params *params = subject->params;                                                                   \
        (void)state, (void)params;                                                                                     \
        push(L, value);                                                                                                \
    }

PLAIN_PROPERTIES(DEFINE_GETTER)
DEFINE_GETTER(velocity, gait_push_vec3, subject->host ? gait_outside_velocity(state) : state->velocity)
DEFINE_GETTER(yaw, lua_pushnumber, state->yaw)

static void set_velocity(lua_State *L, gait_character *character) {
    gait_vec3 velocity;
    gait_error problem;
    if (!gait_read_vec3(L, 3, &velocity, &problem)) {
        gait_raise_text(L, "velocity %s", problem.message);
    }
    velocity = v3_length_squared(velocity) < GAIT_MAX_SPEED * GAIT_MAX_SPEED ? velocity : gait_check_velocity(L, 3);
    character->state->velocity = velocity;
    if (!v3_is_zero(character->state->drift) && gait_check_reference(L, 1).host) {
        gait_set_outside_velocity(character->state, velocity);
    }
}

static void set_yaw(lua_State *L, gait_character *character) {
    if (lua_type(L, 3) != LUA_TNUMBER || !isfinite(lua_tonumber(L, 3))) {
        gait_raise_text(L, "yaw must be a finite number, not %s", gait_describe_value(L, 3));
    }
    gait_set_yaw(character, lua_tonumber(L, 3));
}

static void get_floor(lua_State *L, const gait_subject *subject) {
    gait_floor floor = gait_current_floor(subject->state);
    gait_hit hit = gait_floor_hit(&floor);
    gait_push_hit(L, subject->host, subject->state->grounded ? &hit : NULL, 0, true);
}

static void get_params(lua_State *L, const gait_subject *subject) {
    (void)subject;
    gait_push_root_view(L, gait_check_reference(L, 1), GAIT_VIEW_PARAMS);
}

static void get_state(lua_State *L, const gait_subject *subject) {
    (void)subject;
    gait_push_root_view(L, gait_check_reference(L, 1), GAIT_VIEW_STATE);
}

#define LIST_GETTER(property, push, value) {#property, get_##property, NULL},

const gait_property gait_character_properties[] = {
    {"velocity", get_velocity, set_velocity},
    {"yaw", get_yaw, set_yaw},
    {"floor", get_floor, NULL},
    {"params", get_params, NULL},
    {"state", get_state, NULL},
    PLAIN_PROPERTIES(LIST_GETTER){NULL, NULL, NULL},
};
