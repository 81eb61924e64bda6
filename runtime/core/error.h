#pragma once

#include "gait.h"

/* Writes the message and returns false, so that a failing path reads `return gait_fail(error, ...)`. */
bool gait_fail(gait_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool gait_fail_memory(gait_error *error);
void gait_error_append(gait_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Collects the right answers to a misspelt name: start with `{.wrong = name}`, offer each, then append. */
typedef struct gait_suggestion {
    const char *wrong;
    const char *nearest;
    int nearest_distance;
    int offered;
    char listing[400];
} gait_suggestion;

void gait_suggestion_offer(gait_suggestion *suggestion, const char *candidate);
/* Appends "; did you mean 'x'?", or the choices when none is near. Returns false, like gait_fail. */
bool gait_suggestion_append(const gait_suggestion *suggestion, gait_error *error);
