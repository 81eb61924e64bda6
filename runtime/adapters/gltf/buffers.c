#include "adapters/gltf/buffers.h"

#include <meshoptimizer.h>
#include <sodium.h>
#include <string.h>

#include "core/text.h"
#include "gait/base.h"
#include "platform/files.h"
#include "platform/late_library.h"

bool gait_gltf_count_bytes(gait_gltf *gltf, size_t size) {
    gltf->loaded_bytes += size;
    return gltf->loaded_bytes <= GAIT_MAX_LEVEL_BYTES || gait_gltf_fail_limit(gltf, "1024 MiB of buffers");
}

static gait_bytes decode_data_uri(gait_gltf *gltf, gait_gltf_item buffer, const char *uri) {
    const char *mark = strstr(uri, ";base64,");
    const char *digits = mark ? strchr(mark, ',') + 1 : "?";
    size_t size = strlen(digits) / 4 * 3 + 2;
    uint8_t *bytes = gait_gltf_scratch(gltf, size, 1);
    if (bytes && sodium_base642bin(bytes, size, digits, strlen(digits), "= \r\n", &size, NULL,
                                   sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0) {
        gait_gltf_fail(gltf, buffer, "the data is not base64");
    }
    return (gait_bytes){bytes, (uint32_t)size};
}

/* With the separator after it. */
static size_t folder_length(const char *path) {
    const size_t root = gait_path_root_length(path);
    size_t length = strlen(path);
    while (length > root && !strchr(gait_path_separators(), path[length - 1])) {
        length--;
    }
    return length;
}

/* A URI such as "my%20level.bin" is relative to the file that has it. */
static const char *path_of_uri(gait_gltf *gltf, const char *uri) {
    size_t length = gait_path_root_length(uri) > 0 ? 0 : folder_length(gltf->path);
    char *path = gait_gltf_scratch(gltf, length + strlen(uri) + 1, 1);
    if (path) {
        memcpy(path, gltf->path, length);
    }
    for (; path && *uri; uri++, length++) {
        uint8_t escaped;
        const bool is_escape = *uri == '%' && uri[1] && sodium_hex2bin(&escaped, 1, uri + 1, 2, NULL, NULL, NULL) == 0;
        path[length] = (char)(is_escape ? escaped : *uri == '\\' ? '/' : *uri);
        uri += is_escape ? 2 : 0;
    }
    return path;
}

static gait_bytes read_buffer_file(gait_gltf *gltf, gait_gltf_item buffer, const char *uri) {
    const gait_allocator in_scratch = gait_arena_allocator(&gltf->scratch);
    const char *path = path_of_uri(gltf, uri);
    const char *bytes = NULL;
    size_t size = 0;
    gait_error problem;
    if (path && gait_file_size(path, SIZE_MAX, &size, &problem) && gait_gltf_count_bytes(gltf, size)) {
        bytes = gait_read_file(&in_scratch, path, GAIT_MAX_LEVEL_BYTES, &size, &problem);
    }
    if (!bytes && !gltf->failed) {
        gait_gltf_check(
            gltf, gait_fail(gltf->error, "%s: cannot read buffers[%u]: %s", gltf->path, buffer.index, problem.message));
    }
    return (gait_bytes){(const uint8_t *)bytes, (uint32_t)size};
}

/* The part of a buffer that a view, or its meshopt extension, names. */
static gait_bytes slice_of(gait_gltf *gltf, gait_gltf_item view) {
    const gait_gltf_item buffer = gait_gltf_follow(gltf, view, gait_gltf_get(view, "buffer"), "buffers");
    if (!buffer.json) {
        return (gait_bytes){0};
    }
    gait_bytes *whole = &gltf->buffers[buffer.index];
    if (!whole->data) {
        const char *uri = gait_gltf_text(buffer, "uri", NULL);
        *whole = !uri                              ? (buffer.index == 0 ? gltf->glb_buffer : (gait_bytes){0})
                 : gait_after_prefix(uri, "data:") ? decode_data_uri(gltf, buffer, uri)
                                                   : read_buffer_file(gltf, buffer, uri);
    }
    const size_t offset = gait_gltf_whole(gltf, view, "byteOffset", 0);
    const size_t size = gait_gltf_whole(gltf, view, "byteLength", 0);
    if (!whole->data || offset + size > whole->size) {
        gait_gltf_fail(gltf, view, "%zu bytes are needed of buffers[%u], which has %u", offset + size, buffer.index,
                       whole->size);
    }
    return gltf->failed ? (gait_bytes){0} : (gait_bytes){whole->data + offset, (uint32_t)size};
}

#define MESHOPT_FUNCTIONS(X)                                                                                           \
    X(meshopt_decodeVertexBuffer)                                                                                      \
    X(meshopt_decodeIndexBuffer)                                                                                       \
    X(meshopt_decodeIndexSequence) X(meshopt_decodeFilterOct) X(meshopt_decodeFilterQuat) X(meshopt_decodeFilterExp)
#define LISTED(name) GAIT_LATE_FUNCTION(#name, name, late.name)

static struct { MESHOPT_FUNCTIONS(GAIT_FUNCTION_POINTER) } late;

static bool load_meshoptimizer(gait_gltf *gltf) {
    static const gait_late_function FUNCTIONS[] = {MESHOPT_FUNCTIONS(LISTED)};
    static gait_late_library library = {GAIT_SONAME(meshoptimizer), FUNCTIONS, GAIT_COUNT_OF(FUNCTIONS), false};
    gait_error problem;
    return gait_load_late_library(&library, &problem) ||
           gait_gltf_check(gltf, gait_fail(gltf->error,
                                           "%s: reading this file needs the library meshoptimizer, which cannot be "
                                           "loaded: %s",
                                           gltf->path, problem.message));
}

enum { ATTRIBUTES, TRIANGLES, INDICES };
enum { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL };

/* The library asserts these rules, where it could have returned an error. */
static bool may_decode(uint32_t mode, uint32_t filter, size_t count, size_t stride) {
    if (mode != ATTRIBUTES) {
        return (stride == 2 || stride == 4) && filter == NO_FILTER && (mode == INDICES || count % 3 == 0);
    }
    return stride > 0 && stride <= 256 && stride % 4 == 0 && (filter != OCTAHEDRAL || stride <= 8) &&
           (filter != QUATERNION || stride == 8);
}

static gait_bytes decode_meshopt(gait_gltf *gltf, gait_gltf_item packing) {
    static const char *const MODES[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const FILTERS[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    const uint32_t mode = gait_gltf_choice(gltf, packing, "mode", MODES);
    const uint32_t filter = gait_gltf_choice(gltf, packing, "filter", FILTERS);
    const size_t count = gait_gltf_whole(gltf, packing, "count", 0);
    const size_t stride = gait_gltf_whole(gltf, packing, "byteStride", 0);
    if (!may_decode(mode, filter, count, stride)) {
        gait_gltf_fail(gltf, packing, "the meshopt mode, filter, count and byteStride do not go together");
    }
    const gait_bytes packed = slice_of(gltf, packing);
    const bool may_start = packed.data && gait_gltf_count_bytes(gltf, count * stride) && load_meshoptimizer(gltf);
    uint8_t *bytes = may_start ? gait_gltf_scratch(gltf, count, stride) : NULL;
    if (!bytes) {
        return (gait_bytes){0};
    }
    __typeof__(meshopt_decodeVertexBuffer) *const decoders[] = {
        late.meshopt_decodeVertexBuffer, late.meshopt_decodeIndexBuffer, late.meshopt_decodeIndexSequence};
    __typeof__(meshopt_decodeFilterOct) *const filters[] = {
        NULL, late.meshopt_decodeFilterOct, late.meshopt_decodeFilterQuat, late.meshopt_decodeFilterExp};
    if (decoders[mode](bytes, count, stride, packed.data, packed.size) != 0) {
        gait_gltf_fail(gltf, packing, "the meshopt data cannot be decoded");
        return (gait_bytes){0};
    }
    if (filters[filter]) {
        filters[filter](bytes, count, stride);
    }
    return (gait_bytes){bytes, (uint32_t)(count * stride)};
}

gait_bytes gait_gltf_view_bytes(gait_gltf *gltf, gait_gltf_item view) {
    if (!view.json) {
        return (gait_bytes){0};
    }
    if (!gltf->views[view.index].data) {
        const gait_gltf_item packing = gait_gltf_extension(view, "EXT_meshopt_compression");
        gltf->views[view.index] = packing.json ? decode_meshopt(gltf, packing) : slice_of(gltf, view);
    }
    return gltf->views[view.index];
}
