#include "adapters/clip/gltf_outline.h"

#include "adapters/clip/building.h"
#include "core/error.h"

enum { GLTF_FLOAT = 5126 };

typedef struct outline_reader {
    gait_arena *arena;
    gait_json_list accessors;
    uint32_t node_count;
    size_t key_count;
} outline_reader;

static bool holds_floats(const char *accessor) {
    return gait_json_count(gait_json_member(accessor, "componentType")) == GLTF_FLOAT;
}

static bool has_type(const char *accessor, const char *type) {
    return gait_json_is_text(gait_json_member(accessor, "type"), type);
}

/* Fails unless the sampler has a value of the right type for each of its times. */
static bool read_sampler(outline_reader *reader, const char *sampler, gait_gltf_channel *channel) {
    const char *times = gait_json_item(reader->accessors, gait_json_member(sampler, "input"));
    const char *values = gait_json_item(reader->accessors, gait_json_member(sampler, "output"));
    const char *interpolation = gait_json_member(sampler, "interpolation");
    const bool is_cubic = gait_json_is_text(interpolation, "CUBICSPLINE");
    channel->steps = gait_json_is_text(interpolation, "STEP");
    if (is_cubic) {
        channel->flaw = "uses CUBICSPLINE interpolation, which is not supported; export the clip sampled (baked)";
    } else if (!holds_floats(values)) {
        channel->flaw = "is stored as integers, which is not supported; export the clip without quantization";
    }
    const int64_t key_count = gait_json_count(gait_json_member(times, "count"));
    reader->key_count += key_count > 0 ? (size_t)key_count : 0;
    return key_count > 0 && holds_floats(times) && has_type(times, "SCALAR") &&
           has_type(values, channel->kind == GAIT_ROTATION ? "VEC4" : "VEC3") &&
           gait_json_count(gait_json_member(values, "count")) == (is_cubic ? 3 : 1) * key_count &&
           (!interpolation || is_cubic || channel->steps || gait_json_is_text(interpolation, "LINEAR"));
}

static bool read_animation(outline_reader *reader, const char *json, gait_gltf_animation *animation) {
    static const char *const PATHS[GAIT_CURVE_KINDS] = {"translation", "rotation", "scale"};
    const gait_json_list channels = gait_json_items(reader->arena, gait_json_member(json, "channels"));
    const gait_json_list samplers = gait_json_items(reader->arena, gait_json_member(json, "samplers"));
    animation->channels = gait_arena_allocate(reader->arena, channels.count, sizeof *animation->channels);
    for (uint32_t i = 0; animation->channels && i < channels.count; i++) {
        const char *target = gait_json_member(channels.items[i], "target");
        const int64_t node = gait_json_count(gait_json_member(target, "node"));
        gait_gltf_channel channel = {.node = (uint32_t)node};
        while (channel.kind < GAIT_CURVE_KINDS &&
               !gait_json_is_text(gait_json_member(target, "path"), PATHS[channel.kind])) {
            channel.kind++;
        }
        if (channel.kind == GAIT_CURVE_KINDS) {
            continue;
        }
        const char *sampler = gait_json_item(samplers, gait_json_member(channels.items[i], "sampler"));
        if (node < 0 || node >= reader->node_count || !read_sampler(reader, sampler, &channel)) {
            return false;
        }
        animation->channels[animation->channel_count++] = channel;
    }
    return true;
}

bool gait_read_gltf_outline(gait_arena *arena, const char *path, const char *json, gait_gltf_outline *outline,
                            gait_error *error) {
    const char *scene_index = gait_json_member(json, "scene");
    const char *scene =
        gait_json_item(gait_json_items(arena, gait_json_member(json, "scenes")), scene_index ? scene_index : "0");
    const gait_json_list animations = gait_json_items(arena, gait_json_member(json, "animations"));
    *outline = (gait_gltf_outline){
        .nodes = gait_json_items(arena, gait_json_member(json, "nodes")),
        .roots = gait_json_items(arena, gait_json_member(scene, "nodes")),
        .animations = gait_arena_allocate(arena, animations.count, sizeof *outline->animations),
        .animation_count = animations.count,
    };
    outline_reader reader = {arena, gait_json_items(arena, gait_json_member(json, "accessors")), outline->nodes.count,
                             0};
    for (uint32_t i = 0; !arena->failed && i < animations.count; i++) {
        if (!read_animation(&reader, animations.items[i], &outline->animations[i]) && !arena->failed) {
            return gait_fail(error,
                             "%s: the file is damaged or cut off: animation %u has a channel with a wrong node, "
                             "sampler or accessor",
                             path, i + 1);
        }
    }
    return arena->failed ? gait_fail_memory(error) : gait_check_key_count(path, reader.key_count, error);
}
