#include "adapters/fbx/curve.h"

#include <float.h>

#include "adapters/clip/building.h"
#include "adapters/fbx/arrays.h"
#include "gait/base.h"

#define PLAIN_WEIGHT (1.0 / 3)
#define WEIGHT_UNIT 9999.0
#define SLOWEST_STANDARD_RATE 23.9 /* frames a second, with room for rounded times */

/* A key's flags, as in Autodesk's FbxAnimCurveDef. */
enum {
    CONSTANT = 0x2,
    CUBIC = 0x8,
    CONSTANT_NEXT = 0x100,
    TANGENT_TCB = 0x200,
    TANGENT_USER = 0x400,
    TANGENT_CLAMPED = 0x1000,
    TANGENT_NO_OVERSHOOT = 0x4000,
    WEIGHTED_START = 0x1000000,
    WEIGHTED_END = 0x2000000,
    HAS_VELOCITY = 0x30000000,
};

enum { NUMBERS_PER_STYLE = 4, FIRST_VERSION_WITH_BITS_AS_TEXT = 7200, HALVINGS = 40 };

/* What a run of keys share. The numbers are the slope that leaves the key and the one that reaches the next key; for
 * an automatic tangent they are biases, and for a TCB one its tension, continuity and bias. */
typedef struct key_style {
    uint32_t flags;
    double numbers[3];
    uint32_t weights; /* 16 bits each, in the place of the third number */
} key_style;

double gait_fbx_longest_frame(const gait_fbx_scene *scene) {
    const double rate = scene->custom_frame_rate;
    return rate >= 1 && rate < SLOWEST_STANDARD_RATE ? 1.001 / rate : 1 / SLOWEST_STANDARD_RATE;
}

/* Tangents -------------------------------------------------------------------------------------------------------- */

static bool is_automatic(const key_style *style) {
    return (style->flags & CUBIC) && !(style->flags & (TANGENT_TCB | TANGENT_USER));
}

/* The slope of the straight line between two keys. */
static double chord(const gait_fbx_curve *curve, uint32_t from, uint32_t to) {
    const double duration = curve->times[to] - curve->times[from];
    return duration > 0 ? (curve->values[to] - curve->values[from]) / duration : 0;
}

/* The file does not hold this slope. It is that of the line between the key's neighbors, unless a flag flattens it. */
static double automatic_slope(const gait_fbx_curve *curve, uint32_t key, uint32_t flags) {
    const uint32_t before = key - (key > 0), after = key + (key + 1 < curve->key_count);
    const double slope = chord(curve, before, after), arriving = chord(curve, before, key);
    const double leaving = chord(curve, key, after);
    if ((flags & TANGENT_CLAMPED) && ((before < key && arriving == 0) || (after > key && leaving == 0))) {
        return 0;
    }
    if (!(flags & TANGENT_NO_OVERSHOOT)) {
        return slope;
    }
    if (!(arriving * leaving > 0)) {
        return 0;
    }
    const double steepest = gait_min(fabs(arriving) / curve->segments[before].end_weight,
                                     fabs(leaving) / curve->segments[key].start_weight);
    return gait_clamp(slope, -steepest, steepest);
}

/* Kochanek and Bartels' tangent. `side` is -1 for the slope that reaches the key, and 1 for the one that leaves it. */
static double tcb_slope(const gait_fbx_curve *curve, uint32_t key, const key_style *style, double side) {
    const uint32_t before = key - (key > 0), after = key + (key + 1 < curve->key_count);
    const double tension = style->numbers[0], continuity = side * style->numbers[1], bias = style->numbers[2];
    const double duration = curve->times[after] - curve->times[before];
    if (before == key || after == key || !(duration > 0)) {
        return (1 - tension) * chord(curve, before, after);
    }
    const double arriving = (1 + continuity) * (1 + bias) * (curve->values[key] - curve->values[before]);
    const double leaving = (1 - continuity) * (1 - bias) * (curve->values[after] - curve->values[key]);
    return (1 - tension) * (arriving + leaving) / duration;
}

static double weight_of(const key_style *style, uint32_t flag, int shift) {
    const bool is_given = (style->flags & flag) && !(style->flags & TANGENT_TCB);
    return is_given ? gait_clamp((style->weights >> shift & 0xFFFF) / WEIGHT_UNIT, 1 / WEIGHT_UNIT, 1) : PLAIN_WEIGHT;
}

