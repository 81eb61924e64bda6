#include "adapters/mesh/scene.h"

#include <assimp/cfileio.h>
#include <string.h>

#include "adapters/common/text_file.h"
#include "adapters/mesh/importer.h"
#include "adapters/mesh/obj_text.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/os.h"
#include "core/text.h"

typedef struct memory_file {
    struct aiFile callbacks;
    char *bytes;
    size_t size, position;
} memory_file;

/* assimp reads through these callbacks, so that it gets tidied text, and so that the files a scene refers to are held
 * to the same limits as the scene. */
typedef struct scene_source {
    struct aiFileIO callbacks;
    gait_child *child;
    const char *path;
    char *bytes;
    size_t size;
    size_t parts_size; /* of the other files so far */
} scene_source;

static size_t read_items(struct aiFile *handle, char *buffer, size_t item_size, size_t count) {
    memory_file *file = (memory_file *)handle;
    size_t left = item_size ? (file->size - file->position) / item_size : 0;
    count = count < left ? count : left;
    if (count > 0) {
        memcpy(buffer, file->bytes + file->position, count * item_size);
        file->position += count * item_size;
    }
    return count;
}

static size_t position_in(struct aiFile *handle) {
    return ((memory_file *)handle)->position;
}

static size_t size_of(struct aiFile *handle) {
    return ((memory_file *)handle)->size;
}

static enum aiReturn seek_to(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    memory_file *file = (memory_file *)handle;
    size_t position =
        offset + (origin == aiOrigin_CUR ? file->position : 0) + (origin == aiOrigin_END ? file->size : 0);
    if (position > file->size) {
        return aiReturn_FAILURE;
    }
    file->position = position;
    return aiReturn_SUCCESS;
}

static int hex_value(char digit) {
    static const char digits[] = "0123456789abcdef";
    const char *found = digit ? strchr(digits, gait_lower(digit)) : NULL;
    return found ? (int)(found - digits) : -1;
}

static void decode_percents(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in == '%' && hex_value(in[1]) >= 0 && hex_value(in[2]) >= 0) {
            *out++ = (char)(16 * hex_value(in[1]) + hex_value(in[2]));
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
}

/* The parts share one limit, since a scene could name one large file again and again. */
static char *read_within_allowance(scene_source *source, const char *path, size_t *size) {
    gait_error problem; /* assimp tries several spellings of a path, and reports a file that it really needs */
    if (!gait_file_size(path, SIZE_MAX, size, &problem)) {
        return NULL;
    }
    source->parts_size += *size;
    if (source->parts_size > GAIT_MAX_LEVEL_BYTES) {
        return NULL;
    }
    gait_allow_for_input(source->child, *size);
    return gait_read_file(NULL, path, GAIT_MAX_LEVEL_BYTES, size, &problem);
}

/* A file that the scene refers to. glTF names it by a URI such as "my%20level.bin", which assimp does not decode. */
static char *read_part(scene_source *source, const char *path, size_t *size) {
    char *bytes = read_within_allowance(source, path, size);
    char *decoded = bytes ? NULL : gait_copy_text(NULL, path);
    if (decoded) {
        const char *slash = strrchr(source->path, '/');
        size_t folder_length = slash ? (size_t)(slash - source->path) : 0;
        decode_percents(decoded + (strncmp(path, source->path, folder_length) == 0 ? folder_length : 0));
        bytes = read_within_allowance(source, decoded, size);
        gait_free(NULL, decoded);
    }
    return bytes;
}

static struct aiFile *open_file(struct aiFileIO *callbacks, const char *path, const char *mode) {
    (void)mode;
    scene_source *source = (scene_source *)callbacks;
    memory_file *file = gait_allocate(NULL, 1, sizeof *file);
    if (!file) {
        return NULL;
    }
    *file = (memory_file){
        .callbacks = {.ReadProc = read_items, .TellProc = position_in, .FileSizeProc = size_of, .SeekProc = seek_to},
        .bytes = source->bytes,
        .size = source->size,
    };
    if (strcmp(path, source->path) != 0) {
        file->bytes = read_part(source, path, &file->size);
    }
    if (!file->bytes) {
        gait_free(NULL, file);
        return NULL;
    }
    return &file->callbacks;
}

