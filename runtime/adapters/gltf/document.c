#include "adapters/gltf/document.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "adapters/common/encoding.h"
#include "core/text.h"
#include "gait/base.h"
#include "gait/system.h"
#include "platform/unicode.h"

bool gait_gltf_check(gait_gltf *gltf, bool ok) {
    gltf->failed |= !ok;
    return ok;
}

bool gait_gltf_fail(gait_gltf *gltf, gait_gltf_item item, const char *format, ...) {
    if (!gltf->failed) {
        char cause[256];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        gait_fail(gltf->error, "%s: the file is damaged or cut off: ", gltf->path);
        if (item.list) {
            gait_error_append(gltf->error, "in %s[%u], ", item.list, item.index);
        }
        gait_error_append(gltf->error, "%s", cause);
    }
    return gait_gltf_check(gltf, false);
}

bool gait_gltf_fail_limit(gait_gltf *gltf, const char *limit) {
    return !gltf->failed &&
           gait_gltf_check(gltf, gait_fail(gltf->error, "%s: the file is over the limit of %s", gltf->path, limit));
}

void *gait_gltf_scratch(gait_gltf *gltf, size_t count, size_t item_size) {
    void *block = gltf->failed ? NULL : gait_arena_allocate(&gltf->scratch, count, item_size);
    if (!block && !gltf->failed) {
        gait_gltf_check(gltf, gait_fail_memory(gltf->error));
    }
    return block;
}

uint32_t gait_gltf_length(const gait_gltf *gltf, const char *list) {
    return (uint32_t)json_array_size(json_object_get(gltf->root, list));
}

gait_gltf_item gait_gltf_entry(const gait_gltf *gltf, const char *list, uint32_t index) {
    return (gait_gltf_item){json_array_get(json_object_get(gltf->root, list), index), list, index};
}

static bool is_whole(const json_t *json) {
    const double number = json_number_value(json);
    return json_is_number(json) && number >= 0 && number <= UINT32_MAX && number == floor(number);
}

gait_gltf_item gait_gltf_follow(gait_gltf *gltf, gait_gltf_item from, const json_t *reference, const char *list) {
    const gait_gltf_item item =
        gait_gltf_entry(gltf, list, is_whole(reference) ? (uint32_t)json_number_value(reference) : UINT32_MAX);
    if (!json_is_object(item.json)) {
        gait_gltf_fail(gltf, from, "an index into '%s' is missing or wrong", list);
    }
    return gltf->failed ? gait_gltf_inside(item, NULL) : item;
}

uint32_t gait_gltf_whole(gait_gltf *gltf, gait_gltf_item item, const char *key, uint32_t fallback) {
    const json_t *value = gait_gltf_get(item, key);
    if (value && !is_whole(value)) {
        gait_gltf_fail(gltf, item, "'%s' must be a whole number from 0", key);
    }
    return is_whole(value) ? (uint32_t)json_number_value(value) : fallback;
}

const char *gait_gltf_text(gait_gltf_item item, const char *key, const char *fallback) {
    const char *text = json_string_value(gait_gltf_get(item, key));
    return text ? text : fallback;
}

void gait_gltf_numbers(gait_gltf *gltf, gait_gltf_item item, const char *key, size_t count, double *numbers) {
    const json_t *list = gait_gltf_get(item, key);
    for (size_t i = 0; list && i < count; i++) {
        if (json_array_size(list) != count || !json_is_number(json_array_get(list, i))) {
            gait_gltf_fail(gltf, item, "'%s' must be %zu numbers", key, count);
            return;
        }
        numbers[i] = json_number_value(json_array_get(list, i));
    }
}

uint32_t gait_gltf_choice(gait_gltf *gltf, gait_gltf_item item, const char *key, const char *const *choices) {
    const char *text = gait_gltf_text(item, key, choices[0]);
    for (uint32_t i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) {
            return i;
        }
    }
    gait_gltf_fail(gltf, item, "'%s' cannot be '%.40s'", key, text);
    return 0;
}

static bool parse(gait_gltf *gltf, char *text, size_t size, size_t flags) {
    gait_mend_utf8(text, size);
    json_error_t problem;
    gltf->root = json_loadb(text, size, flags | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &problem);
    return gltf->root || gait_fail(gltf->error, "%s:%d: the file is damaged or cut off: at column %d of its JSON, %s",
                                   gltf->path, problem.line, problem.column, problem.text);
}

