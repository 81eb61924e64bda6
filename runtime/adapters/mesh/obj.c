#include "adapters/mesh/obj.h"

#include <string.h>

#include "adapters/common/text_file.h"
#include "adapters/mesh/polygon.h"
#include "core/text.h"
#include "gait/base.h"
#include "gait/system.h"
#include "scene/level.h"

enum { SMALL_POLYGON = 64 }; /* corners; up to here the work is in proportion to the file */

typedef struct obj_vertex {
    gait_vec3 point;
    const gait_model_shape *shape; /* the last that used it */
    uint32_t index;                /* among that one's points */
} obj_vertex;

typedef struct obj_reader {
    gait_model *model;
    const char *in;
    uint32_t line;
    GAIT_ARRAY(obj_vertex) vertices;
    int32_t object;          /* the node of the last "o" */
    gait_model_shape *shape; /* of the last node, once it has a face */
    size_t triangle_count, surface_count;
    uint64_t steps; /* of cutting large polygons */
    gait_error *error;
} obj_reader;

typedef struct obj_word {
    const char *text;
    size_t length; /* 0 at the end of the statement */
} obj_word;

static obj_word next_word(obj_reader *reader) {
    const char *start = gait_after_blanks(reader->in);
    while (*start == '\\' && *gait_after_blanks(start + 1) == '\n') { /* the statement goes on in the next line */
        start = gait_after_blanks(gait_after_blanks(start + 1) + 1);
        reader->line++;
    }
    size_t length = strcspn(start, " \t\f\v\n#\\");
    reader->in = start + (*start == '\\' ? 1 : length);
    return (obj_word){start, (size_t)(reader->in - start)};
}

static bool fail_on_word(const obj_reader *reader, obj_word word, const char *wanted) {
    int shown = word.length < 40 ? (int)word.length : 40;
    return gait_fail(reader->error, "%s:%u: expected %s, not '%.*s'", reader->model->path, reader->line, wanted, shown,
                     word.text);
}

static bool fail_on_line(const obj_reader *reader, const char *problem) {
    return gait_fail(reader->error, "%s:%u: %s%s", reader->model->path, reader->line, problem,
                     *reader->in ? "" : "; the file seems to be cut off");
}

/* A weight or a color may follow the three coordinates. */
static bool read_vertex(obj_reader *reader) {
    double at[3];
    for (int axis = 0; axis < 3; axis++) {
        obj_word word = next_word(reader);
        if (word.length == 0) {
            return fail_on_line(reader, "a vertex needs three coordinates");
        }
        if (gait_parse_number(word.text, &at[axis]) != word.text + word.length) {
            return fail_on_word(reader, word, "a finite number such as -1.5");
        }
    }
    return GAIT_PUSH(reader->model->arena.allocator, reader->vertices, (obj_vertex){.point = {at[0], at[1], at[2]}}) ||
           gait_fail_memory(reader->error);
}

/* A corner is "v", "v/vt", "v//vn" or "v/vt/vn". A negative index counts back from the latest vertex. */
static bool read_corner(obj_reader *reader, obj_word corner, uint32_t *point) {
    size_t length = strspn(corner.text, "+-0123456789");
    double index = 0;
    if (gait_parse_number(corner.text, &index) != corner.text + length || index == 0 ||
        (length < corner.length && corner.text[length] != '/')) {
        return fail_on_word(reader, corner, "a vertex's number, counted from 1");
    }
    if (fabs(index) > reader->vertices.count) {
        return fail_on_word(reader, corner, "one of the vertices before this face");
    }
    obj_vertex *vertex = &reader->vertices.items[(uint32_t)(index > 0 ? index - 1 : index + reader->vertices.count)];
    if (vertex->shape != reader->shape) {
        *vertex = (obj_vertex){vertex->point, reader->shape, reader->shape->points.count};
        if (!GAIT_PUSH(&reader->model->memory, reader->shape->points, vertex->point)) {
            return gait_fail_memory(reader->error);
        }
    }
    *point = vertex->index;
    return true;
}

static int slash_count(obj_word word) {
    int count = 0;
    for (size_t i = 0; i < word.length; i++) {
        count += word.text[i] == '/' && i + 1 < word.length;
    }
    return count;
}

static bool add_polygon(obj_reader *reader, uint32_t *corners, uint32_t corner_count) {
    gait_model_shape *shape = reader->shape;
    const uint32_t index_count = 3 * (corner_count - 2);
    reader->triangle_count += corner_count - 2;
    if (reader->triangle_count > GAIT_MAX_TRIANGLES) {
        return gait_fail(reader->error, "%s: the file is over the limit of 10 million triangles", reader->model->path);
    }
    if (!GAIT_RESERVE(&reader->model->memory, shape->indices, shape->indices.count + index_count)) {
        return gait_fail_memory(reader->error);
    }
    const uint64_t steps =
        gait_triangulate(shape->points.items, corners, corner_count, shape->indices.items + shape->indices.count);
    shape->indices.count += index_count;
    reader->steps += corner_count > SMALL_POLYGON ? steps : 0;
    return reader->steps <= GAIT_MAX_POLYGON_STEPS ||
           fail_on_line(reader, "large concave polygons are over the limit of work; export them as triangles");
}