static void close_file(struct aiFileIO *callbacks, struct aiFile *handle) {
    scene_source *source = (scene_source *)callbacks;
    memory_file *file = (memory_file *)handle;
    if (file->bytes != source->bytes) {
        gait_free(NULL, file->bytes);
    }
    gait_free(NULL, file);
}

bool gait_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && gait_same_ignoring_case(dot, extension);
}

/* assimp would read the vertices of these files as noise, with no error. */
static bool check_gltf_extensions(const char *path, const char *json, gait_error *error) {
    static const char *const unreadable[] = {"\"KHR_mesh_quantization\"", "\"EXT_meshopt_compression\""};
    for (size_t i = 0; i < GAIT_COUNT_OF(unreadable); i++) {
        if (strstr(json, unreadable[i])) {
            return gait_fail(error, "%s: the glTF extension %s is not supported; export the file without it", path,
                             unreadable[i]);
        }
    }
    return true;
}

static bool prepare(scene_source *source, gait_gltf_check *check_gltf, void *context, gait_error *error) {
    enum { GLB_HEADER_BYTES = 20 };
    if (strncmp(source->bytes, "\xEF\xBB\xBF", 3) == 0) { /* an FBX file in its text form, with a byte order mark */
        source->size -= 3;
        memmove(source->bytes, source->bytes + 3, source->size + 1);
    }
    if (source->size == 0) {
        return gait_fail(error, "%s: the file is empty", source->path);
    }
    if (gait_has_extension(source->path, ".obj")) {
        char *text = source->bytes;
        source->bytes = gait_reduce_obj_text(source->path, text, &source->size, error);
        gait_free(NULL, text);
        return source->bytes != NULL;
    }
    const bool has_header = gait_has_extension(source->path, ".glb") && source->size > GLB_HEADER_BYTES;
    const char *json = source->bytes + (has_header ? GLB_HEADER_BYTES : 0);
    return gait_has_extension(source->path, ".fbx") ||
           (check_gltf_extensions(source->path, json, error) && check_gltf(context, json, error));
}

static const struct aiScene *import(scene_source *source, gait_error *error) {
    const struct aiScene *scene = gait_assimp.aiImportFileEx(source->path, 0, &source->callbacks);
    const char *reason = scene ? "" : gait_assimp.aiGetErrorString();
    if (source->parts_size > GAIT_MAX_LEVEL_BYTES) {
        gait_fail(error, "%s: the files that it refers to are over the limit of %zu MiB", source->path,
                  GAIT_MAX_LEVEL_BYTES >> 20);
        return NULL;
    }
    if (strstr(reason, "std::bad_")) {
        gait_fail_memory(error);
    } else if (!scene) {
        gait_fail(error, "%s: the file is damaged, cut off or missing a part: %.*s", source->path,
                  (int)strcspn(reason, "\r\n"), reason);
    }
    return scene;
}

const struct aiScene *gait_open_scene(gait_child *child, const char *path, gait_gltf_check *check_gltf, void *context,
                                      gait_error *error) {
    scene_source source = {{.OpenProc = open_file, .CloseProc = close_file}, .child = child, .path = path};
    if (!gait_file_size(path, GAIT_MAX_LEVEL_BYTES, &source.size, error)) {
        return NULL;
    }
    gait_allow_for_input(child, source.size);
    bool may_be_binary = gait_has_extension(path, ".glb") || gait_has_extension(path, ".fbx");
    source.bytes = may_be_binary ? gait_read_file(NULL, path, GAIT_MAX_LEVEL_BYTES, &source.size, error)
                                 : gait_read_text_file(NULL, path, GAIT_MAX_LEVEL_BYTES, &source.size, error);
    /* The bytes are kept, since what check_gltf found points into them. */
    return source.bytes && prepare(&source, check_gltf, context, error) ? import(&source, error) : NULL;
}