static uint32_t word_at(const char *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* After its header a GLB has chunks: a length, a type and the bytes. The first is JSON, and a second the buffer. */
static bool parse_glb(gait_gltf *gltf, size_t size) {
    enum { HEADER = 12, CHUNK_HEADER = 8, JSON_START = HEADER + CHUNK_HEADER };
    const gait_gltf_item whole = {0};
    char *file = gltf->file;
    if (size < JSON_START || word_at(file + 8) > size || word_at(file + HEADER) > size - JSON_START) {
        return gait_gltf_fail(gltf, whole, "it ends at byte %zu, before its header says", size);
    }
    if (word_at(file + 4) != 2) {
        return gait_fail(gltf->error, "%s: this is GLB version %u, and Gait reads 2", gltf->path, word_at(file + 4));
    }
    const size_t json_size = word_at(file + HEADER), next = JSON_START + (json_size + 3) / 4 * 4;
    if (next + CHUNK_HEADER <= size && memcmp(file + next + 4, "BIN", 4) == 0) {
        gltf->glb_buffer = (gait_bytes){(const uint8_t *)file + next + CHUNK_HEADER, word_at(file + next)};
        if (gltf->glb_buffer.size > size - next - CHUNK_HEADER) {
            return gait_gltf_fail(gltf, whole, "it ends at byte %zu, inside its buffer", size);
        }
    }
    return parse(gltf, file + JSON_START, json_size, JSON_DISABLE_EOF_CHECK); /* the chunk is padded */
}

static bool parse_text(gait_gltf *gltf, size_t size) {
    char *text = gait_decode_text(gltf->scratch.allocator, gltf->path, gltf->file, size, gltf->error);
    const bool ok = text && (*text ? parse(gltf, text, strlen(text), 0)
                                   : gait_fail(gltf->error, "%s: the file is empty", gltf->path));
    gait_free(gltf->scratch.allocator, text);
    return ok;
}

/* Besides those that it reads, Gait meets every extension that changes only how a scene looks or sounds. */
static bool is_supported(const char *extension) {
    static const char *const READ[] = {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression",
                                       "KHR_draco_mesh_compression", "KHR_mesh_quantization"};
    static const char *const LOOKS[] = {"KHR_materials_", "KHR_texture_",       "EXT_texture_", "MSFT_texture_",
                                        "KHR_lights_",    "EXT_lights_",        "KHR_xmp",      "KHR_technique",
                                        "KHR_audio",      "KHR_node_visibility"};
    bool is_known = false;
    for (size_t i = 0; i < GAIT_COUNT_OF(READ); i++) {
        is_known |= strcmp(extension, READ[i]) == 0;
    }
    for (size_t i = 0; i < GAIT_COUNT_OF(LOOKS); i++) {
        is_known |= gait_after_prefix(extension, LOOKS[i]) != NULL;
    }
    return is_known;
}

static bool check_requirements(const gait_gltf *gltf) {
    const gait_gltf_item asset = gait_gltf_member((gait_gltf_item){.json = gltf->root}, "asset");
    const char *version = gait_gltf_text(asset, "version", NULL);
    if (!version) {
        return gait_fail(gltf->error, "%s: this is no glTF file: it has no asset.version", gltf->path);
    }
    const char *least = gait_gltf_text(asset, "minVersion", "2.0");
    if (version[0] != '2' || strcmp(least, "2.0") != 0) {
        return gait_fail(gltf->error, "%s: the file needs glTF %.20s, and Gait reads 2.0", gltf->path,
                         version[0] != '2' ? version : least);
    }
    for (uint32_t i = 0; i < gait_gltf_length(gltf, "extensionsRequired"); i++) {
        const char *name = json_string_value(gait_gltf_entry(gltf, "extensionsRequired", i).json);
        if (name && !is_supported(name)) {
            return gait_fail(gltf->error,
                             "%s: the file requires the glTF extension %.80s, which Gait does not read; export it "
                             "without that",
                             gltf->path, name);
        }
    }
    return true;
}

bool gait_gltf_open(gait_gltf *gltf, const gait_allocator *allocator, const char *path, gait_error *error) {
    *gltf = (gait_gltf){.path = path, .scratch = {.allocator = allocator}, .error = error};
    size_t size;
    gltf->file = gait_read_file(allocator, path, GAIT_MAX_LEVEL_BYTES, &size, error);
    const bool is_parsed =
        gltf->file && (strncmp(gltf->file, "glTF", 4) == 0 ? parse_glb(gltf, size) : parse_text(gltf, size));
    gait_gltf_check(gltf, is_parsed && check_requirements(gltf));
    gltf->buffers = gait_gltf_scratch(gltf, gait_gltf_length(gltf, "buffers"), sizeof *gltf->buffers);
    gltf->views = gait_gltf_scratch(gltf, gait_gltf_length(gltf, "bufferViews"), sizeof *gltf->views);
    return !gltf->failed;
}

void gait_gltf_close(gait_gltf *gltf) {
    json_decref(gltf->root);
    gait_free(gltf->scratch.allocator, gltf->file);
    gait_arena_free(&gltf->scratch);
}
