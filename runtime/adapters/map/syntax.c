#include "adapters/map/syntax.h"

#include <string.h>

#include "adapters/common/text_file.h"
#include "adapters/map/brush.h"
#include "adapters/map/patch.h"
#include "adapters/map/scanner.h"
#include "core/text.h"
#include "gait/base.h"

enum { TEXTURE_SIZE = 512 };

typedef struct map_parser {
    const gait_allocator *allocator;
    gait_map_scanner *text;
    gait_map *map;
    bool is_game_declared;
} map_parser;

/* What a line looks like tells the game, unless the file's heading has. */
static void suspect(const map_parser *parser, gait_map_game game) {
    if (!parser->is_game_declared && game > parser->map->game) {
        parser->map->game = game;
    }
}

/* TrenchBroom starts a file with comments, one of which is like "// Format: Quake3 (Valve)". */
static void read_heading(map_parser *parser) {
    static const char *const formats[] = {
        [GAIT_MAP_HEXEN_2] = "Hexen2", [GAIT_MAP_QUAKE_2] = "Quake2", [GAIT_MAP_QUAKE_3] = "Quake3"};
    const char *at = parser->text->at;
    while ((at = gait_after_prefix(at + strspn(at, " \t\f\v\n"), "//"))) {
        const char *format = gait_after_prefix(gait_after_blanks(at), "Format:");
        for (gait_map_game game = GAIT_MAP_HEXEN_2; format && game <= GAIT_MAP_QUAKE_3; game++) {
            if (gait_after_prefix(gait_after_blanks(format), formats[game])) {
                parser->map->game = game;
                parser->is_game_declared = true;
            }
        }
        at += strcspn(at, "\n");
    }
}

static bool read_texture(const map_parser *parser, gait_map_contents *contents) {
    char name[TEXTURE_SIZE];
    if (!gait_scan_texture(parser->text, name, sizeof name)) {
        return false;
    }
    if (strcmp(name, "common/caulk") == 0) {
        suspect(parser, GAIT_MAP_QUAKE_3);
    }
    *contents = gait_contents_of_texture(name);
    return true;
}

static bool skip_texture_matrix(gait_map_scanner *text) {
    double first[3], second[3];
    return gait_scan_expect(text, '(') && gait_scan_list(text, "()", 3, first) &&
           gait_scan_list(text, "()", 3, second) && gait_scan_expect(text, ')');
}

/* Standard has two offsets and Valve 220 two axes; then come a rotation and two scales. */
static bool skip_alignment(const map_parser *parser) {
    gait_map_scanner *text = parser->text;
    double unused[5];
    if (gait_scan_peek(text) != '[') {
        return gait_scan_numbers(text, 5, unused);
    }
    parser->map->form = GAIT_MAP_VALVE_220;
    double across[4], down[4];
    return gait_scan_list(text, "[]", 4, across) && gait_scan_list(text, "[]", 4, down) &&
           gait_scan_numbers(text, 3, unused);
}

static bool is_at_number(gait_map_scanner *text) {
    return gait_is_digit(gait_scan_peek(text)) || *text->at == '-';
}

/* Editors write the highest bit as a sign, or not. */
static uint32_t as_flags(double number) {
    return fabs(number) < 0x1p32 ? (uint32_t)(int64_t)number : 0;
}

/* Hexen 2 ends a face with one number that nothing uses; later games with contents, surface flags and a value. */
static bool read_flags(const map_parser *parser, gait_map_contents *contents) {
    gait_map_scanner *text = parser->text;
    double numbers[3];
    if (!is_at_number(text)) {
        return true;
    }
    if (!gait_scan_numbers(text, 1, numbers)) {
        return false;
    }
    if (!is_at_number(text)) {
        suspect(parser, GAIT_MAP_HEXEN_2);
        return true;
    }
    if (!gait_scan_numbers(text, 2, numbers + 1)) {
        return false;
    }
    suspect(parser, GAIT_MAP_QUAKE_2);
    *contents = gait_contents_of_flags(as_flags(numbers[0]), as_flags(numbers[1]), *contents);
    return !is_at_number(text) ||
           gait_fail(text->error,
                     "%s:%u: this face has more than three flags, as Daikatana's do; that is not supported", text->path,
                     text->line);
}

