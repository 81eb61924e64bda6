/* The part of a character that every layer shares: its state block, its events, and calls to its definitions. */
#pragma once

#include "core/payload.h"
#include "gait.h"

/* The first error of a tick. */
typedef struct gait_fault {
    bool raised;
    gait_error error;
    gait_error warning; /* empty, or the first that the host has not cleared */
} gait_fault;

typedef struct gait_event_record {
    int64_t tick;
    uint32_t start, size; /* in the log's bytes: the name, a zero, then the payload */
} gait_event_record;

/* Events wait here until the host takes them. */
typedef struct gait_event_log {
    GAIT_ARRAY(gait_event_record) records;
    GAIT_ARRAY(uint8_t) bytes;
    uint32_t heard;     /* how many the character's own definitions have been told of */
    uint32_t forwarded; /* how many a server has kept for its client */
} gait_event_log;

typedef struct gait_actor {
    gait_character *character;
    uint8_t *block;
    const int64_t *tick; /* in the block */
    uint64_t *random;    /* likewise */
    const int32_t *mode; /* likewise */
    const struct gait_montages *montages;
    const struct gait_logic *logic;
    double tick_rate;
    gait_event_log events;
    const gait_allocator *allocator;
    gait_fault *fault;
    struct gait_call_observer *observer; /* or NULL */
} gait_actor;

typedef enum gait_call_kind {
    GAIT_CAN_ENTER,
    GAIT_ENTER,
    GAIT_TICK,
    GAIT_EXIT,
    GAIT_ON_EVENT,
    GAIT_CAN_JUMP,
    GAIT_ON_START,
    GAIT_ON_NOTIFY,
    GAIT_ON_END,
    GAIT_CAN_ACTIVATE,
    GAIT_ON_ACTIVATE,
    GAIT_CONDITION,
    GAIT_UTILITY,
    GAIT_SHOULD_CORRECT,
    GAIT_CALL_KINDS,
} gait_call_kind;

typedef enum gait_verdict { GAIT_NO_OPINION, GAIT_YES, GAIT_NO } gait_verdict;

/* The arguments and results of a callback; each kind uses a few. */
typedef struct gait_call {
    gait_call_kind kind;
    double dt;
    const char *name;  /* exit: the next mode or state. enter: a machine's previous state. on_notify: the notify */
    const char *phase; /* on_notify */
    const gait_event *event;
    const struct gait_task_context *task;
    bool flag; /* enter: it came through the gates, so can_enter has just run. on_end: it was cut short */

    bool has_failed; /* with an error */
    gait_verdict verdict;
    int32_t answer; /* set by gait_answer; 0 for none */
    double score;
} gait_call;

/* Answers with the next mode, a machine's next state, or a task's status. */
static inline void gait_answer(gait_call *call, int32_t index) {
    call->answer = index + 1;
}

typedef void gait_callback(void *user, gait_character *character, gait_call *call);

/* Native and scripted definitions are the same thing: a table of optional callbacks. */
typedef struct gait_handler {
    gait_callback *callbacks[GAIT_CALL_KINDS];
    void *user;
    const char *const *event_names; /* the only ones that on_event hears; NULL for all */
    uint32_t event_name_count;
} gait_handler;

/* A definition's own handler, then its hooks in load order. */
typedef GAIT_ARRAY(gait_handler) gait_handlers;

/* Makes each call in the runtime's place, so that it can time it. */
typedef struct gait_call_observer {
    void (*call)(struct gait_call_observer *observer, const gait_handler *handler, gait_actor *actor, gait_call *call);
} gait_call_observer;

static inline void gait_call_handler(const gait_handler *handler, gait_actor *actor, gait_call *call) {
    if (!handler->callbacks[call->kind]) {
        return;
    }
    if (actor->observer) {
        actor->observer->call(actor->observer, handler, actor, call);
    } else {
        handler->callbacks[call->kind](handler->user, actor->character, call);
    }
}

/* Whether it is among the handler's `event_names`. */
bool gait_names_event(const gait_handler *handler, const char *name);

/* True unless the handler has this callback and it does not say yes. */
static inline bool gait_agrees(const gait_handler *handler, gait_actor *actor, gait_call call) {
    gait_call_handler(handler, actor, &call);
    return !handler->callbacks[call.kind] || call.verdict == GAIT_YES;
}

/* Calls each. The verdict is NO if any says so, else YES if any says so. */
gait_verdict gait_call_all(const gait_handlers *handlers, gait_actor *actor, gait_call call);

/* Records the fault, unless there is one already. Returns false. */
bool gait_actor_fail(gait_actor *actor, const char *format, ...) __attribute__((format(printf, 2, 3)));
void gait_actor_warn(gait_actor *actor, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Rounds to the nearest tick. */
int32_t gait_ticks_in(const gait_actor *actor, double seconds);
/* The same, but at least one. */
int32_t gait_ticks_lasting(const gait_actor *actor, double seconds);

void gait_emit_bytes(gait_actor *actor, const char *name, gait_bytes payload);
void gait_emit_entries(gait_actor *actor, const char *name, const gait_entry *entries, size_t count);
#define GAIT_EMIT(actor, name, ...)                                                                                    \
    gait_emit_entries(actor, name, (gait_entry[]){__VA_ARGS__},                                                        \
                      sizeof((gait_entry[]){__VA_ARGS__}) / sizeof(gait_entry))

/* False without memory. */
bool gait_log_event(const gait_allocator *allocator, gait_event_log *log, gait_event event);
/* Valid until the next event is emitted. */
gait_event gait_event_at(const gait_event_log *log, uint32_t index);
void gait_keep_first_events(gait_event_log *log, uint32_t count);
void gait_drop_events_until(gait_event_log *log, int64_t tick);
void gait_free_events(const gait_allocator *allocator, gait_event_log *log);
/* By name and payload, whatever their ticks. */
bool gait_same_event(gait_event a, gait_event b);
