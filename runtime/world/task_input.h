/* How tasks drive a character: through the same input that a player uses. */
#pragma once

#include "logic/tree.h"
#include "movement/character.h"

/* Steering and held buttons last until changed, or until the task's state exits. */
static inline void gait_task_steer(gait_character *character, const gait_task_context *task, double forward,
                                   double right) {
    gait_tree_run *run = gait_tree_run_in(character->actor.logic, character->state);
    const gait_input steering = gait_quantize_steering(forward, right);
    run->forward = steering.forward;
    run->right = steering.right;
    run->steering_depth = task->depth + 1;
}

void gait_task_hold(gait_character *character, const gait_task_context *task, uint64_t button, bool holds);
void gait_task_tap(gait_character *character, uint64_t button);
/* Lasts until changed, by a task or by the host. */
void gait_task_look(gait_character *character, double yaw, double pitch);

static inline int32_t gait_look_of(const gait_input *input) {
    return input->yaw * 32768 + input->pitch;
}

/* The host's input with the tasks' laid over it. */
static inline gait_input gait_input_with_tasks(const gait_character *character, gait_tree_run *run) {
    const gait_input *host = &character->next_input;
    run->looks &= run->host_look == gait_look_of(host);
    const bool steers = run->steering_depth > 0;
    return (gait_input){(int16_t)(steers ? run->forward : host->forward), (int16_t)(steers ? run->right : host->right),
                        (int16_t)(run->looks ? run->yaw : host->yaw), (int16_t)(run->looks ? run->pitch : host->pitch),
                        host->buttons | run->held | run->tapped};
}
