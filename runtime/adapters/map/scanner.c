#include "adapters/map/scanner.h"

#include <string.h>

#include "adapters/common/text_file.h"
#include "core/text.h"
#include "gait/base.h"

/* QuArK starts its comments with a semicolon for some games. */
char gait_scan_peek(gait_map_scanner *scanner) {
    for (;;) {
        if (scanner->at[0] == ';' || (scanner->at[0] == '/' && scanner->at[1] == '/')) {
            scanner->at += strcspn(scanner->at, "\n");
        } else if (*scanner->at == '\n' || gait_is_blank(*scanner->at)) {
            scanner->line += *scanner->at++ == '\n';
        } else {
            return *scanner->at;
        }
    }
}

static size_t word_length(const char *text) {
    return strcspn(text, " \t\f\v\n");
}

static bool ends_word(char letter) {
    return letter == '\0' || strchr(" \t\f\v\n()[]{}/;", letter);
}

bool gait_scan_fail_expecting(gait_map_scanner *scanner, const char *wanted) {
    if (gait_scan_peek(scanner) == '\0') {
        return gait_fail(scanner->error, "%s:%u: expected %s, but the file ends; it seems to be cut off", scanner->path,
                         scanner->line - (scanner->at[-1] == '\n'), wanted);
    }
    size_t length = word_length(scanner->at);
    return gait_fail(scanner->error, "%s:%u: expected %s, not '%.*s'%s", scanner->path, scanner->line, wanted,
                     length < 40 ? (int)length : 40, scanner->at,
                     scanner->at[length] ? "" : "; the file seems to be cut off");
}

bool gait_scan_accept(gait_map_scanner *scanner, char mark) {
    bool found = gait_scan_peek(scanner) == mark;
    scanner->at += found;
    return found;
}

bool gait_scan_accept_word(gait_map_scanner *scanner, const char *word) {
    gait_scan_peek(scanner);
    const char *end = gait_after_prefix(scanner->at, word);
    bool found = end && ends_word(*end);
    scanner->at += found ? strlen(word) : 0;
    return found;
}

bool gait_scan_expect(gait_map_scanner *scanner, char mark) {
    return gait_scan_accept(scanner, mark) || gait_scan_fail_expecting(scanner, (char[]){'\'', mark, '\'', '\0'});
}

bool gait_scan_numbers(gait_map_scanner *scanner, int count, double *numbers) {
    for (int i = 0; i < count; i++) {
        gait_scan_peek(scanner);
        const char *end = gait_parse_number(scanner->at, &numbers[i]);
        if (!end || !ends_word(*end)) {
            return gait_scan_fail_expecting(scanner, "a finite number such as -1.5");
        }
        scanner->at += end - scanner->at;
    }
    return true;
}

bool gait_scan_list(gait_map_scanner *scanner, const char marks[2], int count, double *numbers) {
    return gait_scan_expect(scanner, marks[0]) && gait_scan_numbers(scanner, count, numbers) &&
           gait_scan_expect(scanner, marks[1]);
}

/* A backslash escapes a quote, except the line's last: editors write Windows folders as "C:\wads\". */
bool gait_scan_quoted(gait_map_scanner *scanner, const char **text) {
    if (!gait_scan_expect(scanner, '"')) {
        return false;
    }
    uint32_t first_line = scanner->line;
    *text = scanner->at;
    for (; *scanner->at != '"'; scanner->at++) {
        const char *at = scanner->at;
        if (*at == '\0') {
            return gait_fail(scanner->error, "%s:%u: this quote is never closed; the file seems to be cut off",
                             scanner->path, first_line);
        }
        scanner->line += *at == '\n';
        scanner->at += at[0] == '\\' && at[1] == '"' && at[2 + strcspn(at + 2, "\"\n")] == '"';
    }
    *scanner->at++ = '\0';
    return true;
}

/* An unquoted name may hold any mark, as in "{fence" or "+0button", and so may start with a semicolon. */
bool gait_scan_texture(gait_map_scanner *scanner, char *name, size_t size) {
    scanner->at += gait_after_blanks(scanner->at) - scanner->at;
    bool is_quoted = *scanner->at != ';' && gait_scan_peek(scanner) == '"';
    const char *written = scanner->at;
    if (is_quoted && !gait_scan_quoted(scanner, &written)) {
        return false;
    }
    size_t length = is_quoted ? strlen(written) : word_length(written);
    scanner->at += is_quoted ? 0 : length;
    length = length < size ? length : size - 1;
    for (size_t i = 0; i < length; i++) {
        name[i] = gait_lower(written[i]);
    }
    name[length] = '\0';
    return true;
}
