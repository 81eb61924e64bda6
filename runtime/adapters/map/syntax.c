#include "adapters/map/syntax.h"

#include <string.h>

#include "adapters/common/text_file.h"
#include "adapters/map/brush.h"
#include "core/error.h"
#include "core/text.h"

typedef struct map_parser {
    const gait_allocator *allocator;
    const char *path;
    char *at;
    uint32_t line;
    gait_map *map;
    gait_error *error;
} map_parser;

/* Passes white space and comments, and gives the character after them. */
static char peek(map_parser *parser) {
    for (;;) {
        if (parser->at[0] == '/' && parser->at[1] == '/') {
            parser->at += strcspn(parser->at, "\n");
        } else if (*parser->at == '\n' || gait_is_blank(*parser->at)) {
            parser->line += *parser->at++ == '\n';
        } else {
            return *parser->at;
        }
    }
}

static size_t word_length(const char *text) {
    return strcspn(text, " \t\f\v\n");
}

static bool fail_expecting(map_parser *parser, const char *wanted) {
    if (peek(parser) == '\0') {
        return gait_fail(parser->error, "%s:%u: expected %s, but the file ends; it seems to be cut off", parser->path,
                         parser->line - (parser->at[-1] == '\n'), wanted);
    }
    size_t length = word_length(parser->at);
    return gait_fail(parser->error, "%s:%u: expected %s, not '%.*s'%s", parser->path, parser->line, wanted,
                     length < 40 ? (int)length : 40, parser->at,
                     parser->at[length] ? "" : "; the file seems to be cut off");
}

static bool accept(map_parser *parser, char mark) {
    bool found = peek(parser) == mark;
    parser->at += found;
    return found;
}

static bool expect(map_parser *parser, char mark) {
    return accept(parser, mark) || fail_expecting(parser, (char[]){'\'', mark, '\'', '\0'});
}

static bool read_number(map_parser *parser, double *number) {
    peek(parser);
    const char *end = gait_parse_number(parser->at, number);
    if (!end || (word_length(end) > 0 && !strchr("()[]}/", *end))) {
        return fail_expecting(parser, "a finite number such as -1.5");
    }
    parser->at += end - parser->at;
    return true;
}

static bool skip_numbers(map_parser *parser, int count) {
    double unused;
    for (int i = 0; i < count; i++) {
        if (!read_number(parser, &unused)) {
            return false;
        }
    }
    return true;
}

/* A backslash escapes a quote, except the line's last: editors write Windows folders as "C:\wads\". */
static bool read_quoted(map_parser *parser, const char **text) {
    if (!expect(parser, '"')) {
        return false;
    }
    uint32_t first_line = parser->line;
    *text = parser->at;
    for (; *parser->at != '"'; parser->at++) {
        if (*parser->at == '\0') {
            return gait_fail(parser->error, "%s:%u: this quote is never closed; the file seems to be cut off",
                             parser->path, first_line);
        }
        parser->line += *parser->at == '\n';
        if (parser->at[0] == '\\' && parser->at[1] == '"' && parser->at[2 + strcspn(parser->at + 2, "\"\n")] == '"') {
            parser->at++;
        }
    }
    *parser->at++ = '\0';
    return true;
}

static bool read_point(map_parser *parser, gait_vec3 *point) {
    return expect(parser, '(') && read_number(parser, &point->x) && read_number(parser, &point->y) &&
           read_number(parser, &point->z) && expect(parser, ')');
}

static gait_map_contents contents_of(const char *texture, size_t length) {
    static const struct {
        const char *name;
        gait_map_contents contents;
    } special[] = {
        {"clip", GAIT_MAP_CLIP},          {"playerclip", GAIT_MAP_CLIP},        {"origin", GAIT_MAP_COMPILER_HINT},
        {"hint", GAIT_MAP_COMPILER_HINT}, {"hintskip", GAIT_MAP_COMPILER_HINT},
    };
    const char *end = texture + length, *name = end;
    while (name > texture && name[-1] != '/') { /* some games keep textures in folders */
        name--;
    }
    for (size_t i = 0; i < GAIT_COUNT_OF(special); i++) {
        if (gait_after_prefix(name, special[i].name) == end) {
            return special[i].contents;
        }
    }
    return *name == '*' || *name == '!' ? GAIT_MAP_LIQUID : GAIT_MAP_SOLID; /* Quake's and Half-Life's marks */
}

/* An unquoted name may hold any mark, as in "{fence" or "+0button". */
static bool read_texture(map_parser *parser, gait_map_contents *contents) {
    bool is_quoted = peek(parser) == '"';
    const char *texture = parser->at;
    if (is_quoted && !read_quoted(parser, &texture)) {
        return false;
    }
    size_t length = is_quoted ? strlen(texture) : word_length(texture);
    parser->at += is_quoted ? 0 : length;
    *contents = contents_of(texture, length);
    return true;
}