static bool read_point(gait_map_scanner *text, int number_count, gait_vec3 *point) {
    double numbers[5] = {0};
    bool ok = gait_scan_list(text, "()", number_count, numbers);
    *point = v3(numbers[0], numbers[1], numbers[2]);
    return ok;
}

static bool read_face(const map_parser *parser, bool is_primitive, gait_map_shape *brush) {
    gait_map_scanner *text = parser->text;
    uint32_t line = text->line;
    gait_vec3 a, b, c;
    gait_map_contents by_texture;
    if (!read_point(text, 3, &a) || !read_point(text, 3, &b) || !read_point(text, 3, &c) ||
        (is_primitive && !skip_texture_matrix(text)) || !read_texture(parser, &by_texture)) {
        return false;
    }
    gait_map_contents by_flags = by_texture;
    if ((!is_primitive && !skip_alignment(parser)) || !read_flags(parser, &by_flags)) {
        return false;
    }
    if (brush->plane_count + brush->bad_face_count == GAIT_MAX_BRUSH_FACES) {
        return gait_fail(text->error, "%s:%u: this brush is over the limit of %d faces", text->path, brush->line,
                         GAIT_MAX_BRUSH_FACES);
    }
    gait_vec3 normal = v3_normalized(v3_cross(v3_sub(a, b), v3_sub(c, b))); /* clockwise, seen from outside */
    gait_plane plane = {normal, v3_dot(normal, b)};
    if (v3_is_zero(normal) || !isfinite(plane.offset)) {
        brush->bad_face_count++;
        return GAIT_PUSH(parser->allocator, parser->map->bad_faces, line) || gait_fail_memory(text->error);
    }
    brush->plane_count++;
    brush->by_textures = gait_mixed_contents(brush->by_textures, by_texture);
    brush->by_flags = gait_mixed_contents(brush->by_flags, by_flags);
    return GAIT_PUSH(parser->allocator, parser->map->planes, plane) || gait_fail_memory(text->error);
}

/* Radiant may keep keys of its own in a brush primitive or a patch. */
static bool skip_editor_keys(gait_map_scanner *text) {
    bool ok = true;
    for (const char *key, *value; ok && gait_scan_peek(text) == '"';) {
        ok = gait_scan_quoted(text, &key) && gait_scan_quoted(text, &value);
    }
    return ok;
}

/* Up to and with the closing brace. */
static bool read_faces(const map_parser *parser, bool is_primitive, gait_map_shape *brush) {
    gait_map_scanner *text = parser->text;
    while (!is_primitive || skip_editor_keys(text)) {
        if (gait_scan_accept(text, '}')) {
            return true;
        }
        if (*text->at != '(') {
            return gait_scan_fail_expecting(text, "a face or '}'");
        }
        if (!read_face(parser, is_primitive, brush)) {
            return false;
        }
    }
    return false;
}

static bool read_patch_size(gait_map_scanner *text, gait_map_shape *patch) {
    double sizes[5];
    if (!gait_scan_list(text, "()", 5, sizes)) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        if (sizes[i] < 1 || sizes[i] > GAIT_MAX_PATCH_SIDE || sizes[i] != floor(sizes[i])) {
            return gait_fail(text->error, "%s:%u: a patch's side has a whole number of points, up to the limit of %d",
                             text->path, text->line, GAIT_MAX_PATCH_SIDE);
        }
    }
    patch->rows = (uint32_t)sizes[0];
    patch->columns = (uint32_t)sizes[1];
    return true;
}

static bool read_patch_row(const map_parser *parser, uint32_t columns) {
    gait_map_scanner *text = parser->text;
    bool ok = gait_scan_expect(text, '(');
    for (uint32_t i = 0; ok && i < columns; i++) {
        gait_vec3 point;
        ok = read_point(text, 5, &point) && /* the last two place the texture */
             (GAIT_PUSH(parser->allocator, parser->map->points, point) || gait_fail_memory(text->error));
    }
    return ok && gait_scan_expect(text, ')');
}

static bool read_patch(const map_parser *parser, gait_map_shape *patch) {
    gait_map_scanner *text = parser->text;
    bool ok = read_texture(parser, &patch->by_textures) && read_patch_size(text, patch) && gait_scan_expect(text, '(');
    for (uint32_t i = 0; ok && i < patch->rows; i++) {
        ok = read_patch_row(parser, patch->columns);
    }
    patch->is_patch = true;
    patch->by_flags = patch->by_textures;
    return ok && gait_scan_expect(text, ')') && skip_editor_keys(text) && gait_scan_expect(text, '}');
}