static gait_fbx_segment segment_of(const key_style *style) {
    gait_fbx_segment segment = {style->flags & CUBIC ? GAIT_FBX_CUBIC : GAIT_FBX_LINEAR, style->numbers[0],
                                style->numbers[1], weight_of(style, WEIGHTED_START, 0),
                                weight_of(style, WEIGHTED_END, 16)};
    if (style->flags & CONSTANT) {
        segment.interpolation = style->flags & CONSTANT_NEXT ? GAIT_FBX_HOLD_NEXT : GAIT_FBX_HOLD;
    }
    return segment;
}

/* Replaces the stored slopes on both sides of a key, where it is of a kind that stores none. */
static void work_out_slopes(gait_fbx_curve *curve, uint32_t key, const key_style *style, const key_style *previous) {
    double *leaving = &curve->segments[key].start_slope, unused;
    double *arriving = key > 0 ? &curve->segments[key - 1].end_slope : &unused;
    if (is_automatic(style)) {
        *arriving = *leaving = automatic_slope(curve, key, style->flags);
    } else if ((style->flags & CUBIC) && (style->flags & TANGENT_TCB)) {
        *arriving = tcb_slope(curve, key, style, -1);
        *leaving = tcb_slope(curve, key, style, 1);
    } else if (key > 0 && (previous->flags & TANGENT_TCB)) { /* its numbers left no room for this key's slope */
        *arriving = style->flags & CUBIC ? *leaving : chord(curve, key - 1, key);
    }
}

static const char *flaw_of(const key_style *style) {
    if ((style->flags & CUBIC) && (style->flags & HAS_VELOCITY)) {
        return "has keys with a velocity, which is not supported; export with the animation baked";
    }
    if (is_automatic(style) && fabs(style->numbers[0]) > 1e-6) {
        return "has automatic tangents with a bias, which is not supported; export with the animation baked";
    }
    return NULL;
}

/* Reading --------------------------------------------------------------------------------------------------------- */

static bool is_32_bits(double number) {
    return number >= INT32_MIN && number <= UINT32_MAX && number == floor(number);
}

/* The numbers are floats, which the text form writes as the integers that have their bits. */
static key_style style_of(const gait_fbx_document *document, double flags, const double *numbers) {
    const bool has_bits = !document->is_binary && document->version >= FIRST_VERSION_WITH_BITS_AS_TEXT;
    key_style style = {.flags = is_32_bits(flags) ? (uint32_t)(int64_t)flags : 0};
    for (size_t i = 0; i < GAIT_COUNT_OF(style.numbers); i++) {
        union {
            uint32_t bits;
            float real;
        } number = {0};
        if (has_bits && is_32_bits(numbers[i])) {
            number.bits = (uint32_t)(int64_t)numbers[i];
        } else if (fabs(numbers[i]) <= FLT_MAX) {
            number.real = (float)numbers[i];
        }
        style.numbers[i] = number.real;
        style.weights = number.bits;
    }
    return style;
}

static bool read_segments(gait_fbx_scene *scene, const gait_fbx_record *record, gait_arena *arena,
                          gait_fbx_curve *curve) {
    gait_fbx_document *document = &scene->document;
    gait_fbx_numbers flags, numbers, runs;
    if (!gait_fbx_read_array(document, record, "KeyAttrFlags", arena, &flags) ||
        !gait_fbx_read_array(document, record, "KeyAttrDataFloat", arena, &numbers) ||
        !gait_fbx_read_array(document, record, "KeyAttrRefCount", arena, &runs)) {
        return false;
    }
    static const double NO_NUMBERS[NUMBERS_PER_STYLE] = {0};
    key_style style = {0}; /* linear, for the exporters that write none; the last style covers any keys left over */
    uint32_t next_run = 0;
    double run_end = 0;
    for (uint32_t key = 0; key < curve->key_count; key++) {
        const key_style previous = style;
        for (; key >= run_end && next_run < flags.count; next_run++) {
            const size_t first = (size_t)next_run * NUMBERS_PER_STYLE;
            style = style_of(document, flags.items[next_run],
                             first + NUMBERS_PER_STYLE <= numbers.count ? numbers.items + first : NO_NUMBERS);
            run_end += next_run < runs.count ? runs.items[next_run] : 1;
        }
        curve->segments[key] = segment_of(&style);
        work_out_slopes(curve, key, &style, &previous);
        if (key + 1 < curve->key_count) {
            const double duration = curve->times[key + 1] - curve->times[key];
            curve->jumps = curve->jumps || duration == 0 || (style.flags & CONSTANT);
            if (!curve->flaw && duration > gait_fbx_longest_frame(scene)) {
                curve->flaw = flaw_of(&style);
            }
        }
    }
    return true;
}

