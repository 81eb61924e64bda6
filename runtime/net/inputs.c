#include "net/inputs.h"

#include <string.h>

static gait_input_entry *entry_for(const gait_inputs *inputs, int64_t tick) {
    return &inputs->entries[(tick + 1) % inputs->capacity];
}

bool gait_inputs_init(gait_inputs *inputs, const gait_allocator *allocator, int64_t capacity, int32_t longest_hold) {
    *inputs =
        (gait_inputs){gait_allocate(allocator, (size_t)capacity, sizeof(gait_input_entry)), capacity, longest_hold};
    for (int64_t i = 0; inputs->entries && i < capacity; i++) {
        inputs->entries[i].tick = INT64_MIN;
    }
    return inputs->entries != NULL;
}

bool gait_knows_input(const gait_inputs *inputs, int64_t tick) {
    return entry_for(inputs, tick)->tick == tick && entry_for(inputs, tick)->guess_age == 0;
}

bool gait_learn_input(gait_inputs *inputs, int64_t tick, gait_input input) {
    gait_input_entry *entry = entry_for(inputs, tick);
    const bool was_wrong = entry->tick == tick && memcmp(&entry->input, &input, sizeof input) != 0;
    *entry = (gait_input_entry){tick, input, 0};
    return was_wrong;
}

gait_input gait_input_for(gait_inputs *inputs, int64_t tick) {
    gait_input_entry *entry = entry_for(inputs, tick);
    if (!gait_knows_input(inputs, tick)) {
        const gait_input_entry *before = entry_for(inputs, tick - 1);
        const gait_input last = before->tick == tick - 1 ? before->input : (gait_input){0};
        const bool holds = before->guess_age < inputs->longest_hold;
        *entry = (gait_input_entry){tick, holds ? last : (gait_input){.yaw = last.yaw, .pitch = last.pitch},
                                    before->guess_age + holds};
    }
    return entry->input;
}

bool gait_recall_input(const gait_inputs *inputs, int64_t tick, gait_input *input) {
    *input = entry_for(inputs, tick)->input;
    return entry_for(inputs, tick)->tick == tick;
}
