#include "world/task_input.h"

static gait_tree_run *run_of(const gait_character *character) {
    return gait_tree_run_in(character->actor.logic, character->state);
}

static int32_t look_of(gait_input input) {
    return input.yaw * 32768 + input.pitch;
}

void gait_task_steer(gait_character *character, const gait_task_context *task, double forward, double right) {
    gait_tree_run *run = run_of(character);
    const gait_input steering = gait_quantize_steering(forward, right);
    run->forward = steering.forward;
    run->right = steering.right;
    run->steering_depth = task->depth + 1;
}

void gait_task_hold(gait_character *character, const gait_task_context *task, uint32_t button, bool holds) {
    gait_tree_run *run = run_of(character);
    run->held = holds ? run->held | button : run->held & ~button;
    task->state_memory->held = holds ? task->state_memory->held | button : task->state_memory->held & ~button;
}

void gait_task_tap(gait_character *character, uint32_t button) {
    run_of(character)->tapped |= button;
}

void gait_task_look(gait_character *character, double yaw, double pitch) {
    gait_tree_run *run = run_of(character);
    const gait_input look = gait_quantize_input(0, 0, yaw, pitch, 0);
    run->yaw = look.yaw;
    run->pitch = look.pitch;
    run->looks = true;
    run->host_look = look_of(character->next_input);
}

gait_input gait_input_with_tasks(gait_character *character) {
    gait_tree_run *run = run_of(character);
    gait_input input = character->next_input;
    run->looks &= run->host_look == look_of(input);
    if (run->looks) {
        input.yaw = (int16_t)run->yaw;
        input.pitch = (int16_t)run->pitch;
    }
    if (run->steering_depth > 0) {
        input.forward = (int16_t)run->forward;
        input.right = (int16_t)run->right;
    }
    input.buttons |= run->held | run->tapped;
    return input;
}
