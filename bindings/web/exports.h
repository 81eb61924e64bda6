/* What runtime.js calls. */
#pragma once

#include <stdint.h>

typedef struct gait_web_answer {
    uint32_t is_error;
    const void *bytes; /* a tape with one value, or an error's text; until the next call */
    uint32_t size;
} gait_web_answer;

/* The tape holds a module's name, the name of a function in it, and that one's arguments. All calls share a VM. */
const gait_web_answer *gait_web_call(const uint8_t *tape, int value_count);
/* `words` are a command line's, each ended by a zero. */
int gait_web_command(char *words, int count);