static bool read_face(obj_reader *reader) {
    gait_model *model = reader->model;
    reader->shape = reader->shape ? reader->shape : gait_arena_allocate(&model->arena, 1, sizeof *reader->shape);
    if (!reader->shape) {
        return gait_fail_memory(reader->error);
    }
    model->nodes.items[model->nodes.count - 1].shape = reader->shape;
    uint32_t corners[GAIT_MAX_POLYGON_CORNERS], count = 0;
    int first_slashes = 0;
    for (obj_word corner = next_word(reader); corner.length > 0; corner = next_word(reader)) {
        first_slashes = count == 0 ? slash_count(corner) : first_slashes;
        if (*reader->in == '\0' && slash_count(corner) < first_slashes) {
            return fail_on_line(reader, "the last corner of this face is incomplete");
        }
        if (count == GAIT_MAX_POLYGON_CORNERS) {
            return fail_on_line(reader, "a polygon is over the limit of 4096 corners; export it as triangles");
        }
        if (!read_corner(reader, corner, &corners[count++])) {
            return false;
        }
    }
    return count >= 3 ? add_polygon(reader, corners, count) : fail_on_line(reader, "a face needs three corners");
}

static bool begin_node(obj_reader *reader, obj_word name, int32_t parent) {
    gait_model *model = reader->model;
    if (model->nodes.count == GAIT_MAX_NODES) {
        return gait_fail(reader->error, "%s: the file is over the limit of 1 million nodes", model->path);
    }
    char *copy = gait_arena_allocate(&model->arena, name.length + 1, 1);
    reader->shape = NULL;
    return (copy &&
            GAIT_PUSH(&model->memory, model->nodes,
                      (gait_model_node){memcpy(copy, name.text, name.length), parent, .transform = GAIT_IDENTITY})) ||
           gait_fail_memory(reader->error);
}

/* The rest of the line, since exporters write objects' names with spaces in them. */
static obj_word read_name(const obj_reader *reader) {
    obj_word name = {.text = gait_after_blanks(reader->in)};
    name.length = strcspn(name.text, "\n");
    while (name.length > 0 && gait_is_blank(name.text[name.length - 1])) {
        name.length--;
    }
    return name;
}

/* A face may be in several groups, as in Maya's "g Rock Level". The first is its node, under the others. */
static bool begin_groups(obj_reader *reader) {
    const obj_word first = next_word(reader);
    int32_t parent = reader->object;
    for (obj_word group = next_word(reader); group.length > 0; group = next_word(reader)) {
        if (!begin_node(reader, group, parent)) {
            return false;
        }
        parent = (int32_t)reader->model->nodes.count - 1;
    }
    return begin_node(reader, first, parent);
}

static bool read_statement(obj_reader *reader) {
    const obj_word keyword = next_word(reader);
    if (keyword.length == 4 && gait_after_prefix(keyword.text, "surf")) {
        gait_add_note(reader->surface_count++ ? NULL : reader->model->notes, GAIT_NOTE_WARNING,
                      "%s:%u: warning: free-form surfaces are left out; export them as polygons", reader->model->path,
                      reader->line);
    }
    switch (keyword.length == 1 ? gait_lower(*keyword.text) : 0) {
    case 'v':
        return read_vertex(reader);
    case 'f':
        return read_face(reader);
    case 'o':
        reader->object = (int32_t)reader->model->nodes.count;
        return begin_node(reader, read_name(reader), GAIT_NO_NODE);
    case 'g':
        return begin_groups(reader);
    default:
        return true;
    }
}

static bool read_statements(obj_reader *reader) {
    bool ok = begin_node(reader, (obj_word){"", 0}, GAIT_NO_NODE);
    for (; ok && *reader->in; reader->line++) {
        ok = read_statement(reader);
        reader->in += strcspn(reader->in, "\n");
        reader->in += *reader->in == '\n';
    }
    return ok;
}

bool gait_read_obj_model(gait_model *model, gait_error *error) {
    const gait_allocator *allocator = model->arena.allocator;
    size_t size;
    char *text = gait_read_text_file(allocator, model->path, GAIT_MAX_LEVEL_BYTES, &size, error);
    obj_reader reader = {.model = model, .in = text, .line = 1, .error = error};
    const bool ok = text && (size ? read_statements(&reader) : gait_fail(error, "%s: the file is empty", model->path));
    gait_free(allocator, reader.vertices.items);
    gait_free(allocator, text);
    return ok;
}
