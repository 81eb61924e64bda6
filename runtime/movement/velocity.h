/* The velocity step: friction, braking and acceleration, after Unreal's model. */
#pragma once

#include "movement/character.h"

gait_pace gait_walking_pace(const gait_character *character);
gait_vec3 gait_step_velocity(const gait_params *params, gait_vec3 velocity, const gait_pace *pace, double dt);
