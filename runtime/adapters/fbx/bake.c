#include "adapters/fbx/bake.h"

#include <stdlib.h>

#include "adapters/clip/building.h"
#include "adapters/clip/pose.h"
#include "gait/base.h"
#include "gait/math.h"

/* A line is tried at three points, so these are a little under what is promised for all of it. */
#define MOST_CENTIMETERS_OFF 0.04
#define MOST_DEGREES_OFF 0.04
#define MOST_SCALE_OFF 0.0004
#define MOST_DEGREES_BETWEEN_KEYS 90.0 /* so that whole turns cannot hide between the points that are tried */
#define SHORTEST_GAP 0.001             /* seconds */

enum { MOST_HALVINGS = 24, STEPS_PER_SAMPLE = 10, STEPS_PER_TRACK = 10 };

typedef struct baker {
    const gait_fbx_baking *baking;
    gait_fbx_document *document;
    gait_fbx_baked *baked;
    unsigned properties; /* a bit for each that the result depends on */
    GAIT_ARRAY(double) times;
    bool jumps;
} baker;

typedef struct sample {
    gait_curve_key key;
    gait_vec3 degrees; /* the Euler angles, which unlike the key count whole turns */
} sample;

/* What to sample -------------------------------------------------------------------------------------------------- */

static bool has_pivots(const gait_fbx_baking *baking) {
    const gait_vec3 *of = baking->node->transform.of;
    bool found = !v3_is_zero(of[GAIT_FBX_ROTATION_PIVOT]) || !v3_is_zero(of[GAIT_FBX_SCALING_OFFSET]) ||
                 !v3_is_zero(of[GAIT_FBX_SCALING_PIVOT]);
    for (const gait_fbx_track *track = baking->tracks.lowest; track; track = track->above) {
        found = found || track->property >= GAIT_FBX_ROTATION_PIVOT;
    }
    return found;
}

static unsigned properties_of(const gait_fbx_baking *baking) {
    if (baking->kind == GAIT_TRANSLATION) {
        return has_pivots(baking) ? ~0U : 1U << GAIT_FBX_TRANSLATION | 1U << GAIT_FBX_ROTATION_OFFSET;
    }
    return baking->kind == GAIT_SCALING
               ? 1U << GAIT_FBX_SCALING
               : 1U << GAIT_FBX_ROTATION | 1U << GAIT_FBX_PRE_ROTATION | 1U << GAIT_FBX_POST_ROTATION;
}

static bool depends_on(const baker *bake, gait_fbx_property property) {
    return bake->properties >> property & 1;
}

static void note_flaw(baker *bake, const char *flaw) {
    bake->baked->flaw = bake->baked->flaw ? bake->baked->flaw : flaw;
}

/* Keys outside the stack's span count as being at its ends. */
static bool add_times(baker *bake, const gait_fbx_curve *curve) {
    const gait_fbx_stack *stack = bake->baking->stack;
    if (curve->key_count == 0) {
        return true;
    }
    note_flaw(bake, curve->flaw);
    if (curve->key_count > 1 && ((curve->extends_before && stack->start < curve->times[0]) ||
                                 (curve->extends_after && stack->end > curve->times[curve->key_count - 1]))) {
        note_flaw(bake, "repeats or goes on past its keys (extrapolation), which is not supported; export with the "
                        "animation baked");
    }
    bake->jumps = bake->jumps || curve->jumps;
    const uint32_t known_count = bake->times.count;
    if (!gait_fbx_spend(bake->document, 10 * (uint64_t)curve->key_count)) {
        return false;
    }
    if (!GAIT_RESERVE(bake->document->allocator, bake->times, (size_t)known_count + curve->key_count)) {
        return gait_fail_memory(bake->document->error);
    }
    for (uint32_t i = 0; i < curve->key_count; i++) {
        const double time = gait_clamp(curve->times[i], stack->start, stack->end);
        if (i >= known_count || bake->times.items[i] != time) { /* most curves of a node have the same times */
            bake->times.items[bake->times.count++] = time;
        }
    }
    return true;
}

