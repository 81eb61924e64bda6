#include "gait/ini.h"

#include <string.h>

#include "adapters/common/encoding.h"
#include "gait/base.h"
#include "gait/memory.h"
#include "gait/system.h"

/* A part of the file's text, which cannot be terminated until all of that is parsed. */
typedef struct span {
    char *start;
    size_t length;
} span;

/* Values refer to each other by index while their array grows. */
typedef struct parsed_value {
    span name, text;
    bool is_group;
    uint32_t first_item, next_item; /* 0 for none: an item always comes after its group */
} parsed_value;

typedef struct parsed_entry {
    span section, key;
    char operation;
    uint32_t line, value;
    const char *problem;
} parsed_entry;

struct gait_ini {
    gait_allocator allocator;
    char *text;
    GAIT_ARRAY(parsed_entry) entries;
    GAIT_ARRAY(gait_ini_value) values;
};

/* Functions that return false have filled `error`; a value that is merely malformed sets `problem` and goes on. */
typedef struct parser {
    gait_ini *ini;
    const char *path;
    gait_error *error;
    char *at;
    uint32_t line;
    span section;
    const char *problem;
    GAIT_ARRAY(parsed_value) values;
} parser;

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static bool is_one_of(char letter, const char *set) {
    return letter != '\0' && strchr(set, letter);
}

/* A comment ends the line too. "#" and "//" occur in colors and URLs, so they count only after a blank. */
static bool at_line_end(const parser *p) {
    const char *at = p->at;
    if (*at == '#' || (at[0] == '/' && at[1] == '/')) {
        return at == p->ini->text || is_blank(at[-1]) || at[-1] == '\n';
    }
    return *at == '\0' || *at == '\n' || *at == ';';
}

static void skip_blanks(parser *p) {
    p->at += strspn(p->at, " \t");
}

/* Inside parentheses, a backslash continues the line. Elsewhere it may be the end of a Windows path. */
static void skip_blanks_in_group(parser *p) {
    for (skip_blanks(p); *p->at == '\\'; skip_blanks(p)) {
        char *after = p->at + strspn(p->at, "\\ \t");
        if (*after != '\n') {
            return;
        }
        p->at = after + 1;
        p->line++;
    }
}

static bool take(parser *p, char letter) {
    bool is_there = *p->at == letter;
    p->at += is_there;
    return is_there;
}

/* The text up to one of `stops` or the end of the line, without blanks around it. */
static span take_until(parser *p, const char *stops) {
    skip_blanks(p);
    span text = {p->at, 0};
    for (; !at_line_end(p) && !is_one_of(*p->at, stops); p->at++) {
        if (!is_blank(*p->at)) {
            text.length = (size_t)(p->at - text.start) + 1;
        }
    }
    return text;
}

/* Removes the escapes in place. */
static span take_quoted(parser *p) {
    char quote = *p->at++;
    char *start = p->at, *out = p->at;
    while (!take(p, quote)) {
        if (*p->at == '\0' || *p->at == '\n') {
            p->problem = "the closing quote is missing";
            break;
        }
        p->at += p->at[0] == '\\' && (p->at[1] == quote || p->at[1] == '\\');
        *out++ = *p->at++;
    }
    return (span){start, (size_t)(out - start)};
}

/* An item may look like a call, as in NSLOCTEXT("a", "b"), whose commas and parentheses are its own. */
static span take_bare_item(parser *p) {
    span text = take_until(p, ",()");
    size_t open = 0;
    for (bool is_quoted = false; *p->at == '(' || (open > 0 && *p->at != '\0' && *p->at != '\n'); p->at++) {
        is_quoted ^= *p->at == '"' && p->at[-1] != '\\';
        open += !is_quoted && *p->at == '(';
        open -= !is_quoted && *p->at == ')';
        text.length = (size_t)(p->at - text.start) + 1;
    }
    return text;
}

