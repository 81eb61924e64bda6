#include "adapters/fbx/layers.h"

#include "adapters/clip/pose.h"
#include "gait/base.h"
#include "gait/math.h"

/* The choices of Autodesk's FbxAnimLayer. */
enum { BLEND_ADDITIVE = 0, BLEND_OVERRIDE = 1, ROTATION_BY_LAYER = 0, SCALE_MULTIPLY = 0 };

typedef struct stack_reader {
    gait_fbx_scene *scene;
    gait_arena *arena;
    gait_fbx_stack *stack;
} stack_reader;

/* Reading --------------------------------------------------------------------------------------------------------- */

/* The first child of that class which is linked to that property, or to any. */
static const gait_fbx_object *find_child(gait_fbx_scene *scene, const gait_fbx_object *parent, const char *class_name,
                                         const char *property) {
    for (const gait_fbx_link *link = parent->children; link; link = link->next_child) {
        if (gait_fbx_is_a(scene, link->child, class_name, NULL) &&
            (!property || gait_fbx_is(link->property, property))) {
            return link->child;
        }
    }
    return NULL;
}

static bool read_channel(gait_fbx_scene *scene, const gait_fbx_object *source, const char *name, gait_arena *arena,
                         gait_fbx_channel *channel) {
    const gait_fbx_object *curve = find_child(scene, source, "AnimationCurve", name);
    channel->constant = gait_fbx_number(scene, source, name, channel->constant);
    return gait_fbx_spend(&scene->document, 1) && (!curve || gait_fbx_read_curve(scene, curve, arena, &channel->curve));
}

bool gait_fbx_load_tracks(gait_fbx_scene *scene, gait_fbx_tracks tracks, gait_arena *arena) {
    static const char *const NAMES[] = {"d|X", "d|Y", "d|Z"};
    for (gait_fbx_track *track = tracks.lowest; track; track = track->above) {
        track->channels = gait_arena_allocate(arena, GAIT_COUNT_OF(NAMES), sizeof *track->channels);
        if (!track->channels) {
            return gait_fail_memory(scene->document.error);
        }
        for (size_t axis = 0; axis < GAIT_COUNT_OF(NAMES); axis++) {
            track->channels[axis].constant = NAN;
            if (!read_channel(scene, track->source, NAMES[axis], arena, &track->channels[axis])) {
                return false;
            }
        }
    }
    return true;
}

static bool is_always_whole(const gait_fbx_channel *weight) {
    bool is_whole = weight->curve.key_count > 0 || weight->constant == 100;
    for (uint32_t i = 0; i < weight->curve.key_count; i++) {
        is_whole = is_whole && weight->curve.values[i] == 100;
    }
    return is_whole;
}

/* The base layer holds whole values, although files call it additive. */
static const gait_fbx_layer *read_layer(const stack_reader *reader, const gait_fbx_object *object, bool is_base) {
    gait_fbx_scene *scene = reader->scene;
    gait_fbx_layer *layer = gait_arena_allocate(reader->arena, 1, sizeof *layer);
    if (!layer) {
        gait_fail_memory(scene->document.error);
        return NULL;
    }
    layer->weight.constant = gait_fbx_number(scene, object, "Weight", 100);
    const gait_fbx_object *weight = find_child(scene, object, "AnimationCurveNode", "Weight");
    if (weight && !read_channel(scene, weight, "d|Weight", reader->arena, &layer->weight)) {
        return NULL;
    }
    if (is_base) {
        return layer;
    }
    const double mode = gait_fbx_number(scene, object, "BlendMode", BLEND_ADDITIVE);
    layer->adds = mode == BLEND_ADDITIVE;
    if (mode != BLEND_OVERRIDE) {
        layer->composes_rotations = gait_fbx_number(scene, object, "RotationAccumulationMode", 0) == ROTATION_BY_LAYER;
        layer->multiplies_scales = gait_fbx_number(scene, object, "ScaleAccumulationMode", 0) == SCALE_MULTIPLY;
    } else if (!is_always_whole(&layer->weight)) { /* Autodesk does not say what that weight does */
        layer->flaw = "is in an override layer with a partial weight and no passthrough, which is not supported; "
                      "merge the layers";
    }
    return layer;
}

static gait_fbx_property property_named(gait_fbx_text name) {
    gait_fbx_property property = 0;
    while (property < GAIT_FBX_PROPERTY_COUNT && !gait_fbx_is(name, gait_fbx_property_names[property])) {
        property++;
    }
    return property;
}

/* A `layer` of NULL is one that does not play. */
static bool add_tracks(const stack_reader *reader, const gait_fbx_layer *layer, const gait_fbx_object *source) {
    enum { STEPS_PER_TRACK = 200 }; /* so that the limit on work also bounds their memory */
    for (const gait_fbx_link *link = source->parents; link; link = link->next_parent) {
        const gait_fbx_track wanted = {.layer = layer, .source = source, .property = property_named(link->property)};
        if (!gait_fbx_spend(&reader->scene->document, STEPS_PER_TRACK)) {
            return false;
        }
        if (link->parent->node < 0 || wanted.property == GAIT_FBX_PROPERTY_COUNT) {
            continue;
        }
        reader->stack->has_curves =
            reader->stack->has_curves || find_child(reader->scene, source, "AnimationCurve", NULL);
        if (layer) {
            gait_fbx_tracks *tracks = &reader->stack->tracks[link->parent->node];
            gait_fbx_track *track = gait_arena_copy(reader->arena, &wanted, 1, sizeof wanted);
            if (!track) {
                return gait_fail_memory(reader->scene->document.error);
            }
            *(tracks->highest ? &tracks->highest->above : &tracks->lowest) = track;
            tracks->highest = track;
        }
    }
    return true;
}