static int compare_times(const void *first, const void *second) {
    const double *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

static bool gather_times(baker *bake) {
    bool is_composed = false;
    for (const gait_fbx_track *track = bake->baking->tracks.lowest; track; track = track->above) {
        const gait_fbx_layer *layer = track->layer;
        if (!depends_on(bake, track->property)) {
            continue;
        }
        note_flaw(bake, layer->flaw);
        if (track->property == GAIT_FBX_ROTATION) {
            if (is_composed && !layer->composes_rotations) {
                note_flaw(bake, "is in layers that accumulate by layer and then by channel, which is not supported; "
                                "merge the layers");
            }
            is_composed = layer->composes_rotations;
        }
        if (!add_times(bake, &track->channels[0].curve) || !add_times(bake, &track->channels[1].curve) ||
            !add_times(bake, &track->channels[2].curve) || !add_times(bake, &layer->weight.curve)) {
            return false;
        }
    }
    if (bake->times.count > 1) {
        qsort(bake->times.items, bake->times.count, sizeof(double), compare_times);
    }
    return true;
}

/* Sampling -------------------------------------------------------------------------------------------------------- */

static gait_quad quad_of(gait_vec3 v) {
    return (gait_quad){v.x, v.y, v.z, 0};
}

static sample sample_at(const baker *bake, double time, bool is_just_before) {
    const gait_fbx_baking *baking = bake->baking;
    gait_fbx_transform transform = baking->node->transform;
    bake->document->work += STEPS_PER_SAMPLE;
    for (const gait_fbx_track *track = baking->tracks.lowest; track; track = track->above) {
        bake->document->work += STEPS_PER_TRACK;
        if (depends_on(bake, track->property)) {
            gait_fbx_apply_track(track, time, is_just_before, &transform);
        }
    }
    sample found = {.key.time = time, .degrees = transform.of[GAIT_FBX_ROTATION]};
    if (baking->kind == GAIT_SCALING) {
        const gait_vec3 scaling = transform.of[GAIT_FBX_SCALING];
        found.key.value = quad_of(baking->inverts ? gait_fbx_inverse_scaling(scaling) : scaling);
    } else {
        const gait_fbx_pose pose = gait_fbx_pose_of(&transform);
        found.key.value = baking->kind == GAIT_ROTATION ? pose.rotation : quad_of(pose.translation);
    }
    return found;
}

static bool add_key(const baker *bake, gait_curve_key key) {
    gait_fbx_document *document = bake->document;
    return gait_fbx_spend(document, 1) &&
           gait_check_key_count(document->path, (size_t)bake->baked->keys.count + 1, document->error) &&
           (GAIT_PUSH(document->allocator, bake->baked->keys, key) || gait_fail_memory(document->error));
}

/* Whether the true value is too far from the one that the two keys would give. */
static bool strays(const baker *bake, const sample *from, const sample *to, const sample *truth, double fraction) {
    if (v3_distance(from->degrees, truth->degrees) > MOST_DEGREES_BETWEEN_KEYS * fraction) {
        return true;
    }
    if (bake->baking->kind == GAIT_ROTATION) {
        const gait_quad joined = gait_fbx_rotation_between(from->key.value, to->key.value, fraction);
        const gait_quad off = gait_quaternion_product(gait_fbx_inverse_rotation(joined), truth->key.value);
        return 2 * v3_length(gait_quad_vector(off)) > MOST_DEGREES_OFF * GAIT_PI / 180;
    }
    const gait_vec3 value = gait_quad_vector(truth->key.value);
    const gait_vec3 joined = v3_lerp(gait_quad_vector(from->key.value), gait_quad_vector(to->key.value), fraction);
    return bake->baking->kind == GAIT_SCALING
               ? v3_distance(joined, value) > MOST_SCALE_OFF * v3_length(value)
               : v3_distance(joined, value) * bake->baking->centimeters > MOST_CENTIMETERS_OFF;
}

static sample sample_halfway(const baker *bake, const sample *from, const sample *to) {
    return sample_at(bake, (from->key.time + to->key.time) / 2, false);
}

static bool add_keys_between(const baker *bake, const sample *from, const sample *middle, const sample *to,
                             int halvings) {
    if (halvings == MOST_HALVINGS || to->key.time - from->key.time < 2 * SHORTEST_GAP) {
        return true;
    }
    const sample early = sample_halfway(bake, from, middle), late = sample_halfway(bake, middle, to);
    if (!strays(bake, from, to, middle, 0.5) && !strays(bake, from, to, &early, 0.25) &&
        !strays(bake, from, to, &late, 0.75)) {
        return true;
    }
    return add_keys_between(bake, from, &early, middle, halvings + 1) && add_key(bake, middle->key) &&
           add_keys_between(bake, middle, &late, to, halvings + 1);
}

static bool is_same(gait_quad a, gait_quad b) {
    return v3_equals(gait_quad_vector(a), gait_quad_vector(b)) && a.w == b.w;
}

/* A jump is two keys at one time. */
static bool add_keys_after(const baker *bake, const sample *previous, const sample *next) {
    const sample arriving = bake->jumps ? sample_at(bake, next->key.time, true) : *next;
    if (next->key.time - previous->key.time > gait_fbx_longest_frame(bake->baking->scene)) {
        const sample middle = sample_halfway(bake, previous, &arriving);
        if (!add_keys_between(bake, previous, &middle, &arriving, 0)) {
            return false;
        }
    }
    return (!bake->jumps || is_same(arriving.key.value, next->key.value) || add_key(bake, arriving.key)) &&
           add_key(bake, next->key);
}

static bool add_keys(baker *bake) {
    const gait_fbx_baking *baking = bake->baking;
    const bool has_quaternion_curves =
        depends_on(bake, GAIT_FBX_ROTATION) &&
        gait_fbx_number(baking->scene, baking->node->object, "QuaternionInterpolate", 0) != 0;
    sample previous = sample_at(bake, bake->times.count > 0 ? bake->times.items[0] : 0, false);
    bool ok = add_key(bake, previous.key);
    for (uint32_t i = 1; ok && i < bake->times.count; i++) {
        const double gap = bake->times.items[i] - previous.key.time;
        if (gap > 0) {
            const sample next = sample_at(bake, bake->times.items[i], false);
            if (has_quaternion_curves && gap > gait_fbx_longest_frame(baking->scene) &&
                v3_distance(previous.degrees, next.degrees) > MOST_DEGREES_OFF) {
                note_flaw(bake,
                          "uses quaternion interpolation, which is not supported; export with the animation baked");
            }
            ok = add_keys_after(bake, &previous, &next);
            previous = next;
        }
    }
    return ok;
}

bool gait_fbx_bake(const gait_fbx_baking *baking, gait_fbx_baked *baked) {
    baker bake = {
        .baking = baking, .document = &baking->scene->document, .baked = baked, .properties = properties_of(baking)};
    baked->keys.count = 0;
    baked->flaw = NULL;
    const bool ok = gather_times(&bake) && add_keys(&bake);
    gait_free(bake.document->allocator, bake.times.items);
    return ok;
}
