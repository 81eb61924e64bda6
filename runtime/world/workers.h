/* Sharing a pass over the characters between threads. A pass changes only the character that it is at, and reads the
 * others only as they were published, so neither the order nor the threads can change a result. */
#pragma once

#include "core/cache.h"
#include "movement/character.h"

typedef struct gait_worker {
    uint32_t index;
    uint32_t faulty_id, warned_id; /* the first characters to fill the two parts of `fault` */
    gait_fault fault;              /* also keeps the workers' busy fields on cache lines of their own */
} gait_worker;

/* Handles the characters from index `first` to below `end`. */
typedef void gait_pass(gait_world *world, gait_worker *worker, uint32_t first, uint32_t end);

bool gait_check_thread_count(uint32_t threads, gait_error *error);
bool gait_start_workers(gait_world *world, gait_error *error);
void gait_stop_workers(gait_world *world);
/* The world gets the fault of the character with the lowest id, as it would on one thread. */
void gait_run_pass(gait_world *world, gait_pass *pass);

/* These two bracket what a pass does to a character, if that can call a script or fail. */
static inline void gait_take_up(gait_worker *worker, gait_character *character) {
    character->actor.thread = (uint8_t)worker->index;
    character->actor.fault = &worker->fault;
}

void gait_put_down(gait_worker *worker, gait_character *character);
