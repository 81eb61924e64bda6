/* What an event carries: a stream of tagged values. A table is TABLE, then keys and values in turn, then END. */
#pragma once

#include "gait.h"

enum { GAIT_MAX_PAYLOAD = 1024 };

typedef enum gait_value_kind {
    GAIT_VALUE_END, /* also what reading past the end gives */
    GAIT_VALUE_TABLE,
    GAIT_VALUE_BOOLEAN,
    GAIT_VALUE_INTEGER,
    GAIT_VALUE_NUMBER,
    GAIT_VALUE_VEC3,
    GAIT_VALUE_TEXT,
    GAIT_VALUE_CHARACTER,
} gait_value_kind;

typedef struct gait_value {
    gait_value_kind kind;
    union {
        int64_t integer; /* also a boolean, or a character's id */
        double number;
        gait_vec3 vector;
        const char *text;
    };
} gait_value;

typedef struct gait_bytes {
    const uint8_t *data;
    uint32_t size;
} gait_bytes;

/* Start with `size` 0. Once `size` passes GAIT_MAX_PAYLOAD the payload is too big, and nothing more is written. */
typedef struct gait_payload {
    uint32_t size;
    uint8_t data[GAIT_MAX_PAYLOAD];
} gait_payload;

typedef struct gait_entry {
    const char *key;
    gait_value value;
} gait_entry;

#define GAIT_TEXT(key, value) ((gait_entry){key, {GAIT_VALUE_TEXT, .text = (value)}})
#define GAIT_FLAG(key, value) ((gait_entry){key, {GAIT_VALUE_BOOLEAN, .integer = (value)}})
#define GAIT_COUNT(key, value) ((gait_entry){key, {GAIT_VALUE_INTEGER, .integer = (value)}})
#define GAIT_AMOUNT(key, value) ((gait_entry){key, {GAIT_VALUE_NUMBER, .number = (value)}})
#define GAIT_POINT(key, value) ((gait_entry){key, {GAIT_VALUE_VEC3, .vector = (value)}})

void gait_payload_write(gait_payload *payload, gait_value value);
/* Writes a table. Entries whose text is NULL are left out, and one that is too big is empty. */
gait_bytes gait_payload_of(gait_payload *payload, const gait_entry *entries, size_t count);
/* Takes one value off the front. Text points into the bytes. */
gait_value gait_payload_read(gait_bytes *bytes);
/* The value under a key of the outermost table, or END. */
gait_value gait_payload_find(gait_bytes bytes, const char *key);