/* Standard has two offsets and Valve 220 two axes; then come a rotation and two scales. Later games add three flags. */
static bool skip_alignment(map_parser *parser) {
    bool is_valve = peek(parser) == '[';
    for (int axis = 0; axis < 2; axis++) {
        if (!(is_valve ? expect(parser, '[') && skip_numbers(parser, 4) && expect(parser, ']')
                       : skip_numbers(parser, 1))) {
            return false;
        }
    }
    return skip_numbers(parser, 3) && (!(gait_is_digit(peek(parser)) || *parser->at == '-') || skip_numbers(parser, 3));
}

static bool read_face(map_parser *parser, gait_map_brush *brush) {
    uint32_t line = parser->line;
    gait_vec3 a, b, c;
    gait_map_contents contents;
    if (!read_point(parser, &a) || !read_point(parser, &b) || !read_point(parser, &c) ||
        !read_texture(parser, &contents) || !skip_alignment(parser)) {
        return false;
    }
    gait_vec3 normal = v3_normalized(v3_cross(v3_sub(a, b), v3_sub(c, b))); /* clockwise, seen from outside */
    gait_plane plane = {normal, v3_dot(normal, b)};
    if (v3_is_zero(normal) || !isfinite(plane.offset)) {
        return gait_fail(parser->error, "%s:%u: the three points of this face do not span a plane", parser->path, line);
    }
    if (++brush->plane_count > GAIT_MAX_BRUSH_FACES) {
        return gait_fail(parser->error, "%s:%u: this brush is over the limit of %d faces", parser->path, brush->line,
                         GAIT_MAX_BRUSH_FACES);
    }
    brush->contents = contents > brush->contents ? contents : brush->contents;
    return GAIT_PUSH(parser->allocator, parser->map->planes, plane) || gait_fail_memory(parser->error);
}

static bool read_brush(map_parser *parser) {
    gait_map_brush brush = {.line = parser->line, .first_plane = parser->map->planes.count};
    while (!accept(parser, '}')) {
        if (gait_after_prefix(parser->at, "patchDef") || gait_after_prefix(parser->at, "brushDef")) {
            return gait_fail(parser->error, "%s:%u: %.8s is not supported; save the map as Standard or Valve 220",
                             parser->path, parser->line, parser->at);
        }
        if (*parser->at != '(') {
            return fail_expecting(parser, "a face or '}'");
        }
        if (!read_face(parser, &brush)) {
            return false;
        }
    }
    return GAIT_PUSH(parser->allocator, parser->map->brushes, brush) || gait_fail_memory(parser->error);
}

static bool read_property(map_parser *parser) {
    if (peek(parser) != '"') {
        return fail_expecting(parser, "a \"key\" \"value\" pair, a brush or '}'");
    }
    gait_map_property property = {.line = parser->line};
    if (!read_quoted(parser, &property.key) || !read_quoted(parser, &property.value)) {
        return false;
    }
    return GAIT_PUSH(parser->allocator, parser->map->properties, property) || gait_fail_memory(parser->error);
}

static bool read_entity(map_parser *parser) {
    gait_map *map = parser->map;
    if (!accept(parser, '{')) {
        return fail_expecting(parser, "'{' to begin an entity of a Quake map");
    }
    gait_map_entity entity = {parser->line, .first_property = map->properties.count, .first_brush = map->brushes.count};
    while (!accept(parser, '}')) {
        if (!(accept(parser, '{') ? read_brush(parser) : read_property(parser))) {
            return false;
        }
    }
    entity.property_count = map->properties.count - entity.first_property;
    entity.brush_count = map->brushes.count - entity.first_brush;
    return GAIT_PUSH(parser->allocator, map->entities, entity) || gait_fail_memory(parser->error);
}

bool gait_map_parse(const gait_allocator *allocator, const char *path, char *text, gait_map *map, gait_error *error) {
    map_parser parser = {.allocator = allocator, .path = path, .line = 1, .map = map, .error = error};
    parser.at = text;
    while (peek(&parser) != '\0') {
        if (!read_entity(&parser)) {
            return false;
        }
    }
    return true;
}

void gait_map_free(const gait_allocator *allocator, gait_map *map) {
    gait_free(allocator, map->entities.items);
    gait_free(allocator, map->properties.items);
    gait_free(allocator, map->brushes.items);
    gait_free(allocator, map->planes.items);
    *map = (gait_map){0};
}

const gait_map_property *gait_map_find(const gait_map *map, const gait_map_entity *entity, const char *key) {
    for (uint32_t i = entity->property_count; i-- > 0;) {
        const gait_map_property *property = &map->properties.items[entity->first_property + i];
        if (gait_same_ignoring_case(property->key, key)) {
            return property;
        }
    }
    return NULL;
}
