/* The marks, numbers and words of a .map file. A function that returns false has set the error, but for `accept`. */
#pragma once

#include "gait/vectors.h"

typedef struct gait_map_scanner {
    const char *path; /* for messages */
    char *at;
    uint32_t line;
    gait_error *error;
} gait_map_scanner;

/* Passes white space and comments, and gives the character after them. */
char gait_scan_peek(gait_map_scanner *scanner);
bool gait_scan_accept(gait_map_scanner *scanner, char mark);
/* In any letter case. */
bool gait_scan_accept_word(gait_map_scanner *scanner, const char *word);
bool gait_scan_expect(gait_map_scanner *scanner, char mark);
bool gait_scan_fail_expecting(gait_map_scanner *scanner, const char *wanted);

bool gait_scan_numbers(gait_map_scanner *scanner, int count, double *numbers);
/* Numbers between two marks, such as "()". */
bool gait_scan_list(gait_map_scanner *scanner, const char marks[2], int count, double *numbers);
/* Writes a zero over the closing quote. */
bool gait_scan_quoted(gait_map_scanner *scanner, const char **text);
/* Gives the name in lower case, cut to fit. */
bool gait_scan_texture(gait_map_scanner *scanner, char *name, size_t size);
