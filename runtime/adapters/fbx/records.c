#include "adapters/fbx/records.h"

#include "adapters/common/encoding.h"
#include "gait/base.h"
#include "gait/system.h"

#define BINARY_MARK "Kaydara FBX Binary"

enum { STEPS_FOR_ANY_FILE = 20000000, STEPS_PER_BYTE = 1000 };

bool gait_fbx_damaged(const gait_fbx_document *document, size_t place, const char *cause) {
    return gait_fail(document->error, "%s: the file is damaged at %s %zu: %s", document->path,
                     document->is_binary ? "byte" : "line", place, cause);
}

bool gait_fbx_spend(gait_fbx_document *document, uint64_t steps) {
    document->work += steps;
    return document->work <= STEPS_FOR_ANY_FILE + (uint64_t)STEPS_PER_BYTE * document->size ||
           gait_fail(document->error, "%s: reading the file is over the limit of work for one of its size",
                     document->path);
}

bool gait_fbx_check_version(const gait_fbx_document *document) {
    return (document->version >= 7000 && document->version < 8000) ||
           gait_fail(document->error, "%s: FBX version %lld.%lld is not supported; export as FBX 7 (2011 or later)",
                     document->path, (long long)(document->version / 1000),
                     (long long)(document->version % 1000 / 100));
}

bool gait_fbx_open_record(gait_fbx_document *document, gait_fbx_text name, size_t place, int depth) {
    if (depth > GAIT_FBX_MAX_RECORD_DEPTH) {
        return gait_fbx_damaged(document, place, "records are nested past the limit of 64");
    }
    const gait_fbx_record record = {.name = name, .place = (uint32_t)place, .first_value = document->values.count};
    return GAIT_PUSH(document->allocator, document->records, record) || gait_fail_memory(document->error);
}

bool gait_fbx_add_value(gait_fbx_document *document, gait_fbx_value value) {
    if (!GAIT_PUSH(document->allocator, document->values, value)) {
        return gait_fail_memory(document->error);
    }
    document->records.items[document->records.count - 1].value_count++;
    return true;
}

void gait_fbx_close_record(gait_fbx_document *document, uint32_t index) {
    document->records.items[index].descendant_count = document->records.count - index - 1;
}

static bool decode_text(gait_fbx_document *document) {
    char *text =
        gait_decode_text(document->allocator, document->path, document->bytes, document->size, document->error);
    gait_free(document->allocator, document->bytes);
    document->bytes = text;
    document->size = text ? strlen(text) : 0;
    return text != NULL;
}

bool gait_fbx_read_document(gait_fbx_document *document) {
    document->bytes =
        gait_read_file(document->allocator, document->path, GAIT_MAX_LEVEL_BYTES, &document->size, document->error);
    if (!document->bytes || !gait_fbx_open_record(document, (gait_fbx_text){0}, 0, 0)) {
        return false;
    }
    if (document->size == 0) {
        return gait_fail(document->error, "%s: the file is empty", document->path);
    }
    document->is_binary = strncmp(document->bytes, BINARY_MARK, strlen(BINARY_MARK)) == 0;
    return document->is_binary ? gait_fbx_parse_binary(document)
                               : decode_text(document) && gait_fbx_parse_text(document);
}

void gait_fbx_free_document(gait_fbx_document *document) {
    gait_free(document->allocator, document->bytes);
    gait_free(document->allocator, document->records.items);
    gait_free(document->allocator, document->values.items);
}

const gait_fbx_record *gait_fbx_next_child(gait_fbx_document *document, const gait_fbx_record *parent,
                                           const gait_fbx_record *previous, const char *name) {
    if (!parent) {
        return NULL;
    }
    const gait_fbx_record *child = previous ? previous + 1 + previous->descendant_count : parent + 1;
    for (; child <= parent + parent->descendant_count; child += 1 + child->descendant_count) {
        document->work++;
        if (!name || gait_fbx_is(child->name, name)) {
            return child;
        }
    }
    return NULL;
}

gait_fbx_value gait_fbx_value_at(const gait_fbx_document *document, const gait_fbx_record *record, uint32_t index) {
    return record && index < record->value_count ? document->values.items[record->first_value + index]
                                                 : (gait_fbx_value){0};
}

double gait_fbx_number_at(const gait_fbx_document *document, const gait_fbx_record *record, uint32_t index,
                          double fallback) {
    const gait_fbx_value value = gait_fbx_value_at(document, record, index);
    if (value.kind == GAIT_FBX_INTEGER) {
        return (double)value.integer;
    }
    return value.kind == GAIT_FBX_REAL ? value.real : fallback;
}