/* A solo layer silences the others, but for the base. */
static bool add_layer(const stack_reader *reader, const gait_fbx_object *object, bool is_base, bool has_solo) {
    gait_fbx_scene *scene = reader->scene;
    const bool plays = gait_fbx_number(scene, object, "Mute", 0) == 0 &&
                       (is_base || !has_solo || gait_fbx_number(scene, object, "Solo", 0) != 0);
    const gait_fbx_layer *layer = plays ? read_layer(reader, object, is_base) : NULL;
    bool ok = (layer || !plays) && gait_fbx_spend(&scene->document, 1);
    for (const gait_fbx_link *link = object->children; ok && link; link = link->next_child) {
        ok = !gait_fbx_is_a(scene, link->child, "AnimationCurveNode", NULL) || add_tracks(reader, layer, link->child);
    }
    return ok;
}

bool gait_fbx_read_stack(gait_fbx_scene *scene, const gait_fbx_object *object, uint32_t node_count, gait_arena *arena,
                         gait_fbx_stack *stack) {
    const double start = gait_fbx_number(scene, object, "LocalStart", 0) / scene->ticks_per_second;
    const double end = gait_fbx_number(scene, object, "LocalStop", 0) / scene->ticks_per_second;
    *stack = (gait_fbx_stack){.start = start < end ? start : -INFINITY,
                              .end = start < end ? end : INFINITY,
                              .tracks = gait_arena_allocate(arena, node_count, sizeof *stack->tracks)};
    if (!stack->tracks) {
        return gait_fail_memory(scene->document.error);
    }
    const stack_reader reader = {scene, arena, stack};
    bool ok = gait_fbx_spend(&scene->document, node_count), has_solo = false, is_base = true;
    for (const gait_fbx_link *link = object->children; ok && link; link = link->next_child) {
        if (gait_fbx_is_a(scene, link->child, "AnimationLayer", NULL)) {
            has_solo = has_solo || gait_fbx_number(scene, link->child, "Solo", 0) != 0;
            ok = gait_fbx_spend(&scene->document, 1);
        }
    }
    for (const gait_fbx_link *link = object->children; ok && link; link = link->next_child) {
        if (gait_fbx_is_a(scene, link->child, "AnimationLayer", NULL)) {
            ok = add_layer(&reader, link->child, is_base, has_solo);
            is_base = false;
        }
    }
    return ok;
}

/* Blending -------------------------------------------------------------------------------------------------------- */

static double channel_value(const gait_fbx_channel *channel, double time, bool is_just_before, double fallback) {
    if (channel->curve.key_count > 0) {
        return gait_fbx_curve_value(&channel->curve, time, is_just_before);
    }
    return isnan(channel->constant) ? fallback : channel->constant;
}

/* A scale's share by weight. A mirror stays a mirror. */
static double weighted_scale(double scale, double weight) {
    if (weight == 0 || weight == 1) {
        return weight == 0 ? 1 : scale;
    }
    return scale < 0 ? -gait_pow(-scale, weight) : gait_pow(scale, weight);
}

static double blend(const gait_fbx_layer *layer, bool multiplies, double below, double value, double weight) {
    if (multiplies) {
        return (layer->adds ? below : weighted_scale(below, 1 - weight)) * weighted_scale(value, weight);
    }
    if (layer->adds) {
        return below + value * weight;
    }
    return weight == 1 ? value : below + (value - below) * weight;
}

static void compose_rotation(const gait_fbx_layer *layer, gait_vec3 degrees, double weight,
                             gait_fbx_transform *transform) {
    const int order = transform->rotation_order;
    const gait_quad own = gait_fbx_euler_rotation(degrees, order);
    const gait_quad below = transform->is_composed ? transform->composed_rotation
                                                   : gait_fbx_euler_rotation(transform->of[GAIT_FBX_ROTATION], order);
    transform->composed_rotation =
        layer->adds ? gait_quaternion_product(below, gait_fbx_rotation_between((gait_quad){.w = 1}, own, weight))
                    : gait_fbx_rotation_between(below, own, weight);
    transform->is_composed = true;
}

void gait_fbx_apply_track(const gait_fbx_track *track, double time, bool is_just_before,
                          gait_fbx_transform *transform) {
    const gait_fbx_layer *layer = track->layer;
    const bool multiplies = track->property == GAIT_FBX_SCALING && layer->multiplies_scales;
    const double weight = gait_clamp(channel_value(&layer->weight, time, is_just_before, 100) / 100, 0, 1);
    const gait_vec3 below = transform->of[track->property];
    const gait_vec3 neutral = layer->adds ? v3(multiplies, multiplies, multiplies) : below;
    const gait_vec3 value = v3(channel_value(&track->channels[0], time, is_just_before, neutral.x),
                               channel_value(&track->channels[1], time, is_just_before, neutral.y),
                               channel_value(&track->channels[2], time, is_just_before, neutral.z));
    if (track->property == GAIT_FBX_ROTATION && layer->composes_rotations) {
        compose_rotation(layer, value, weight, transform);
    } else if (track->property == GAIT_FBX_ROTATION) {
        transform->is_composed = false;
    }
    /* Composed angles are summed too, as a measure of how far the node has turned. */
    transform->of[track->property] =
        v3(blend(layer, multiplies, below.x, value.x, weight), blend(layer, multiplies, below.y, value.y, weight),
           blend(layer, multiplies, below.z, value.z, weight));
}
