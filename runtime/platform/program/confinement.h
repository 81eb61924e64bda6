/* How a program that gait_start_child starts puts limits on itself. */
#pragma once

#include "gait/base.h"

enum { GAIT_PATIENCE = 20 }; /* seconds on the clock for each second of CPU time; it ends a program that only waits */

/* Call it first. The program then leaves no core file, and ends when the thread that started it does. */
void gait_confine_program(void);
/* Totals since then, of memory and of CPU time. Neither rises above a limit that the program inherited. */
void gait_set_allowance(size_t bytes, uint32_t seconds);
