#include "adapters/mesh/scene.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <string.h>

#include "adapters/common/text_file.h"
#include "adapters/mesh/obj_text.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/os.h"
#include "core/text.h"

typedef struct memory_file {
    struct aiFile callbacks;
    struct memory_file *next;
    char *bytes;
    size_t size, position;
} memory_file;

/* assimp reads through these callbacks, so that it gets tidied text, and so that the files a scene refers to are held
 * to the same limits as the scene. */
typedef struct scene_source {
    struct aiFileIO callbacks;
    const gait_allocator *allocator;
    const char *path;
    char *bytes;
    size_t size;
    memory_file *open_files; /* assimp does not close a buffer that turns out too short */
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

/* A file that the scene refers to. glTF names it by a URI such as "my%20level.bin", which assimp does not decode. */
static char *read_part(const scene_source *source, const char *path, size_t *size) {
    gait_error unused; /* assimp tries several spellings of a path, and reports a file that it really needs */
    char *bytes = gait_read_file(source->allocator, path, GAIT_MAX_LEVEL_BYTES, size, &unused);
    char *decoded = bytes ? NULL : gait_copy_text(source->allocator, path);
    if (decoded) {
        const char *slash = strrchr(source->path, '/');
        size_t folder_length = slash ? (size_t)(slash - source->path) : 0;
        decode_percents(decoded + (strncmp(path, source->path, folder_length) == 0 ? folder_length : 0));
        bytes = gait_read_file(source->allocator, decoded, GAIT_MAX_LEVEL_BYTES, size, &unused);
        gait_free(source->allocator, decoded);
    }
    return bytes;
}

static struct aiFile *open_file(struct aiFileIO *callbacks, const char *path, const char *mode) {
    (void)mode;
    scene_source *source = (scene_source *)callbacks;
    memory_file *file = gait_allocate(source->allocator, 1, sizeof *file);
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
        gait_free(source->allocator, file);
        return NULL;
    }
    file->next = source->open_files;
    source->open_files = file;
    return &file->callbacks;
}

static void close_file(struct aiFileIO *callbacks, struct aiFile *handle) {
    scene_source *source = (scene_source *)callbacks;
    memory_file *file = (memory_file *)handle;
    memory_file **link = &source->open_files;
    while (*link != file) {
        link = &(*link)->next;
    }
    *link = file->next;
    if (file->bytes != source->bytes) {
        gait_free(source->allocator, file->bytes);
    }
    gait_free(source->allocator, file);
}

bool gait_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && gait_same_ignoring_case(dot, extension);
}

/* assimp would read the vertices of these files as noise, with no error. */
static bool check_gltf_extensions(const scene_source *source, gait_error *error) {
    static const char *const unreadable[] = {"\"KHR_mesh_quantization\"", "\"EXT_meshopt_compression\""};
    enum { GLB_HEADER_BYTES = 20 };
    bool has_header = gait_has_extension(source->path, ".glb") && source->size > GLB_HEADER_BYTES;
    for (size_t i = 0; i < GAIT_COUNT_OF(unreadable); i++) {
        if (strstr(source->bytes + (has_header ? GLB_HEADER_BYTES : 0), unreadable[i])) {
            return gait_fail(error, "%s: the glTF extension %s is not supported; export the file without it",
                             source->path, unreadable[i]);
        }
    }
    return true;
}

static bool prepare(scene_source *source, gait_error *error) {
    if (strncmp(source->bytes, "\xEF\xBB\xBF", 3) == 0) { /* an FBX file in its text form, with a byte order mark */
        source->size -= 3;
        memmove(source->bytes, source->bytes + 3, source->size + 1);
    }
    if (source->size == 0) {
        return gait_fail(error, "%s: the file is empty", source->path);
    }
    if (gait_has_extension(source->path, ".obj")) {
        char *text = source->bytes;
        source->bytes = gait_reduce_obj_text(source->allocator, source->path, text, &source->size, error);
        gait_free(source->allocator, text);
        return source->bytes != NULL;
    }
    return check_gltf_extensions(source, error);
}

static const struct aiScene *import(scene_source *source, gait_error *error) {
    const struct aiScene *scene = aiImportFileEx(source->path, 0, &source->callbacks);
    while (source->open_files) {
        close_file(&source->callbacks, &source->open_files->callbacks);
    }
    if (!scene) {
        const char *reason = aiGetErrorString();
        gait_fail(error, "%s: the file is damaged, cut off or missing a part: %.*s", source->path,
                  (int)strcspn(reason, "\r\n"), reason);
    }
    return scene;
}

const struct aiScene *gait_open_scene(const gait_allocator *allocator, const char *path, gait_error *error) {
    scene_source source = {{.OpenProc = open_file, .CloseProc = close_file}, .allocator = allocator, .path = path};
    bool may_be_binary = gait_has_extension(path, ".glb") || gait_has_extension(path, ".fbx");
    source.bytes = may_be_binary ? gait_read_file(allocator, path, GAIT_MAX_LEVEL_BYTES, &source.size, error)
                                 : gait_read_text_file(allocator, path, GAIT_MAX_LEVEL_BYTES, &source.size, error);
    const struct aiScene *scene = source.bytes && prepare(&source, error) ? import(&source, error) : NULL;
    gait_free(allocator, source.bytes);
    return scene;
}