static bool refuse_other_shapes(gait_map_scanner *text) {
    static const char *const words[] = {"brushDef3", "patchDef3", "patchDef5", "terrainDef"};
    for (size_t i = 0; i < GAIT_COUNT_OF(words); i++) {
        if (gait_scan_accept_word(text, words[i])) {
            return gait_fail(text->error, "%s:%u: %s is not supported; save the map in a format of Quake 1, 2 or 3",
                             text->path, text->line, words[i]);
        }
    }
    return true;
}

static bool read_shape(const map_parser *parser) {
    gait_map_scanner *text = parser->text;
    gait_map *map = parser->map;
    gait_map_shape shape = {.line = text->line,
                            .first_plane = map->planes.count,
                            .first_bad_face = map->bad_faces.count,
                            .first_point = map->points.count};
    bool ok;
    if (gait_scan_accept_word(text, "patchDef2")) {
        suspect(parser, GAIT_MAP_QUAKE_3);
        ok = gait_scan_expect(text, '{') && read_patch(parser, &shape) && gait_scan_expect(text, '}');
    } else if (gait_scan_accept_word(text, "brushDef")) {
        suspect(parser, GAIT_MAP_QUAKE_3);
        map->form = GAIT_MAP_BRUSH_PRIMITIVES;
        ok = gait_scan_expect(text, '{') && read_faces(parser, true, &shape) && gait_scan_expect(text, '}');
    } else {
        ok = refuse_other_shapes(text) && read_faces(parser, false, &shape);
    }
    return ok && (GAIT_PUSH(parser->allocator, map->shapes, shape) || gait_fail_memory(text->error));
}

static bool read_property(const map_parser *parser) {
    gait_map_scanner *text = parser->text;
    if (gait_scan_peek(text) != '"') {
        return gait_scan_fail_expecting(text, "a \"key\" \"value\" pair, a brush or '}'");
    }
    gait_map_property property = {.line = text->line};
    return gait_scan_quoted(text, &property.key) && gait_scan_quoted(text, &property.value) &&
           (GAIT_PUSH(parser->allocator, parser->map->properties, property) || gait_fail_memory(text->error));
}

static bool read_entity(const map_parser *parser) {
    gait_map_scanner *text = parser->text;
    gait_map *map = parser->map;
    if (gait_scan_accept_word(text, "Version")) {
        return gait_fail(text->error,
                         "%s:%u: expected '{' to begin an entity of a Quake map, not 'Version'; the maps of Doom 3 and "
                         "Quake 4 are not supported",
                         text->path, text->line);
    }
    if (!gait_scan_accept(text, '{')) {
        return gait_scan_fail_expecting(text, "'{' to begin an entity of a Quake map");
    }
    gait_map_entity entity = {text->line, .first_property = map->properties.count, .first_shape = map->shapes.count};
    while (!gait_scan_accept(text, '}')) {
        if (!(gait_scan_accept(text, '{') ? read_shape(parser) : read_property(parser))) {
            return false;
        }
    }
    entity.property_count = map->properties.count - entity.first_property;
    entity.shape_count = map->shapes.count - entity.first_shape;
    return GAIT_PUSH(parser->allocator, map->entities, entity) || gait_fail_memory(text->error);
}

bool gait_map_parse(const gait_allocator *allocator, const char *path, char *text, gait_map *map, gait_error *error) {
    gait_map_scanner scanner = {.path = path, .line = 1, .error = error};
    scanner.at = text;
    map_parser parser = {.allocator = allocator, .text = &scanner, .map = map};
    read_heading(&parser);
    while (gait_scan_peek(&scanner) != '\0') {
        if (!read_entity(&parser)) {
            return false;
        }
    }
    return true;
}

void gait_map_free(const gait_allocator *allocator, gait_map *map) {
    void *blocks[] = {map->entities.items, map->properties.items, map->shapes.items,
                      map->planes.items,   map->bad_faces.items,  map->points.items};
    for (size_t i = 0; i < GAIT_COUNT_OF(blocks); i++) {
        gait_free(allocator, blocks[i]);
    }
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

const char *gait_map_text(const gait_map *map, const gait_map_entity *entity, const char *key, const char *fallback) {
    const gait_map_property *property = gait_map_find(map, entity, key);
    return property && *property->value ? property->value : fallback;
}
