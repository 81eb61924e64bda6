/* What a correction carries: state blocks, by their field table, and events. */
#include <string.h>

#include "net/protocol.h"

size_t gait_largest_correction(const gait_library *library) {
    const size_t block = library->state.defaults.count + library->state.fields.count; /* with a flag for each value */
    return 64 + (GAIT_MOST_EVIDENCE + 1) * (block + block / 8) + 2 * (size_t)GAIT_MOST_SENT_EVENTS;
}

static void put_bytes(gait_bits *bits, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        gait_put_bits(bits, bytes[i], 8);
    }
}

static void get_bytes(gait_bits *bits, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)gait_get_bits(bits, 8);
    }
}

void gait_put_state(gait_bits *bits, const gait_table *table, const void *base, const void *block) {
    for (uint32_t i = 0; i < table->fields.count; i++) {
        const gait_field *field = &table->fields.items[i];
        const size_t size = gait_type_size(field->type);
        for (size_t at = field->offset; at < field->offset + gait_field_size(field); at += size) {
            const bool differs = memcmp((const uint8_t *)base + at, (const uint8_t *)block + at, size) != 0;
            gait_put_bits(bits, differs, 1);
            put_bytes(bits, (const uint8_t *)block + at, differs ? size : 0);
        }
    }
}

bool gait_get_state(gait_bits *bits, const gait_table *table, void *block) {
    for (uint32_t i = 0; i < table->fields.count; i++) {
        const gait_field *field = &table->fields.items[i];
        const size_t size = gait_type_size(field->type);
        for (size_t at = field->offset; at < field->offset + gait_field_size(field); at += size) {
            get_bytes(bits, (uint8_t *)block + at, gait_get_bits(bits, 1) ? size : 0);
            if (!gait_is_storable(field, (uint8_t *)block + at)) {
                return false;
            }
        }
    }
    return !bits->has_overrun;
}

void gait_put_events(gait_bits *bits, const gait_event_log *log) {
    gait_put_count(bits, log->records.count);
    for (uint32_t i = 0; i < log->records.count; i++) {
        const gait_event event = gait_event_at(log, i);
        gait_put_count(bits, (uint64_t)event.tick);
        gait_put_count(bits, strlen(event.name));
        gait_put_count(bits, event.payload.size);
        put_bytes(bits, (const uint8_t *)event.name, strlen(event.name));
        put_bytes(bits, event.payload.data, event.payload.size);
    }
}

bool gait_get_events(gait_bits *bits, const gait_allocator *allocator, gait_event_log *log) {
    for (uint64_t left = gait_get_count(bits); left > 0; left--) {
        uint8_t name[256] = {0}, payload[GAIT_MAX_PAYLOAD];
        const uint64_t tick = gait_get_count(bits), name_length = gait_get_count(bits), size = gait_get_count(bits);
        if (bits->has_overrun || name_length >= sizeof name || size > sizeof payload) {
            return false;
        }
        get_bytes(bits, name, name_length);
        get_bytes(bits, payload, size);
        if (!gait_log_event(allocator, log,
                            (gait_event){(int64_t)tick, (const char *)name, {payload, (uint32_t)size}})) {
            return false;
        }
    }
    return !bits->has_overrun;
}
