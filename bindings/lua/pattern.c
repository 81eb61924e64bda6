#include "lua/pattern.h"

#include <string.h>

enum { STEPS_PER_INSTRUCTION = 2, STEPS_PER_CHARGE = 4096, BYTES_PER_STEP = 32, MOST_OPEN_CHOICES = 200 };

static void spend(gait_matcher *matcher, size_t steps) {
    matcher->steps += steps;
    if (matcher->steps >= STEPS_PER_CHARGE) {
        gait_end_matching(matcher);
    }
}

void gait_begin_matching(gait_matcher *matcher, lua_State *L, int text, int pattern) {
    size_t text_size, pattern_size;
    matcher->L = L;
    matcher->text = luaL_checklstring(L, text, &text_size);
    matcher->pattern = luaL_checklstring(L, pattern, &pattern_size);
    matcher->text_end = matcher->text + text_size;
    matcher->pattern_end = matcher->pattern + pattern_size;
    matcher->steps = 0;
    matcher->capture_count = 0;
}

void gait_end_matching(gait_matcher *matcher) {
    gait_charge(matcher->L, (int64_t)(matcher->steps / STEPS_PER_INSTRUCTION));
    matcher->steps = 0;
}

/* A script can catch the error and try again, so the work up to it must count. */
static _Noreturn void refuse(gait_matcher *matcher, const char *problem) {
    gait_end_matching(matcher);
    gait_raise_text(matcher->L, "%s", problem);
}

/* Items: one byte, ".", a class such as "%d", or a set in brackets --------------------------------------------------
 */

static bool is_between(int byte, int low, int high) {
    return byte >= low && byte <= high;
}

static bool is_letter(int byte) {
    return is_between(byte | 0x20, 'a', 'z');
}

/* `name` follows a "%". A capital names the opposite class, and what names no class stands for itself. */
static bool is_in_class(int byte, int name) {
    const bool is_wanted = name >= 'a';
    switch (is_letter(name) ? name | 0x20 : 0) {
    case 'a':
        return is_wanted == is_letter(byte);
    case 'c':
        return is_wanted == (byte < ' ' || byte == 0x7F);
    case 'd':
        return is_wanted == is_between(byte, '0', '9');
    case 'g':
        return is_wanted == is_between(byte, '!', '~');
    case 'l':
        return is_wanted == is_between(byte, 'a', 'z');
    case 'p':
        return is_wanted == (is_between(byte, '!', '~') && !is_letter(byte) && !is_between(byte, '0', '9'));
    case 's':
        return is_wanted == (byte == ' ' || is_between(byte, '\t', '\r'));
    case 'u':
        return is_wanted == is_between(byte, 'A', 'Z');
    case 'w':
        return is_wanted == (is_letter(byte) || is_between(byte, '0', '9'));
    case 'x':
        return is_wanted == (is_between(byte, '0', '9') || is_between(byte | 0x20, 'a', 'f'));
    case 'z':
        return is_wanted == (byte == 0);
    default:
        return byte == name;
    }
}

typedef struct item {
    const unsigned char *start, *end;
} item;

static bool is_in_set(int byte, item set) {
    const bool is_inverted = set.start[1] == '^';
    const unsigned char *member = set.start + 1 + is_inverted, *bracket = set.end - 1;
    bool is_found = false;
    while (!is_found && member < bracket) {
        if (*member == '%') {
            is_found = is_in_class(byte, member[1]);
            member += 2;
        } else if (member + 2 < bracket && member[1] == '-') {
            is_found = is_between(byte, member[0], member[2]);
            member += 3;
        } else {
            is_found = byte == *member++;
        }
    }
    return is_found != is_inverted;
}

static item read_item(gait_matcher *matcher, const char *start) {
    const char *last = start, *stop = matcher->pattern_end;
    if (*start == '%' && ++last == stop) {
        refuse(matcher, "malformed pattern (ends with '%')");
    }
    if (*start == '[') {
        const char *first = start + 1 + (start[1] == '^'); /* which may be a "]" */
        for (last = first; last < stop && (last == first || *last != ']');) {
            last += *last == '%' && last + 1 < stop ? 2 : 1;
        }
        spend(matcher, (size_t)(last - start) / 4);
        if (last == stop) {
            refuse(matcher, "malformed pattern (missing ']')");
        }
    }
    return (item){(const unsigned char *)start, (const unsigned char *)last + 1};
}

static inline bool fits(gait_matcher *matcher, item wanted, const char *at) {
    spend(matcher, 1 + (size_t)(wanted.end - wanted.start) / 2);
    if (at == matcher->text_end) {
        return false;
    }
    const int byte = (unsigned char)*at, kind = *wanted.start;
    return kind == '%'   ? is_in_class(byte, wanted.start[1])
           : kind == '[' ? is_in_set(byte, wanted)
                         : kind == '.' || kind == byte;
}

/* What matches in one way or not at all. Each passes its part of the pattern, and gives the text's rest or NULL ---- */

static const char *pass_balanced(gait_matcher *matcher, const char *at, const char **pattern) {
    if (matcher->pattern_end - *pattern < 4) {
        refuse(matcher, "malformed pattern (missing arguments to '%b')");
    }
    const char opening = (*pattern)[2], closing = (*pattern)[3];
    *pattern += 4;
    if (at == matcher->text_end || *at != opening) {
        return NULL;
    }
    size_t open = 1;
    for (at++; open > 0 && at < matcher->text_end; at++) {
        spend(matcher, 1);
        open = *at == closing ? open - 1 : open + (*at == opening);
    }
    return open == 0 ? at : NULL;
}

