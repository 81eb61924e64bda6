#include "adapters/clip/bvh_text.h"

#include <stdio.h>
#include <string.h>

#include "adapters/clip/building.h"
#include "adapters/clip/pose.h"
#include "adapters/common/text_file.h"
#include "core/text.h"
#include "gait/base.h"
#include "gait/math.h"

#define MAX_BVH_BYTES ((size_t)256 << 20)

enum { LONGEST_NAME = 200, LONGEST_SHOWN = 40 };

/* One column of the motion's rows. */
typedef struct channel {
    int32_t bone;
    gait_curve_kind kind;
    int axis;
} channel;

typedef struct bvh_reader {
    gait_clip_file *file;
    const char *text, *in;
    GAIT_ARRAY(channel) channels;
    gait_error *error;
} bvh_reader;

static bool ends_word(char letter) {
    return letter == '\0' || letter == '\n' || letter == '{' || letter == '}' || gait_is_blank(letter);
}

static void skip_space(bvh_reader *reader) {
    reader->in += strspn(reader->in, " \t\f\v\n");
}

static bool fail_here(const bvh_reader *reader, const char *problem) {
    size_t line = 1;
    for (const char *letter = reader->text; letter < reader->in; letter++) {
        line += *letter == '\n' && letter[1] != '\0';
    }
    return gait_fail(reader->error, "%s:%zu: %s", reader->file->path, line, problem);
}

static bool fail_expecting(const bvh_reader *reader, const char *wanted) {
    int length = 1;
    while (*reader->in && length < LONGEST_SHOWN && !ends_word(reader->in[length])) {
        length++;
    }
    fail_here(reader, "expected ");
    if (*reader->in) {
        gait_error_append(reader->error, "%s, not '%.*s'", wanted, length, reader->in);
    } else {
        gait_error_append(reader->error, "%s, but the file ends; is it cut off?", wanted);
    }
    return false;
}

/* Passes the keyword, in any letter case, if it is next. */
static bool accept(bvh_reader *reader, const char *keyword) {
    skip_space(reader);
    const char *rest = gait_after_prefix(reader->in, keyword);
    const bool is_whole = rest && (strchr("{}:", *keyword) || ends_word(*rest) || *rest == ':');
    reader->in = is_whole ? rest : reader->in;
    return is_whole;
}

static bool expect(bvh_reader *reader, const char *keyword) {
    return accept(reader, keyword) || fail_expecting(reader, keyword);
}

static bool read_number(bvh_reader *reader, double *number) {
    skip_space(reader);
    const char *rest = gait_parse_number(reader->in, number);
    if (!rest || !ends_word(*rest)) {
        return fail_expecting(reader, rest && *rest == ',' ? "a number with a decimal point and no comma" : "a number");
    }
    reader->in = rest;
    return true;
}

static bool read_count(bvh_reader *reader, uint32_t *count) {
    double number;
    if (!read_number(reader, &number)) {
        return false;
    }
    *count = (uint32_t)gait_clamp(number, 0, UINT32_MAX);
    return *count == number || fail_here(reader, "a count must be a whole number of 0 or more");
}

static bool read_channels(bvh_reader *reader, int32_t bone) {
    static const char *const NAMES[] = {"Xposition", "Yposition", "Zposition", "Xrotation", "Yrotation", "Zrotation"};
    uint32_t count;
    if (!read_count(reader, &count)) {
        return false;
    }
    for (; count > 0; count--) {
        size_t name = 0;
        while (name < GAIT_COUNT_OF(NAMES) && !accept(reader, NAMES[name])) {
            name++;
        }
        if (name == GAIT_COUNT_OF(NAMES)) {
            return fail_expecting(reader, "a channel such as Xposition or Zrotation");
        }
        const channel column = {bone, name < 3 ? GAIT_TRANSLATION : GAIT_ROTATION, (int)(name % 3)};
        if (!GAIT_PUSH(reader->file->arena.allocator, reader->channels, column)) {
            return gait_fail_memory(reader->error);
        }
    }
    return true;
}

/* A name may hold spaces, as those of 3ds Max do. */
static void read_name(bvh_reader *reader, char name[LONGEST_NAME + 1]) {
    skip_space(reader);
    size_t length = strcspn(reader->in, "{\n");
    const char *start = reader->in;
    reader->in += length;
    while (length > 0 && gait_is_blank(start[length - 1])) {
        length--;
    }
    (void)snprintf(name, LONGEST_NAME + 1, "%.*s", (int)length, start);
}

static bool read_joint(bvh_reader *reader, int32_t parent, bool is_end_site) {
    gait_clip_file *file = reader->file;
    char name[LONGEST_NAME + 1];
    read_name(reader, name);
    if (is_end_site) {
        (void)snprintf(name, sizeof name, "%.190s_end", file->bones.items[parent].name);
    }
    gait_bone bone = {.name = name, .parent = parent, .rest = GAIT_IDENTITY};
    const int32_t index = (int32_t)file->bones.count;
    gait_vec3 *offset = &bone.rest.origin;
    bool ok = expect(reader, "{") && expect(reader, "OFFSET") && read_number(reader, &offset->x) &&
              read_number(reader, &offset->y) && read_number(reader, &offset->z) &&
              gait_add_bone(file, bone, reader->error);
    while (ok && !accept(reader, "}")) {
        if (accept(reader, "CHANNELS")) {
            ok = read_channels(reader, index);
        } else if (accept(reader, "JOINT")) {
            ok = read_joint(reader, index, false);
        } else if (accept(reader, "End")) {
            ok = read_joint(reader, index, true);
        } else {
            ok = fail_expecting(reader, "CHANNELS, JOINT, End Site or }");
        }
    }
    return ok;
}

