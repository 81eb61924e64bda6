/* An open glTF file, and checked access to its JSON. */
#pragma once

#include <jansson.h>

#include "gait/memory.h"

/* The first failure is kept. After it the functions below give harmless values, so a caller checks `failed` only before
 * it trusts what it got. */
typedef struct gait_gltf {
    const char *path;
    char *file;
    json_t *root;
    gait_bytes glb_buffer;
    gait_arena scratch;
    gait_bytes *buffers, *views; /* by index; each is loaded on first use */
    size_t loaded_bytes;
    bool failed;
    gait_error *error;
} gait_gltf;

/* An object, with the entry of a top-level list that holds it, for messages. Its `json` is NULL if it is absent. */
typedef struct gait_gltf_item {
    const json_t *json;
    const char *list;
    uint32_t index;
} gait_gltf_item;

/* Refuses a file that requires an extension which Gait does not read. Close it whatever the result. */
bool gait_gltf_open(gait_gltf *gltf, const gait_allocator *allocator, const char *path, gait_error *error);
void gait_gltf_close(gait_gltf *gltf);

/* These return false. The first says that the item is damaged; the second, that the file is past "the limit of ...". */
bool gait_gltf_fail(gait_gltf *gltf, gait_gltf_item item, const char *format, ...) GAIT_FORMATS(3);
bool gait_gltf_fail_limit(gait_gltf *gltf, const char *limit);
/* For a call that fills the error itself. Gives its result back. */
bool gait_gltf_check(gait_gltf *gltf, bool ok);
/* Zeroed, and kept until the file is closed. */
void *gait_gltf_scratch(gait_gltf *gltf, size_t count, size_t item_size);

uint32_t gait_gltf_length(const gait_gltf *gltf, const char *list);
gait_gltf_item gait_gltf_entry(const gait_gltf *gltf, const char *list, uint32_t index);
/* The entry of `list` whose index `reference` holds. It fails unless there is one. */
gait_gltf_item gait_gltf_follow(gait_gltf *gltf, gait_gltf_item from, const json_t *reference, const char *list);

static inline const json_t *gait_gltf_get(gait_gltf_item item, const char *key) {
    return json_object_get(item.json, key);
}

static inline gait_gltf_item gait_gltf_inside(gait_gltf_item item, const json_t *json) {
    return (gait_gltf_item){json, item.list, item.index};
}

static inline gait_gltf_item gait_gltf_member(gait_gltf_item item, const char *key) {
    return gait_gltf_inside(item, gait_gltf_get(item, key));
}

static inline gait_gltf_item gait_gltf_extension(gait_gltf_item item, const char *name) {
    return gait_gltf_member(gait_gltf_member(item, "extensions"), name);
}

/* Each gives the fallback, or leaves the numbers as they are, when the key is absent. */
uint32_t gait_gltf_whole(gait_gltf *gltf, gait_gltf_item item, const char *key, uint32_t fallback);
const char *gait_gltf_text(gait_gltf_item item, const char *key, const char *fallback);
void gait_gltf_numbers(gait_gltf *gltf, gait_gltf_item item, const char *key, size_t count, double *numbers);
/* The place of the key's text among `choices`, which end with NULL. An absent key is the first. */
uint32_t gait_gltf_choice(gait_gltf *gltf, gait_gltf_item item, const char *key, const char *const *choices);
