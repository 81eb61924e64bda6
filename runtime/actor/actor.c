#include "actor/actor.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "gait/vectors.h"

gait_verdict gait_call_all(const gait_handlers *handlers, gait_actor *actor, gait_call call) {
    gait_verdict verdict = GAIT_NO_OPINION;
    for (uint32_t i = 0; i < handlers->count; i++) {
        call.verdict = GAIT_NO_OPINION;
        gait_call_handler(&handlers->items[i], actor, &call);
        verdict = call.verdict > verdict ? call.verdict : verdict;
    }
    return verdict;
}

bool gait_names_event(const gait_handler *handler, const char *name) {
    for (uint32_t i = 0; i < handler->event_name_count; i++) {
        if (strcmp(handler->event_names[i], name) == 0) {
            return true;
        }
    }
    return false;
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

void gait_actor_warn(gait_actor *actor, const char *format, ...) {
    gait_error *warning = &actor->fault->warning;
    if (!warning->message[0]) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(warning->message, sizeof warning->message, format, arguments);
        va_end(arguments);
    }
}

int32_t gait_ticks_in(const gait_actor *actor, double seconds) {
    return (int32_t)gait_clamp(seconds * actor->tick_rate + 0.5, 0, INT32_MAX);
}

int32_t gait_ticks_lasting(const gait_actor *actor, double seconds) {
    int32_t ticks = gait_ticks_in(actor, seconds);
    return ticks > 1 ? ticks : 1;
}

bool gait_log_event(const gait_allocator *allocator, gait_event_log *log, gait_event event) {
    size_t name_size = strlen(event.name) + 1, size = name_size + event.payload.size;
    if (!GAIT_RESERVE(allocator, log->bytes, log->bytes.count + size) ||
        !GAIT_PUSH(allocator, log->records, (gait_event_record){event.tick, log->bytes.count, (uint32_t)size})) {
        return false;
    }
    memcpy(&log->bytes.items[log->bytes.count], event.name, name_size);
    if (event.payload.size > 0) {
        memcpy(&log->bytes.items[log->bytes.count + name_size], event.payload.data, event.payload.size);
    }
    log->bytes.count += (uint32_t)size;
    return true;
}

void gait_emit_bytes(gait_actor *actor, const char *name, gait_bytes payload) {
    if (!gait_log_event(actor->allocator, &actor->events, (gait_event){*actor->tick, name, payload})) {
        gait_actor_fail(actor, "out of memory for events");
    }
}

void gait_emit_entries(gait_actor *actor, const char *name, const gait_entry *entries, size_t count) {
    gait_payload payload;
    gait_emit_bytes(actor, name, gait_payload_of(&payload, entries, count));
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
    log->forwarded = log->forwarded < count ? log->forwarded : count;
}

void gait_drop_events_until(gait_event_log *log, int64_t tick) {
    uint32_t kept = 0, size = 0;
    for (uint32_t i = 0; i < log->records.count; i++) {
        const gait_event_record record = log->records.items[i];
        if (record.tick > tick) {
            memmove(&log->bytes.items[size], &log->bytes.items[record.start], record.size);
            log->records.items[kept++] = (gait_event_record){record.tick, size, record.size};
            size += record.size;
        }
    }
    log->records.count = kept;
    log->bytes.count = size;
}

void gait_free_events(const gait_allocator *allocator, gait_event_log *log) {
    gait_free(allocator, log->records.items);
    gait_free(allocator, log->bytes.items);
}

bool gait_same_event(gait_event a, gait_event b) {
    return strcmp(a.name, b.name) == 0 && a.payload.size == b.payload.size &&
           memcmp(a.payload.data, b.payload.data, a.payload.size) == 0;
}