static bool read_hierarchy(bvh_reader *reader) {
    bool ok = expect(reader, "HIERARCHY") && expect(reader, "ROOT");
    do {
        ok = ok && read_joint(reader, GAIT_NO_BONE, false);
    } while (ok && accept(reader, "ROOT"));
    return ok && (reader->channels.count > 0 || fail_here(reader, "no joint has CHANNELS"));
}

/* Files round the time of a frame, so that 120 a second is written as 0.00833. */
static bool read_frame_rate(bvh_reader *reader) {
    double seconds;
    if (!expect(reader, "Frame") || !expect(reader, "Time") || !expect(reader, ":") || !read_number(reader, &seconds)) {
        return false;
    }
    if (seconds < 1e-4 || seconds > 100) {
        return fail_here(reader, "the frame time must be from 0.0001 to 100 seconds");
    }
    const double rate = 1 / seconds, whole = floor(rate + 0.5);
    reader->file->frame_rate = fabs(rate - whole) < 0.0005 * rate ? whole : rate;
    return true;
}

/* Gives each animated joint its keys, in its rest pose. */
static bool add_curves(bvh_reader *reader, gait_clip *clip, uint32_t frames) {
    gait_clip_file *file = reader->file;
    for (uint32_t i = 0; i < reader->channels.count; i++) {
        const channel *column = &reader->channels.items[i];
        if (clip->curves[column->bone] && clip->curves[column->bone]->of[column->kind].keys) {
            continue;
        }
        gait_curve *curve = gait_add_curve(file, clip, column->bone, column->kind, frames, reader->error);
        if (!curve) {
            return false;
        }
        const gait_vec3 offset = file->bones.items[column->bone].rest.origin;
        const gait_quad at_rest =
            column->kind == GAIT_ROTATION ? (gait_quad){.w = 1} : (gait_quad){offset.x, offset.y, offset.z, 0};
        for (uint32_t frame = 0; frame < frames; frame++) {
            curve->keys[frame] = (gait_curve_key){frame / file->frame_rate, at_rest};
        }
    }
    return true;
}

static double *component(gait_quad *quad, int axis) {
    return axis == 0 ? &quad->x : axis == 1 ? &quad->y : &quad->z;
}

/* A position replaces the joint's offset. Each rotation is about the axes that those before it left. */
static void apply_channel(const channel *column, double number, gait_quad *value) {
    if (column->kind == GAIT_TRANSLATION) {
        *component(value, column->axis) = number;
        return;
    }
    const gait_vec3 half_angle = gait_heading(number / 2);
    gait_quad turn = {.w = half_angle.x};
    *component(&turn, column->axis) = half_angle.y;
    *value = gait_quaternion_product(*value, turn);
}

static bool read_row(bvh_reader *reader, gait_clip *clip, uint32_t frame) {
    size_t count = 0;
    for (; *reader->in && *reader->in != '\n'; count++) {
        double number;
        if (!read_number(reader, &number)) {
            return false;
        }
        if (count < reader->channels.count) {
            const channel *column = &reader->channels.items[count];
            apply_channel(column, number, &clip->curves[column->bone]->of[column->kind].keys[frame].value);
        }
        reader->in = gait_after_blanks(reader->in);
    }
    if (count != reader->channels.count) {
        fail_here(reader, "");
        gait_error_append(reader->error, "this row has %zu numbers, but the joints have %u channels%s", count,
                          reader->channels.count, *reader->in ? "" : "; is the file cut off?");
    }
    return count == reader->channels.count;
}

static size_t rows_left(bvh_reader reader) {
    size_t rows = 0;
    for (skip_space(&reader); *reader.in; skip_space(&reader)) {
        reader.in += strcspn(reader.in, "\n");
        rows++;
    }
    return rows;
}

static bool read_motion(bvh_reader *reader) {
    uint32_t frames;
    if (!expect(reader, "MOTION") || !expect(reader, "Frames") || !expect(reader, ":") ||
        !read_count(reader, &frames) || !read_frame_rate(reader)) {
        return false;
    }
    const size_t rows = rows_left(*reader);
    if (rows < frames || rows > (size_t)frames + 1) { /* some exporters write the number of the last frame */
        return gait_fail(reader->error, "%s: the file says 'Frames: %u' but has %zu rows%s", reader->file->path, frames,
                         rows, rows < frames ? "; is it cut off?" : "");
    }
    /* This bounds the memory for keys by the size of the file. A row that is only a little short is named below. */
    if ((double)frames * reader->channels.count > (double)strlen(reader->in)) {
        return gait_fail(reader->error, "%s: the rows are too short for the joints' %u channels", reader->file->path,
                         reader->channels.count);
    }
    gait_clip *clip = gait_add_clip(reader->file, "Motion", reader->error);
    bool ok = clip && add_curves(reader, clip, frames);
    for (uint32_t frame = 0; ok && frame < frames; frame++) {
        skip_space(reader);
        ok = read_row(reader, clip, frame);
    }
    return ok && gait_finish_clip(reader->file, clip, reader->error);
}

bool gait_read_bvh_clip(gait_clip_file *file, gait_error *error) {
    const gait_allocator *allocator = file->arena.allocator;
    size_t size;
    char *text = gait_read_text_file(allocator, file->path, MAX_BVH_BYTES, &size, error);
    bvh_reader reader = {.file = file, .text = text, .in = text, .error = error};
    const bool ok = text && (size > 0 || gait_fail(error, "%s: the file is empty", file->path)) &&
                    read_hierarchy(&reader) && read_motion(&reader);
    gait_free(allocator, reader.channels.items);
    gait_free(allocator, text);
    return ok;
}
