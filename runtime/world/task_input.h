/* How tasks drive a character: through the same input that a player uses. */
#pragma once

#include "movement/character.h"
#include "states/tree.h"

/* Steering and held buttons last until changed, or until the task's state exits. */
void gait_task_steer(gait_character *character, const gait_task_context *task, double forward, double right);
void gait_task_hold(gait_character *character, const gait_task_context *task, uint32_t button, bool holds);
void gait_task_tap(gait_character *character, uint32_t button);
/* Lasts until changed, by a task or by the host. */
void gait_task_look(gait_character *character, double yaw, double pitch);

/* The host's input with the tasks' laid over it. */
gait_input gait_input_with_tasks(gait_character *character);
