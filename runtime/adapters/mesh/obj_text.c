#include "adapters/mesh/obj_text.h"

#include <math.h>
#include <string.h>

#include "adapters/common/text_file.h"
#include "collision/level.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/text.h"

typedef struct obj_reader {
    const char *path;
    const char *in;
    char *out;
    uint32_t line;
    uint32_t vertex_count;
    size_t triangle_count;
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

static void keep_number(obj_reader *reader, const char *text, size_t length) {
    *reader->out++ = ' ';
    if (*text == '-') {
        *reader->out++ = '-';
    }
    size_t sign_length = *text == '-' || *text == '+';
    if (text[sign_length] == '.') {
        *reader->out++ = '0';
    }
    memcpy(reader->out, text + sign_length, length - sign_length);
    reader->out += length - sign_length;
}

static bool fail_on_word(const obj_reader *reader, obj_word word, const char *wanted) {
    int shown = word.length < 40 ? (int)word.length : 40;
    return gait_fail(reader->error, "%s:%u: expected %s, not '%.*s'", reader->path, reader->line, wanted, shown,
                     word.text);
}

static bool fail_as_incomplete(const obj_reader *reader, const char *need) {
    return gait_fail(reader->error, "%s:%u: %s%s", reader->path, reader->line, need,
                     *reader->in ? "" : "; the file seems to be cut off");
}

/* A weight or a color may follow the three coordinates. */
static bool read_vertex(obj_reader *reader) {
    *reader->out++ = 'v';
    for (int axis = 0; axis < 3; axis++) {
        obj_word word = next_word(reader);
        double coordinate;
        if (word.length == 0) {
            return fail_as_incomplete(reader, "a vertex needs three coordinates");
        }
        if (gait_parse_number(word.text, &coordinate) != word.text + word.length) {
            return fail_on_word(reader, word, "a finite number such as -1.5");
        }
        keep_number(reader, word.text, word.length);
    }
    reader->vertex_count++;
    return true;
}

/* A corner is "v", "v/vt", "v//vn" or "v/vt/vn". A negative index counts back from the latest vertex. */
static bool read_corner(obj_reader *reader, obj_word corner) {
    size_t length = strspn(corner.text, "+-0123456789");
    double index = 0;
    if (gait_parse_number(corner.text, &index) != corner.text + length || index == 0 ||
        (length < corner.length && corner.text[length] != '/')) {
        return fail_on_word(reader, corner, "a vertex's number, counted from 1");
    }
    if (fabs(index) > reader->vertex_count) {
        return fail_on_word(reader, corner, "one of the vertices before this face");
    }
    keep_number(reader, corner.text, length);
    return true;
}

static int slash_count(obj_word word) {
    int count = 0;
    for (size_t i = 0; i < word.length; i++) {
        count += word.text[i] == '/' && i + 1 < word.length;
    }
    return count;
}

static bool read_face(obj_reader *reader) {
    *reader->out++ = 'f';
    size_t corner_count = 0;
    int first_slashes = 0;
    for (obj_word corner = next_word(reader); corner.length > 0; corner = next_word(reader)) {
        first_slashes = corner_count++ == 0 ? slash_count(corner) : first_slashes;
        if (*reader->in == '\0' && slash_count(corner) < first_slashes) {
            return fail_as_incomplete(reader, "the last corner of this face is incomplete");
        }
        if (!read_corner(reader, corner)) {
            return false;
        }
    }
    if (corner_count < 3) {
        return fail_as_incomplete(reader, "a face needs three corners");
    }
    reader->triangle_count += corner_count - 2;
    return true;
}

static bool read_statement(obj_reader *reader) {
    obj_word keyword = next_word(reader);
    int letter = keyword.length == 1 ? gait_lower(*keyword.text) : 0;
    if ((letter == 'v' && !read_vertex(reader)) || (letter == 'f' && !read_face(reader))) {
        return false;
    }
    reader->in += strcspn(reader->in, "\n");
    if (letter == 'v' || letter == 'f') {
        *reader->out++ = '\n';
    }
    return true;
}

static bool read_statements(obj_reader *reader) {
    for (; *reader->in; reader->line++) {
        if (!read_statement(reader)) {
            return false;
        }
        if (reader->triangle_count > GAIT_MAX_TRIANGLES) {
            return gait_fail(reader->error, "%s: the file is over the limit of 10 million triangles", reader->path);
        }
        reader->in += *reader->in == '\n';
    }
    return reader->triangle_count > 0 ||
           gait_fail(reader->error, "%s: the file has no triangles; is it cut off, or only lines and points?",
                     reader->path);
}

char *gait_reduce_obj_text(const char *path, const char *text, size_t *size, gait_error *error) {
    char *reduced = gait_resize(NULL, NULL, *size + *size / 3 + 2); /* at most, each " .5" gains a zero */
    if (!reduced) {
        gait_fail_memory(error);
        return NULL;
    }
    obj_reader reader = {.path = path, .in = text, .out = reduced, .line = 1, .error = error};
    if (!read_statements(&reader)) {
        gait_free(NULL, reduced);
        return NULL;
    }
    *reader.out = '\0';
    *size = (size_t)(reader.out - reduced);
    return reduced;
}
