#include "adapters/gltf/draco.h"

#include "adapters/gltf/buffers.h"
#include "adapters/gltf/draco_decoder.h"
#include "gait/base.h"
#include "platform/child_process.h"

typedef struct packed_primitive {
    gait_gltf_item item, positions;
    gait_bytes bytes;
    uint32_t position_id;
    gait_draco_mesh decoded; /* in the child */
    gait_gltf_geometry *geometry;
} packed_primitive;

typedef struct draco_job {
    gait_gltf *gltf;
    GAIT_ARRAY(packed_primitive) primitives;
} draco_job;

static bool decode_all(void *context, gait_child *child, gait_error *error) {
    draco_job *job = context;
    job->gltf->error = error;
    for (uint32_t i = 0; i < job->primitives.count; i++) {
        packed_primitive *packed = &job->primitives.items[i];
        /* Draco can hold a triangle in a bit or two, so its bytes alone would allow too little. */
        gait_allow_for_input(child, packed->bytes.size + 2 * gait_gltf_triangle_count(job->gltf, packed->item));
        if (!gait_draco_decode(packed->bytes.data, packed->bytes.size, packed->position_id, &packed->decoded)) {
            return gait_gltf_fail(job->gltf, packed->item, "the Draco data cannot be decoded");
        }
    }
    return true;
}

static void send_all(void *context, const gait_child *child) {
    const draco_job *job = context;
    for (uint32_t i = 0; i < job->primitives.count; i++) {
        const gait_draco_mesh *mesh = &job->primitives.items[i].decoded;
        gait_send(child, (uint32_t[]){mesh->point_count, mesh->corner_count}, 2 * sizeof(uint32_t));
        gait_send(child, mesh->points, mesh->point_count * sizeof *mesh->points);
        gait_send(child, mesh->corners, mesh->corner_count * sizeof *mesh->corners);
    }
}

/* Of components of four bytes. */
static bool receive_array(gait_gltf *gltf, gait_channel *channel, gait_gltf_accessor *accessor) {
    accessor->dense.stride = sizeof(uint32_t) * accessor->dense.width;
    const size_t size = accessor->count * accessor->dense.stride;
    uint8_t *data = gait_gltf_count_bytes(gltf, size) ? gait_gltf_scratch(gltf, size, 1) : NULL;
    accessor->dense.data = data;
    return data && gait_receive(channel, data, size);
}

static bool receive_all(void *context, gait_channel *channel, gait_error *error) {
    (void)error; /* it is the file's own */
    const draco_job *job = context;
    bool ok = true;
    for (uint32_t i = 0; ok && i < job->primitives.count; i++) {
        const packed_primitive *packed = &job->primitives.items[i];
        uint32_t counts[2] = {0};
        ok = gait_receive(channel, counts, sizeof counts);
        *packed->geometry = (gait_gltf_geometry){
            .positions = {counts[0],
                          {.component_type = GAIT_GLTF_FLOAT, .width = 3},
                          .largest = gait_gltf_largest(job->gltf, packed->positions)},
            .indices = {.count = counts[1], .dense = {.component_type = GAIT_GLTF_UNSIGNED_INT, .width = 1}},
            .has_indices = true,
        };
        ok = ok && receive_array(job->gltf, channel, &packed->geometry->positions) &&
             receive_array(job->gltf, channel, &packed->geometry->indices);
    }
    return ok;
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
        gait_gltf_check(gltf, gait_run_in_child(&(gait_child_job){gltf->path, &job, decode_all, send_all, receive_all},
                                                gltf->error));
    }
    return gltf->failed ? NULL : meshes;
}
