/* What a reader has to say about a file that it could read. */
#pragma once

#include "gait.h"
#include "gait/vectors.h"

/* "20.50 m along X, 31.00 m along Y and 4.20 m high", for bounds in Gait's axes. */
void gait_note_size(const gait_notes *notes, gait_box bounds);

/* Does nothing when `notes` is NULL. */
void gait_add_note(const gait_notes *notes, gait_note_kind kind, const char *format, ...) GAIT_FORMATS(3);
