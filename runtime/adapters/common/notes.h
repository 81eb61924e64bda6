/* What a reader has to say about a file that it could read. */
#pragma once

#include "gait.h"
#include "gait/vectors.h"

typedef enum gait_note_kind {
    GAIT_NOTE_READ,     /* what it found, such as "246 brushes" */
    GAIT_NOTE_LEFT_OUT, /* what it passed over on purpose, and why */
    GAIT_NOTE_WARNING,  /* a whole line, "file:line: warning: ...", that every load shows */
} gait_note_kind;

typedef struct gait_note {
    gait_note_kind kind;
    gait_error text;
} gait_note;

/* All zeros is empty. The owner frees the items, with no allocator. */
typedef GAIT_ARRAY(gait_note) gait_notes;

/* "20.50 m along X, 31.00 m along Y and 4.20 m high", for bounds in Gait's axes. */
void gait_note_size(gait_notes *notes, gait_box bounds);

/* Does nothing when `notes` is NULL. Without memory the note is lost. */
void gait_add_note(gait_notes *notes, gait_note_kind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
