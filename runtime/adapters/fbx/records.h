/* An FBX file as a tree of named records that hold values. The binary and the text form give the same tree. */
#pragma once

#include <string.h>

#include "gait/memory.h"

enum { GAIT_FBX_MAX_RECORD_DEPTH = 64 };

/* Part of the file, with no terminating zero. */
typedef struct gait_fbx_text {
    const char *start;
    uint32_t length;
} gait_fbx_text;

typedef enum gait_fbx_kind {
    GAIT_FBX_NOTHING,
    GAIT_FBX_INTEGER,
    GAIT_FBX_REAL,
    GAIT_FBX_STRING,
    GAIT_FBX_ARRAY
} gait_fbx_kind;

typedef struct gait_fbx_value {
    gait_fbx_kind kind;
    char item_type; /* of a binary array, as the letter of a single number: 'D', 'F', 'I' and so on */
    bool is_deflated;
    gait_fbx_text text; /* a string, or the items of an array as the file has them; most are never decoded */
    union {
        int64_t integer;
        double real;
        uint32_t item_count;
    };
} gait_fbx_value;

typedef struct gait_fbx_record {
    gait_fbx_text name;
    uint32_t place; /* its line, or in a binary file its byte */
    uint32_t first_value, value_count;
    uint32_t descendant_count; /* they follow it */
} gait_fbx_record;

typedef struct gait_fbx_document {
    const gait_allocator *allocator;
    const char *path;
    gait_error *error;
    char *bytes; /* with a terminating zero */
    size_t size;
    bool is_binary;
    int64_t version;                     /* such as 7400 */
    GAIT_ARRAY(gait_fbx_record) records; /* the first stands for the whole file */
    GAIT_ARRAY(gait_fbx_value) values;
    uint64_t decoded_size; /* of all the arrays so far, in bytes */
    uint64_t work;         /* steps of some 10 ns; see gait_fbx_spend */
} gait_fbx_document;

/* Takes a document that has its allocator, path and error. Free it even after a failure. */
bool gait_fbx_read_document(gait_fbx_document *document);
void gait_fbx_free_document(gait_fbx_document *document);

/* Fails, naming the file, the place and the cause. */
bool gait_fbx_damaged(const gait_fbx_document *document, size_t place, const char *cause);
/* Objects can be shared, and two keys can describe a million turns, so a small file can ask for any amount of work.
 * This counts it, and fails once it is out of proportion to the file. */
bool gait_fbx_spend(gait_fbx_document *document, uint64_t steps);

/* These take NULL for a record that is not there. With no `previous`, the first child of that name, or of any. */
const gait_fbx_record *gait_fbx_next_child(gait_fbx_document *document, const gait_fbx_record *parent,
                                           const gait_fbx_record *previous, const char *name);
gait_fbx_value gait_fbx_value_at(const gait_fbx_document *document, const gait_fbx_record *record, uint32_t index);
double gait_fbx_number_at(const gait_fbx_document *document, const gait_fbx_record *record, uint32_t index,
                          double fallback);

static inline const gait_fbx_record *gait_fbx_child(gait_fbx_document *document, const gait_fbx_record *parent,
                                                    const char *name) {
    return gait_fbx_next_child(document, parent, NULL, name);
}

static inline bool gait_fbx_starts_with(gait_fbx_text text, const char *prefix) {
    return text.length >= strlen(prefix) && text.start && memcmp(text.start, prefix, strlen(prefix)) == 0;
}

static inline bool gait_fbx_is(gait_fbx_text text, const char *word) {
    return text.length == strlen(word) && gait_fbx_starts_with(text, word);
}

/* For the two forms ----------------------------------------------------------------------------------------------- */

bool gait_fbx_parse_binary(gait_fbx_document *document);
bool gait_fbx_parse_text(gait_fbx_document *document);
bool gait_fbx_check_version(const gait_fbx_document *document);
bool gait_fbx_open_record(gait_fbx_document *document, gait_fbx_text name, size_t place, int depth);
/* Adds it to the newest record. */
bool gait_fbx_add_value(gait_fbx_document *document, gait_fbx_value value);
void gait_fbx_close_record(gait_fbx_document *document, uint32_t index);
/* Skips white space and comments, and counts the lines that they end. */
const char *gait_fbx_after_space(const char *text, uint32_t *line);
/* Little-endian, of at most 8 bytes. */
uint64_t gait_fbx_unsigned(const char *bytes, size_t size);
/* The bytes that a binary number of this type takes, or 0 if there is no such type. */
size_t gait_fbx_size_of_type(char type);
gait_fbx_value gait_fbx_binary_number(const char *bytes, char type);
