#include "gait/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/text.h"

enum { LONGEST_COMPARED = 63, MOST_LISTED = 16 };

bool gait_fail(gait_error *error, const char *format, ...) {
    if (!error || !format) {
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool gait_fail_memory(gait_error *error) {
    return gait_fail(error, "out of memory");
}

void gait_error_append(gait_error *error, const char *format, ...) {
    if (!error || !format) {
        return;
    }
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int compared_length(const char *text) {
    size_t length = strlen(text);
    return length < LONGEST_COMPARED ? (int)length : LONGEST_COMPARED;
}

/* Edits that turn one name into the other, ignoring case. Swapping two neighbors is one edit. */
static int edit_distance(const char *a, const char *b) {
    int a_length = compared_length(a), b_length = compared_length(b);
    int cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int replace = cost[i - 1][j - 1] + (gait_lower(a[i - 1]) != gait_lower(b[j - 1]));
            cost[i][j] = smaller(replace, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a_length][b_length];
}

void gait_suggestion_offer(gait_suggestion *suggestion, const char *candidate) {
    if (!suggestion || !suggestion->wrong || !candidate) {
        return;
    }
    int distance = edit_distance(suggestion->wrong, candidate);
    int tolerated = 1 + compared_length(suggestion->wrong) / 4;
    bool is_part = strlen(suggestion->wrong) > 3 && strstr(candidate, suggestion->wrong);
    const char *without_on = gait_after_prefix(suggestion->wrong, "on_"); /* as in on_enter for enter */
    distance = without_on && strcmp(without_on, candidate) == 0 ? 0 : distance;
    if (suggestion->wrong[0] && (distance <= tolerated || is_part) &&
        (!suggestion->nearest || distance < suggestion->nearest_distance)) {
        suggestion->nearest = candidate;
        suggestion->nearest_distance = distance;
    }
    if (suggestion->offered < MOST_LISTED) {
        size_t used = strlen(suggestion->listing);
        (void)snprintf(suggestion->listing + used, sizeof suggestion->listing - used, "%s%s", used ? ", " : "",
                       candidate);
    }
    suggestion->offered++;
}

bool gait_suggestion_append(const gait_suggestion *suggestion, gait_error *error) {
    if (suggestion && suggestion->nearest) {
        gait_error_append(error, "; did you mean '%s'?", suggestion->nearest);
    } else if (!suggestion || suggestion->offered == 0) {
        gait_error_append(error, "; there are none");
    } else {
        gait_error_append(error, "; the choices are %s%s", suggestion->listing,
                          suggestion->offered > MOST_LISTED ? " and more" : "");
    }
    return false;
}

int32_t gait_find_name(const char *const *names, uint32_t count, const char *name, const char *what,
                       gait_error *error) {
    count = names ? count : 0;
    name = name ? name : "";
    for (uint32_t i = 0; i < count; i++) {
        if (names[i] && strcmp(names[i], name) == 0) {
            return (int32_t)i;
        }
    }
    gait_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < count; i++) {
        gait_suggestion_offer(&suggestion, names[i]);
    }
    gait_fail(error, "no %s '%s'", what ? what : "name", name);
    gait_suggestion_append(&suggestion, error);
    return -1;
}
