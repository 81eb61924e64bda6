/* The velocity step: friction, braking and acceleration, after Unreal's model. */
#pragma once

#include "movement/character.h"

typedef struct gait_pace {
    gait_vec3 input; /* at most length 1 */
    double max_speed, min_speed;
    double acceleration, friction, braking;
    bool is_fluid; /* friction also drags while accelerating */
} gait_pace;

gait_pace gait_walking_pace(const gait_character *character);
gait_vec3 gait_step_velocity(const gait_params *params, gait_vec3 velocity, const gait_pace *pace, double dt);
