#include "adapters/fbx/arrays.h"

#define ZLIB_CONST
#include <zlib.h>

#include "adapters/common/text_file.h"
#include "gait/base.h"
#include "gait/system.h"

enum { BEST_DEFLATE_RATIO = 1032, STEPS_PER_ITEM = 10 };

static void *allocate_for_zlib(void *document, unsigned count, unsigned size) {
    return gait_allocate(((gait_fbx_document *)document)->allocator, count, size);
}

static void free_for_zlib(void *document, void *block) {
    gait_free(((gait_fbx_document *)document)->allocator, block);
}

/* zlib's `uncompress` would pass over the host's allocator. */
static bool inflate_items(gait_fbx_document *document, uint32_t place, gait_fbx_text deflated, void *bytes,
                          size_t size) {
    z_stream stream = {.next_in = (const Bytef *)deflated.start,
                       .avail_in = deflated.length,
                       .next_out = bytes,
                       .avail_out = (uInt)size,
                       .zalloc = allocate_for_zlib,
                       .zfree = free_for_zlib,
                       .opaque = document};
    int status = inflateInit(&stream);
    if (status == Z_OK) {
        status = inflate(&stream, Z_FINISH);
        inflateEnd(&stream);
    }
    if (status == Z_MEM_ERROR) {
        return gait_fail_memory(document->error);
    }
    return (status == Z_STREAM_END && stream.avail_out == 0) ||
           gait_fbx_damaged(document, place, "a compressed array does not inflate to its count");
}

static bool decode_binary(gait_fbx_document *document, uint32_t place, gait_fbx_value array, double *items) {
    const size_t item_size = gait_fbx_size_of_type(array.item_type);
    if (array.is_deflated && !inflate_items(document, place, array.text, items, array.item_count * item_size)) {
        return false;
    }
    const char *bytes = array.is_deflated ? (const char *)items : array.text.start;
    for (size_t i = array.item_count; i-- > 0;) { /* from the end, since inflated items widen in place */
        const gait_fbx_value item = gait_fbx_binary_number(bytes + i * item_size, array.item_type);
        items[i] = item.kind == GAIT_FBX_REAL ? item.real : (double)item.integer;
    }
    return true;
}

static bool decode_text(const gait_fbx_document *document, uint32_t place, gait_fbx_value array, double *items) {
    uint32_t lines = 0;
    const char *at = gait_fbx_after_space(array.text.start, &lines);
    for (uint32_t i = 0; i < array.item_count; i++) {
        const bool has_ended = *at == '}';
        at = gait_parse_number(at, &items[i]);
        at = at ? gait_fbx_after_space(at, &lines) : NULL;
        if (!at || (*at != ',' && *at != '}')) {
            return gait_fbx_damaged(document, place,
                                    has_ended ? "an array is shorter than its count"
                                              : "an array holds something other than finite numbers");
        }
        at = gait_fbx_after_space(at + (*at == ','), &lines);
    }
    return *at == '}' || gait_fbx_damaged(document, place, "an array is longer than its count");
}

/* Checked before any room is made for the items. */
static bool can_hold_its_count(const gait_fbx_document *document, gait_fbx_value array) {
    if (!document->is_binary) {
        return array.item_count <= array.text.length;
    }
    const uint64_t size = (uint64_t)array.item_count * gait_fbx_size_of_type(array.item_type);
    return array.is_deflated ? size <= (uint64_t)BEST_DEFLATE_RATIO * array.text.length : size == array.text.length;
}

bool gait_fbx_read_array(gait_fbx_document *document, const gait_fbx_record *parent, const char *name,
                         gait_arena *arena, gait_fbx_numbers *numbers) {
    const gait_fbx_record *record = gait_fbx_child(document, parent, name);
    const gait_fbx_value array = gait_fbx_value_at(document, record, 0);
    *numbers = (gait_fbx_numbers){0};
    if (!record || array.kind == GAIT_FBX_NOTHING) {
        return true;
    }
    if (array.kind != GAIT_FBX_ARRAY) {
        return gait_fbx_damaged(document, record->place, "expected an array");
    }
    if (!can_hold_its_count(document, array)) {
        return gait_fbx_damaged(document, record->place, "an array's size does not match its count");
    }
    document->decoded_size += (uint64_t)array.item_count * sizeof(double);
    if (document->decoded_size > GAIT_MAX_LEVEL_BYTES) {
        return gait_fail(document->error, "%s: the file's arrays are over the limit of 1 GiB", document->path);
    }
    if (!gait_fbx_spend(document, (uint64_t)STEPS_PER_ITEM * array.item_count + array.text.length)) {
        return false;
    }
    numbers->items = gait_arena_allocate(arena, array.item_count, sizeof(double));
    if (!numbers->items) {
        return gait_fail_memory(document->error);
    }
    numbers->count = array.item_count;
    return document->is_binary ? array.item_count == 0 || decode_binary(document, record->place, array, numbers->items)
                               : decode_text(document, record->place, array, numbers->items);
}
