#include "adapters/enet/caller.h"

#include <math.h>
#include <string.h>

#include "gait/base.h"
#include "gait/system.h"

enum { MOST_LATE_ARRIVALS = 256 };

bool gait_caller_open(gait_caller *caller, const gait_endpoint_def *def, uint32_t start, gait_error *error) {
    *caller = (gait_caller){.wire.def = *def, .start = start};
    if (!gait_wire_open(&caller->wire, 1, error)) {
        return false;
    }
    caller->wire.lines->last_heard = gait_clock_seconds();
    return enet_host_connect(caller->wire.host, &caller->wire.address, 1, 0) || gait_fail_memory(error);
}

void gait_caller_close(gait_caller *caller) {
    if (caller->wire.host) {
        gait_hang_up(&caller->wire, caller->wire.lines, !caller->has_ended);
    }
    gait_wire_close(&caller->wire);
}

static void end(gait_caller *caller, const char *how) {
    char address[GAIT_ADDRESS_TEXT];
    gait_format_address(caller->wire.address, address);
    gait_fail(&caller->ending, "the server at %s %s", address, how);
    caller->has_ended = true;
}

static void end_in_silence(gait_caller *caller) {
    end(caller, caller->is_admitted ? "stopped answering" : "does not answer; is it running, and on that port?");
}

static void speak(gait_caller *caller) {
    gait_wire *wire = &caller->wire;
    if (caller->is_admitted) {
        gait_send_sealed(wire, wire->lines, GAIT_MESSAGE_STILL_HERE, (gait_bytes){0});
    } else if (wire->lines->has_seal) {
        const gait_join join = gait_make_join(&wire->def.terms, caller->start);
        gait_send_sealed(wire, wire->lines, GAIT_MESSAGE_JOIN, GAIT_BODY(join));
    } else {
        const gait_greeting hello = gait_make_greeting(&wire->def.terms, &wire->def.key, wire->lines->nonces.client);
        gait_send_plain(wire->lines, GAIT_MESSAGE_HELLO, GAIT_BODY(hello));
    }
}

static void take_challenge(gait_caller *caller, const gait_greeting *challenge) {
    gait_line *line = caller->wire.lines;
    memcpy(line->nonces.server, challenge->nonce, sizeof challenge->nonce);
    line->seal = gait_begin_seal(&caller->wire.def.key, &line->nonces, false);
    line->has_seal = true;
    speak(caller);
}

static void take_refusal(gait_caller *caller, gait_bytes body) {
    const gait_refusal *refusal = (const void *)body.data;
    const uint32_t reasons = (uint32_t)GAIT_GET(refusal->reasons);
    end(caller, "refused the connection: ");
    gait_explain_refusal(reasons, &caller->ending);
    gait_explain_other_settings((gait_bytes){body.data + sizeof *refusal, body.size - sizeof *refusal},
                                caller->wire.def.settings_list, &caller->ending);
    if (reasons & GAIT_OTHER_VERSION) {
        gait_error_append(&caller->ending, " (%d there, %d here)", (int)GAIT_GET(refusal->version),
                          caller->wire.def.terms.version);
    }
}

static gait_bytes take(gait_caller *caller, const gait_arrival *arrival) {
    const bool is_sealed = arrival->kind == GAIT_ARRIVED_SEALED;
    const gait_message_kind message = arrival->message;
    if (arrival->kind == GAIT_ARRIVED_CONNECTION) {
        speak(caller);
    } else if (arrival->kind == GAIT_ARRIVED_LOSS) {
        end_in_silence(caller);
    } else if (message == GAIT_MESSAGE_REFUSAL && !caller->is_admitted && arrival->body.size >= sizeof(gait_refusal)) {
        take_refusal(caller, arrival->body);
    } else if (message == GAIT_MESSAGE_CHALLENGE && !arrival->line->has_seal &&
               arrival->body.size == sizeof(gait_greeting)) {
        take_challenge(caller, (const void *)arrival->body.data);
    } else if (is_sealed && message == GAIT_MESSAGE_GOODBYE) {
        end(caller, "closed the connection");
    } else if (is_sealed) {
        caller->is_admitted = true;
    }
    return is_sealed && message == GAIT_MESSAGE_GAME ? arrival->body : (gait_bytes){0};
}

bool gait_caller_receive(gait_caller *caller, double deadline, gait_bytes *packet, gait_error *error) {
    const gait_line *line = caller->wire.lines;
    *packet = (gait_bytes){0};
    for (int late = 0; !caller->has_ended && packet->size == 0 && late < MOST_LATE_ARRIVALS;) {
        if (gait_clock_seconds() - line->last_sent >= GAIT_REPEAT_EVERY) {
            speak(caller);
        }
        const gait_arrival arrival =
            gait_wire_receive(&caller->wire, fmin(deadline, line->last_sent + GAIT_REPEAT_EVERY));
        *packet = take(caller, &arrival);
        const double now = gait_clock_seconds();
        late += now >= deadline;
        if (arrival.kind == GAIT_ARRIVED_NOTHING && now >= deadline) {
            break;
        }
    }
    if (!caller->has_ended && gait_clock_seconds() - line->last_heard > caller->wire.def.timeout) {
        end_in_silence(caller);
    }
    return !caller->has_ended || gait_fail(error, "%s", caller->ending.message);
}

void gait_caller_send(gait_caller *caller, gait_bytes packet) {
    if (packet.size > 0 && caller->is_admitted && !caller->has_ended) {
        gait_send_sealed(&caller->wire, caller->wire.lines, GAIT_MESSAGE_GAME, packet);
        enet_host_flush(caller->wire.host);
    }
}