static span take_item_name(parser *p) {
    char *start = p->at;
    span name = take_until(p, "=,()\"");
    if (!take(p, '=')) {
        p->at = start;
        name.length = 0;
    }
    return name;
}

static bool parse_value(parser *p, span name, int depth);

// NOLINTNEXTLINE(misc-no-recursion): GAIT_INI_MAX_DEPTH bounds it
static bool parse_items(parser *p, uint32_t group, int depth) {
    if (depth > GAIT_INI_MAX_DEPTH) {
        return gait_fail(p->error, "%s:%u: parentheses nest deeper than the limit of %d", p->path, p->line,
                         GAIT_INI_MAX_DEPTH);
    }
    uint32_t previous = 0;
    bool may_go_on = true;
    for (skip_blanks_in_group(p); !p->problem && !take(p, ')'); skip_blanks_in_group(p)) {
        if (at_line_end(p) || !may_go_on) {
            p->problem = at_line_end(p) ? "a closing ')' is missing" : "a ',' is missing between two items";
            break;
        }
        uint32_t item = p->values.count;
        if (!parse_value(p, take_item_name(p), depth)) {
            return false;
        }
        parsed_value *values = p->values.items;
        *(previous ? &values[previous].next_item : &values[group].first_item) = item;
        previous = item;
        skip_blanks_in_group(p);
        may_go_on = take(p, ',');
    }
    return true;
}

/* Appends the value, and after it its items. */
// NOLINTNEXTLINE(misc-no-recursion): GAIT_INI_MAX_DEPTH bounds it
static bool parse_value(parser *p, span name, int depth) {
    skip_blanks(p);
    parsed_value value = {.name = name, .text = {p->at, 0}, .is_group = take(p, '(')};
    if (!value.is_group && is_one_of(*p->at, "\"'")) {
        value.text = take_quoted(p);
    } else if (!value.is_group) {
        value.text = depth > 0 ? take_bare_item(p) : take_until(p, "");
    }
    if (!GAIT_PUSH(&p->ini->allocator, p->values, value)) {
        return gait_fail_memory(p->error);
    }
    return !value.is_group || parse_items(p, p->values.count - 1, depth + 1);
}

/* Unreal takes the quotes off a value before it looks inside, so Key="(X=1)" is a group too. */
static void unquote_group(parser *p) {
    skip_blanks(p);
    if (p->at[0] == '"' && p->at[1] == '(') {
        char *start = p->at + 1;
        char *end = start + take_quoted(p).length;
        memset(end, ' ', (size_t)(p->at - end));
        p->at = start;
    }
}

static bool parse_entry(parser *p) {
    parsed_entry entry = {.section = p->section, .operation = '=', .line = p->line, .value = p->values.count};
    if (is_one_of(*p->at, "+-.!")) {
        entry.operation = *p->at++;
    }
    entry.key = take_until(p, "=");
    bool is_assignment = (take(p, '=') || entry.operation == '!') && entry.key.length > 0;
    p->problem = is_assignment ? NULL : "expected Key=Value";
    unquote_group(p);
    if (is_assignment && !parse_value(p, (span){p->at, 0}, 0)) {
        return false;
    }
    skip_blanks(p);
    entry.problem = p->problem || at_line_end(p) ? p->problem : "there is more text after the value";
    return GAIT_PUSH(&p->ini->allocator, p->ini->entries, entry) || gait_fail_memory(p->error);
}

static bool parse_section_header(parser *p) {
    p->section = take_until(p, "]");
    return take(p, ']') || gait_fail(p->error, "%s:%u: the section's closing ']' is missing", p->path, p->line);
}

static bool parse_lines(parser *p) {
    do {
        p->line++;
        skip_blanks(p);
        if (!at_line_end(p) && !(take(p, '[') ? parse_section_header(p) : parse_entry(p))) {
            return false;
        }
        p->at += strcspn(p->at, "\n");
    } while (take(p, '\n'));
    return true;
}

static const char *text_of(span text) {
    return text.length > 0 ? text.start : "";
}