static const char *pass_frontier(gait_matcher *matcher, const char *at, const char **pattern) {
    if ((*pattern)[2] != '[') {
        refuse(matcher, "missing '[' after '%f' in pattern");
    }
    const item set = read_item(matcher, *pattern + 2);
    *pattern = (const char *)set.end;
    const int before = at == matcher->text ? 0 : (unsigned char)at[-1];
    return is_in_set((unsigned char)*at, set) && !is_in_set(before, set) ? at : NULL;
}

static const char *pass_copy(gait_matcher *matcher, const char *at, const char **pattern) {
    const int number = (*pattern)[1] - '0';
    *pattern += 2;
    if (number == 0 || number > matcher->capture_count || !matcher->captures[number - 1].end) {
        refuse(matcher, lua_pushfstring(matcher->L, "invalid capture index %%%d in pattern", number));
    }
    const gait_capture *original = &matcher->captures[number - 1];
    const size_t size = (size_t)(original->end - original->start);
    if (original->is_position || size > (size_t)(matcher->text_end - at)) {
        return NULL;
    }
    spend(matcher, size / BYTES_PER_STEP);
    return memcmp(original->start, at, size) == 0 ? at + size : NULL;
}

/* Backtracking ----------------------------------------------------------------------------------------------------- */

static const char *match_rest(gait_matcher *matcher, const char *at, const char *pattern, int depth);

static const char *open_capture(gait_matcher *matcher, const char *at, const char *pattern, int depth) {
    if (matcher->capture_count == GAIT_MOST_CAPTURES) {
        refuse(matcher, "too many captures");
    }
    const bool is_position = pattern[1] == ')';
    matcher->captures[matcher->capture_count++] = (gait_capture){at, is_position ? at : NULL, is_position};
    const char *end = match_rest(matcher, at, pattern + 1 + is_position, depth + 1);
    matcher->capture_count -= !end;
    return end;
}

static const char *close_capture(gait_matcher *matcher, const char *at, const char *pattern, int depth) {
    int open = matcher->capture_count - 1;
    while (open >= 0 && matcher->captures[open].end) {
        open--;
    }
    if (open < 0) {
        refuse(matcher, "invalid pattern capture");
    }
    matcher->captures[open].end = at;
    const char *end = match_rest(matcher, at, pattern + 1, depth + 1);
    matcher->captures[open].end = end ? at : NULL;
    return end;
}

/* The item fits at `at`, and is followed by one of "*+?-". */
static const char *match_repeated(gait_matcher *matcher, const char *at, item repeated, int depth) {
    const char *rest = (const char *)repeated.end + 1, *end;
    const int mark = *repeated.end;
    if (mark == '-') {
        while (!(end = match_rest(matcher, at, rest, depth + 1)) && fits(matcher, repeated, at)) {
            at++;
        }
        return end;
    }
    const char *shortest = at + (mark == '+'), *tried = at + 1;
    while (mark != '?' && fits(matcher, repeated, tried)) {
        tried++;
    }
    while (!(end = match_rest(matcher, tried, rest, depth + 1)) && tried > shortest) {
        tried--;
    }
    return end;
}

/* Lua ends every string with a zero, so looking one byte ahead is safe. */
static const char *match_rest(gait_matcher *matcher, const char *at, const char *pattern, int depth) {
    if (depth > MOST_OPEN_CHOICES) {
        refuse(matcher, "pattern too complex");
    }
    while (at && pattern < matcher->pattern_end) {
        spend(matcher, 1);
        const int escaped = *pattern == '%' ? pattern[1] : 0;
        if (*pattern == '(' || *pattern == ')') {
            return (*pattern == '(' ? open_capture : close_capture)(matcher, at, pattern, depth);
        }
        if (*pattern == '$' && pattern + 1 == matcher->pattern_end) {
            return at == matcher->text_end ? at : NULL;
        }
        if (escaped == 'b' || escaped == 'f' || is_between(escaped, '0', '9')) {
            at = (escaped == 'b' ? pass_balanced : escaped == 'f' ? pass_frontier : pass_copy)(matcher, at, &pattern);
            continue;
        }
        const item next = read_item(matcher, pattern);
        const bool may_be_absent = *next.end == '*' || *next.end == '?' || *next.end == '-';
        const bool is_there = fits(matcher, next, at);
        if (is_there && (may_be_absent || *next.end == '+')) {
            return match_repeated(matcher, at, next, depth);
        }
        pattern = (const char *)next.end + may_be_absent;
        at = is_there ? at + 1 : may_be_absent ? at : NULL;
    }
    return at;
}

const char *gait_match_at(gait_matcher *matcher, const char *at) {
    matcher->capture_count = 0;
    spend(matcher, 1);
    return match_rest(matcher, at, matcher->pattern, 1);
}

const char *gait_find_plain(gait_matcher *matcher, const char *at) {
    const size_t size = (size_t)(matcher->pattern_end - matcher->pattern);
    while (size > 0 && size <= (size_t)(matcher->text_end - at)) {
        const size_t places = (size_t)(matcher->text_end - at) - size + 1;
        const char *candidate = memchr(at, *matcher->pattern, places);
        spend(matcher, 2 + (size + (candidate ? (size_t)(candidate - at) : places)) / BYTES_PER_STEP);
        if (!candidate || memcmp(candidate, matcher->pattern, size) == 0) {
            return candidate;
        }
        at = candidate + 1;
    }
    return size == 0 ? at : NULL;
}
