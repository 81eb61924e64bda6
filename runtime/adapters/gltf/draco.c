#include "adapters/gltf/draco.h"

#include <string.h>

#include "adapters/draco/protocol.h"
#include "adapters/gltf/buffers.h"
#include "gait/base.h"
#include "platform/child_process.h"

typedef struct packed_primitive {
    gait_gltf_item item, positions;
    gait_bytes bytes;
    uint32_t position_id;
    gait_gltf_geometry *geometry;
} packed_primitive;

typedef struct draco_job {
    gait_gltf *gltf;
    GAIT_ARRAY(packed_primitive) primitives;
} draco_job;

/* Of components of four bytes. */
static bool receive_array(gait_gltf *gltf, gait_child *decoder, gait_gltf_accessor *accessor) {
    accessor->dense.stride = sizeof(uint32_t) * accessor->dense.width;
    const size_t size = accessor->count * accessor->dense.stride;
    uint8_t *data = gait_gltf_count_bytes(gltf, size) ? gait_gltf_scratch(gltf, size, 1) : NULL;
    accessor->dense.data = data;
    return data && gait_receive_from_child(decoder, data, size);
}

/* Damaged data may have corrupted the decoder, so its arrays become accessors, which are checked like the file's own.
 * When its answer is cut short or makes no sense, this returns false with no failure recorded. */
static bool decode(gait_gltf *gltf, gait_child *decoder, const packed_primitive *packed) {
    const gait_draco_request request = {packed->bytes.size, packed->position_id,
                                        (uint32_t)gait_gltf_triangle_count(gltf, packed->item)};
    gait_draco_answer answer;
    if (!gait_send_to_child(decoder, &request, sizeof request) ||
        !gait_send_to_child(decoder, packed->bytes.data, packed->bytes.size) ||
        !gait_receive_from_child(decoder, &answer, sizeof answer) || answer.is_decoded > 1 ||
        answer.corner_count % 3 != 0) {
        return false;
    }
    if (!answer.is_decoded) {
        return gait_gltf_fail(gltf, packed->item, "the Draco data cannot be decoded");
    }
    *packed->geometry = (gait_gltf_geometry){
        .positions = {answer.point_count,
                      {.component_type = GAIT_GLTF_FLOAT, .width = 3},
                      .largest = gait_gltf_largest(gltf, packed->positions)},
        .indices = {.count = answer.corner_count, .dense = {.component_type = GAIT_GLTF_UNSIGNED_INT, .width = 1}},
        .has_indices = true,
    };
    return receive_array(gltf, decoder, &packed->geometry->positions) &&
           receive_array(gltf, decoder, &packed->geometry->indices);
}

static bool fail_to_start(gait_gltf *gltf, const gait_error *problem) {
    return gait_gltf_check(gltf, gait_fail(gltf->error,
                                           "%s: reading Draco data needs the program " GAIT_DRACO_PROGRAM
                                           ", which cannot be started: %s",
                                           gltf->path, problem->message));
}

static bool expect_greeting(gait_gltf *gltf, gait_child *decoder) {
    char greeting[sizeof GAIT_DRACO_GREETING - 1];
    if (gait_receive_from_child(decoder, greeting, sizeof greeting) &&
        memcmp(greeting, GAIT_DRACO_GREETING, sizeof greeting) == 0) {
        return true;
    }
    gait_error problem;
    gait_fail(&problem, "%s: it does not answer as that of Gait " GAIT_VERSION, gait_child_path(decoder));
    return fail_to_start(gltf, &problem);
}

static bool fail_as_broken(const gait_gltf *gltf, bool is_out_of_time) {
    if (is_out_of_time) {
        return gait_fail(gltf->error,
                         "%s: reading the file is over the limit of %d seconds, plus %d for each MiB; is it damaged?",
                         gltf->path, GAIT_DRACO_BASE_SECONDS, GAIT_DRACO_SECONDS_PER_MIB);
    }
    return gait_fail(gltf->error, "%s: the file is damaged: its decoder broke down on it", gltf->path);
}

static void decode_all(const draco_job *job) {
    gait_gltf *gltf = job->gltf;
    gait_error problem;
    gait_child *decoder = gait_start_child(gltf->scratch.allocator, GAIT_DRACO_PROGRAM, &problem);
    if (!decoder) {
        fail_to_start(gltf, &problem);
        return;
    }
    bool ok = expect_greeting(gltf, decoder);
    for (uint32_t i = 0; ok && i < job->primitives.count; i++) {
        ok = decode(gltf, decoder, &job->primitives.items[i]);
    }
    const bool is_out_of_time = gait_finish_child(decoder);
    if (!ok && !gltf->failed) {
        gait_gltf_check(gltf, fail_as_broken(gltf, is_out_of_time));
    }
}

static void list_if_packed(draco_job *job, gait_gltf_item primitive, gait_gltf_geometry *geometry) {
    gait_gltf *gltf = job->gltf;
    const gait_gltf_item packing = gait_gltf_extension(primitive, "KHR_draco_mesh_compression");
    if (!packing.json || gait_gltf_triangle_count(gltf, primitive) == 0) {
        return;
    }
    const json_t *positions = gait_gltf_get(gait_gltf_member(primitive, "attributes"), "POSITION");
    packed_primitive packed = {primitive, gait_gltf_follow(gltf, primitive, positions, "accessors"),
                               .geometry = geometry};
    packed.position_id = gait_gltf_whole(gltf, gait_gltf_member(packing, "attributes"), "POSITION", UINT32_MAX);
    packed.bytes = gait_gltf_view_bytes(
        gltf, gait_gltf_follow(gltf, packing, gait_gltf_get(packing, "bufferView"), "bufferViews"));
    const gait_allocator in_scratch = gait_arena_allocator(&gltf->scratch);
    if (!gltf->failed) {
        gait_gltf_check(gltf, GAIT_PUSH(&in_scratch, job->primitives, packed) || gait_fail_memory(gltf->error));
    }
}

gait_draco_meshes gait_gltf_decode_draco(gait_gltf *gltf) {
    draco_job job = {.gltf = gltf};
    gait_draco_meshes meshes = gait_gltf_scratch(gltf, gait_gltf_length(gltf, "meshes"), sizeof(gait_gltf_geometry *));
    for (uint32_t index = 0; meshes && index < gait_gltf_length(gltf, "meshes"); index++) {
        const gait_gltf_item mesh = gait_gltf_entry(gltf, "meshes", index);
        const json_t *primitives = gait_gltf_get(mesh, "primitives");
        meshes[index] = gait_gltf_scratch(gltf, json_array_size(primitives), sizeof **meshes);
        for (size_t i = 0; meshes[index] && i < json_array_size(primitives); i++) {
            list_if_packed(&job, gait_gltf_inside(mesh, json_array_get(primitives, i)), &meshes[index][i]);
        }
    }
    if (!gltf->failed) {
        decode_all(&job);
    }
    return gltf->failed ? NULL : meshes;
}
