#include "core/actor.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/vec.h"

gait_verdict gait_call_all(const gait_handlers *handlers, gait_actor *actor, gait_call call) {
    gait_verdict verdict = GAIT_NO_OPINION;
    for (uint32_t i = 0; i < handlers->count; i++) {
        call.verdict = GAIT_NO_OPINION;
        gait_call_handler(&handlers->items[i], actor, &call);
        verdict = call.verdict > verdict ? call.verdict : verdict;
    }
    return verdict;
}

bool gait_actor_fail(gait_actor *actor, const char *format, ...) {
    if (!actor->fault->raised) {
        actor->fault->raised = true;
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(actor->fault->error.message, sizeof actor->fault->error.message, format, arguments);
        va_end(arguments);
    }
    return false;
}

int32_t gait_ticks_in(const gait_actor *actor, double seconds) {
    return (int32_t)gait_clamp(seconds * actor->tick_rate + 0.5, 0, INT32_MAX);
}

void gait_emit_bytes(gait_actor *actor, const char *name, gait_bytes payload) {
    gait_event_log *log = &actor->events;
    size_t name_size = strlen(name) + 1, size = name_size + payload.size;
    if (!GAIT_RESERVE(actor->allocator, log->bytes, log->bytes.count + size) ||
        !GAIT_PUSH(actor->allocator, log->records,
                   (gait_event_record){*actor->tick, log->bytes.count, (uint32_t)size})) {
        gait_actor_fail(actor, "out of memory for events");
        return;
    }
    memcpy(&log->bytes.items[log->bytes.count], name, name_size);
    if (payload.size > 0) {
        memcpy(&log->bytes.items[log->bytes.count + name_size], payload.data, payload.size);
    }
    log->bytes.count += (uint32_t)size;
}

void gait_emit_entries(gait_actor *actor, const char *name, const gait_entry *entries, size_t count) {
    gait_payload payload;
    payload.size = 0;
    gait_payload_write(&payload, (gait_value){.kind = GAIT_VALUE_TABLE});
    for (size_t i = 0; i < count; i++) {
        if (entries[i].value.kind != GAIT_VALUE_TEXT || entries[i].value.text) {
            gait_payload_write(&payload, (gait_value){GAIT_VALUE_TEXT, .text = entries[i].key});
            gait_payload_write(&payload, entries[i].value);
        }
    }
    gait_payload_write(&payload, (gait_value){.kind = GAIT_VALUE_END});
    gait_emit_bytes(actor, name, (gait_bytes){payload.data, payload.size <= GAIT_MAX_PAYLOAD ? payload.size : 0});
}

gait_event gait_event_at(const gait_event_log *log, uint32_t index) {
    gait_event_record record = log->records.items[index];
    const char *name = (const char *)&log->bytes.items[record.start];
    uint32_t name_size = (uint32_t)strlen(name) + 1;
    return (gait_event){record.tick, name, {(const uint8_t *)name + name_size, record.size - name_size}};
}

void gait_keep_first_events(gait_event_log *log, uint32_t count) {
    if (count < log->records.count) {
        log->bytes.count = log->records.items[count].start;
        log->records.count = count;
    }
    log->heard = log->heard < count ? log->heard : count;
}
