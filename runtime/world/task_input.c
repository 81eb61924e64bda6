#include "world/task_input.h"

static gait_tree_run *run_of(const gait_character *character) {
    return gait_tree_run_in(character->actor.logic, character->state);
}

static int32_t look_of(gait_input input) {
    return input.yaw * 32768 + input.pitch;
}

void gait_task_steer(gait_character *character, const gait_task_context *task, double forward, double right) {
    gait_tree_run *run = run_of(character);
    run->forward = forward;
    run->right = right;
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
    run->yaw = yaw;
    run->pitch = pitch;
    run->looks = true;
    run->host_look = look_of(character->next_input);
}

gait_input gait_input_with_tasks(gait_character *character) {
    gait_tree_run *run = run_of(character);
    gait_input input = character->next_input,
               own = gait_quantize_input(run->forward, run->right, run->yaw, run->pitch, 0);
    run->looks &= run->host_look == look_of(input);
    if (run->looks) {
        input.yaw = own.yaw;
        input.pitch = own.pitch;
    }
    if (run->steering_depth > 0) {
        input.forward = own.forward;
        input.right = own.right;
    }
    input.buttons |= run->held | run->tapped;
    return input;
}
