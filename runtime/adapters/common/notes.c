#include "adapters/common/notes.h"

#include <stdarg.h>
#include <stdio.h>

void gait_add_note(const gait_notes *notes, gait_note_kind kind, const char *format, ...) {
    if (!notes || !notes->take) {
        return;
    }
    gait_error note;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    notes->take(notes->context, kind, note.message);
}

void gait_note_size(const gait_notes *notes, gait_box bounds) {
    const gait_vec3 meters = v3_scale(v3_max(v3_sub(bounds.max, bounds.min), GAIT_ZERO), 0.01);
    gait_add_note(notes, GAIT_NOTE_READ, "%.2f m along X, %.2f m along Y and %.2f m high", meters.x, meters.y,
                  meters.z);
}