/* What follows a span is a blank or a mark, never a part of another. */
static const char *terminate(span text) {
    if (text.length > 0) {
        text.start[text.length] = '\0';
    }
    return text_of(text);
}

static bool publish(const parser *p) {
    gait_ini *ini = p->ini;
    if (!GAIT_RESERVE(&ini->allocator, ini->values, p->values.count + 1)) {
        return gait_fail_memory(p->error);
    }
    gait_ini_value *values = ini->values.items;
    for (; ini->values.count < p->values.count; ini->values.count++) {
        const parsed_value *value = &p->values.items[ini->values.count];
        values[ini->values.count] =
            (gait_ini_value){.name = terminate(value->name),
                             .text = terminate(value->text),
                             .is_group = value->is_group,
                             .first_item = value->first_item ? &values[value->first_item] : NULL,
                             .next_item = value->next_item ? &values[value->next_item] : NULL};
    }
    for (uint32_t i = 0; i < ini->entries.count; i++) {
        terminate(ini->entries.items[i].section);
        terminate(ini->entries.items[i].key);
    }
    return true;
}

gait_ini *gait_ini_create_from_bytes(const gait_allocator *allocator, const char *name, gait_bytes bytes,
                                     gait_error *error) {
    if (!name || (!bytes.data && bytes.size > 0)) {
        gait_fail(error, "an ini file needs a name and its bytes");
        return NULL;
    }
    if (bytes.size > GAIT_MAX_SCRIPT_BYTES) {
        gait_fail(error, "%s: the file is over the limit of %zu MiB", name, GAIT_MAX_SCRIPT_BYTES >> 20);
        return NULL;
    }
    gait_ini *ini = gait_allocate(allocator, 1, sizeof *ini);
    if (!ini) {
        gait_fail_memory(error);
        return NULL;
    }
    ini->allocator = allocator ? *allocator : (gait_allocator){0};
    ini->text = gait_decode_text(allocator, name, bytes.data ? (const char *)bytes.data : "", bytes.size, error);
    parser p = {.ini = ini, .path = name, .error = error, .at = ini->text, .section = {ini->text, 0}};
    const bool ok = ini->text && parse_lines(&p) && publish(&p);
    gait_free(allocator, p.values.items);
    if (!ok) {
        gait_ini_destroy(ini);
        return NULL;
    }
    return ini;
}

gait_ini *gait_ini_create(const gait_allocator *allocator, const char *path, gait_error *error) {
    if (!path) {
        gait_fail(error, "an ini file needs a path");
        return NULL;
    }
    size_t size = 0;
    char *text = gait_read_file(allocator, path, GAIT_MAX_SCRIPT_BYTES, &size, error);
    const gait_bytes bytes = {(const uint8_t *)text, (uint32_t)size};
    gait_ini *ini = text ? gait_ini_create_from_bytes(allocator, path, bytes, error) : NULL;
    gait_free(allocator, text);
    return ini;
}

void gait_ini_destroy(gait_ini *ini) {
    if (!ini) {
        return;
    }
    const gait_allocator allocator = ini->allocator;
    gait_free(&allocator, ini->text);
    gait_free(&allocator, ini->entries.items);
    gait_free(&allocator, ini->values.items);
    gait_free(&allocator, ini);
}

uint32_t gait_ini_entry_count(const gait_ini *ini) {
    return ini ? ini->entries.count : 0;
}

gait_ini_entry gait_ini_entry_at(const gait_ini *ini, uint32_t index) {
    if (index >= gait_ini_entry_count(ini)) {
        return (gait_ini_entry){0};
    }
    const parsed_entry *entry = &ini->entries.items[index];
    return (gait_ini_entry){.section = text_of(entry->section),
                            .key = text_of(entry->key),
                            .operation = entry->operation,
                            .line = entry->line,
                            .value = entry->problem ? NULL : &ini->values.items[entry->value],
                            .problem = entry->problem};
}