/* The type is a letter, or its code. C is for constant. */
static bool extrapolates(gait_fbx_document *document, const gait_fbx_record *curve, const char *side) {
    const gait_fbx_record *type = gait_fbx_child(document, gait_fbx_child(document, curve, side), "Type");
    return type && !gait_fbx_is(gait_fbx_value_at(document, type, 0).text, "C") &&
           gait_fbx_number_at(document, type, 0, 0) != 'C';
}

bool gait_fbx_read_curve(gait_fbx_scene *scene, const gait_fbx_object *object, gait_arena *arena,
                         gait_fbx_curve *curve) {
    gait_fbx_document *document = &scene->document;
    const gait_fbx_record *record = object->record;
    gait_fbx_numbers times, values;
    if (!gait_fbx_read_array(document, record, "KeyTime", arena, &times) ||
        !gait_fbx_read_array(document, record, "KeyValueFloat", arena, &values)) {
        return false;
    }
    if (times.count != values.count) {
        return gait_fbx_damaged(document, record->place, "a curve's times and values differ in number");
    }
    if (!gait_check_key_count(document->path, times.count, document->error)) {
        return false;
    }
    for (uint32_t i = 0; i < times.count; i++) {
        times.items[i] /= scene->ticks_per_second;
        if (!isfinite(times.items[i]) || (i > 0 && times.items[i] < times.items[i - 1])) {
            return gait_fbx_damaged(document, record->place, "a curve has keys out of order");
        }
    }
    *curve = (gait_fbx_curve){.key_count = times.count,
                              .times = times.items,
                              .values = values.items,
                              .segments = gait_arena_allocate(arena, times.count, sizeof *curve->segments),
                              .extends_before = extrapolates(document, record, "Pre-Extrapolation"),
                              .extends_after = extrapolates(document, record, "Post-Extrapolation")};
    return curve->segments ? read_segments(scene, record, arena, curve) : gait_fail_memory(document->error);
}

/* Evaluating ------------------------------------------------------------------------------------------------------ */

static double bezier(double a, double b, double c, double d, double along) {
    const double left = 1 - along;
    return left * left * (left * a + 3 * along * b) + along * along * (3 * left * c + along * d);
}

/* How far along the Bezier curve its time reaches `fraction`. With weights of at most 1, time never turns back. */
static double along_at(const gait_fbx_segment *segment, double fraction) {
    if (segment->start_weight == PLAIN_WEIGHT && segment->end_weight == PLAIN_WEIGHT) {
        return fraction;
    }
    double low = 0, high = 1;
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        *(bezier(0, segment->start_weight, 1 - segment->end_weight, 1, middle) < fraction ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

double gait_fbx_curve_value(const gait_fbx_curve *curve, double time, bool is_just_before) {
    uint32_t passed = 0;
    for (uint32_t end = curve->key_count; passed < end;) {
        const uint32_t middle = passed + (end - passed) / 2;
        if (is_just_before ? curve->times[middle] < time : curve->times[middle] <= time) {
            passed = middle + 1;
        } else {
            end = middle;
        }
    }
    if (passed == 0 || passed == curve->key_count) {
        return curve->values[passed - (passed > 0)];
    }
    const gait_fbx_segment *segment = &curve->segments[passed - 1];
    const double from = curve->values[passed - 1], to = curve->values[passed];
    const double duration = curve->times[passed] - curve->times[passed - 1];
    const double fraction = (time - curve->times[passed - 1]) / duration;
    if (segment->interpolation == GAIT_FBX_HOLD || segment->interpolation == GAIT_FBX_HOLD_NEXT) {
        return segment->interpolation == GAIT_FBX_HOLD ? from : to;
    }
    if (fraction == 0 || fraction == 1) {
        return fraction == 0 ? from : to;
    }
    if (segment->interpolation == GAIT_FBX_LINEAR) {
        return from + (to - from) * fraction;
    }
    return from + bezier(0, segment->start_slope * segment->start_weight * duration,
                         to - from - segment->end_slope * segment->end_weight * duration, to - from,
                         along_at(segment, fraction));
}
